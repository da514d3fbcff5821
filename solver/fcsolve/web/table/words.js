// The game in words: the caption, the move list, and what a screen reader hears.

const MARKS = {
  losing: { text: "lost the game", icon: "lost" },
  saving: { text: "keeps the win", icon: "won" },
};

function markTags({ mark }) {
  if (!mark) return [];
  const { text, icon } = MARKS[mark];
  const node = element("span", `tag ${icon}`);
  node.innerHTML = `<svg class="icon"><use href="#icon-${icon}"/></svg>${text}`;
  return [node];
}

// A long run is named by its ends.
function chipsOf(cards) {
  const chips = cards.length > 3 ? [cardChip(cards[0]), "…", cardChip(cards.at(-1))] : cards.map(cardChip);
  return element("span", "chips", ...chips);
}

const stepName = (step) => (step.label ? `Move ${step.label}` : "Safe card");

function spokenStep(step) {
  return `${stepName(step)}: ${spokenMove(step)}${step.mark ? `; ${MARKS[step.mark].text}` : ""}`;
}

function captionOf(step) {
  const parts = [element("span", "number", stepName(step)), " ", chipsOf(step.cards), " ", routeText(step)];
  return element("span", "", ...parts, " ", ...markTags(step));
}

function positionItems(position) {
  return Object.entries(position).map(([place, pile]) => {
    const shown = isFoundation(place) ? pile.slice(-1) : pile;
    return element("li", "", `${placeName(place)}: ${shown.map(cardName).join(", ") || "empty"}`);
  });
}

// One button for each step and one for the end. Only the current one is a tab stop.
class MoveList {
  constructor(root, onChoose) {
    this.root = root;
    this.onChoose = onChoose;
  }

  fill({ steps, ending }) {
    this.hadFocus = this.root.contains(document.activeElement);
    this.buttons = [...steps.map(moveButton), element("button", "ending", ending)];
    this.root.replaceChildren();
    this.buttons.forEach((button, at) => {
      button.tabIndex = -1;
      button.addEventListener("click", () => this.onChoose(at));
      this.root.append(element("li", steps[at]?.number === null ? "automatic" : "", button));
    });
  }

  select(at) {
    if (this.current) {
      this.current.removeAttribute("aria-current");
      this.current.tabIndex = -1;
    }
    this.current = this.buttons[at];
    this.current.setAttribute("aria-current", "step");
    this.current.tabIndex = 0;
    if (this.hadFocus || this.root.contains(document.activeElement)) this.current.focus({ preventScroll: true });
    this.hadFocus = false;
    this.reveal(this.current);
  }

  // Not scrollIntoView, which on a phone would also scroll the table away.
  reveal({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.root;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.root.scrollTop = offsetTop - clientHeight / 3;
    }
  }
}

function moveButton(step) {
  const route = element("span", "route", `${step.from} → ${step.to}`);
  const parts = step.label ? [element("span", "number", step.label), chipsOf(step.cards), route] : [chipsOf(step.cards)];
  const button = element("button", "", ...parts, ...markTags(step));
  button.setAttribute("aria-label", spokenStep(step));
  return button;
}
