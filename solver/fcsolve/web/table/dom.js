// Makes elements. Strings always go in as text, never as markup.

export const byId = (id) => document.getElementById(id);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function button(className, action, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

// One of the icons in drawings.svg.
export function icon(name) {
  const holder = element("span", "");
  holder.innerHTML = `<svg class="icon" aria-hidden="true"><use href="#icon-${name}"/></svg>`;
  return holder.firstChild;
}

// Not `disabled`, which would drop the keyboard's focus.
export const setEnabled = (id, enabled) => byId(id).setAttribute("aria-disabled", !enabled);
