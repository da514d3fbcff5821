// The list of steps, under the headings of their stages. Only the current row is a tab stop.

import { button, byId, capitalised, element } from "./dom.js";
import { chipsOf, markTags, spokenStep } from "./words.js";

export class MoveList {
  root = byId("moves");
  buttons = [];

  constructor(onChoose) {
    this.onChoose = onChoose;
  }

  // A row is a step with its `label`, or a text.
  fill(rows) {
    this.hadFocus = this.root.contains(document.activeElement);
    this.buttons = rows.map((row, index) => rowButton(row, () => this.choose(index)));
    const items = rows.flatMap((row, index) => {
      const item = element("li", "", this.buttons[index]);
      const opensStage = row.stage && row.stage !== rows[index - 1]?.stage;
      return opensStage ? [element("li", "stage", capitalised(row.stage)), item] : [item];
    });
    this.root.replaceChildren(...items);
  }

  // On a phone the list lies below the table, which has to come back into view.
  choose(index) {
    this.onChoose(index);
    byId("felt").scrollIntoView({ block: "nearest" });
  }

  select(index) {
    if (this.current) {
      this.current.removeAttribute("aria-current");
      this.current.tabIndex = -1;
    }
    this.current = this.buttons[index];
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

function rowButton(row, action) {
  const isText = typeof row === "string";
  const node = isText ? button("plain", action, row) : button("", action, ...stepParts(row));
  if (!isText) node.setAttribute("aria-label", `${row.label} ${spokenStep(row)}`);
  node.tabIndex = -1;
  return node;
}

function stepParts(step) {
  const route = element("span", "route", `${step.from} → ${step.to}`);
  const homeward = step.automatic.map((move) => move.cards[0]);
  const automatic = homeward.length ? [element("span", "automatic", "home ", chipsOf(homeward, 6))] : [];
  return [element("span", "number", step.label), chipsOf(step.cards), route, ...automatic, ...markTags(step)];
}
