// Draws a position, and marks the move that comes next.

const IN_FLIGHT = 100; // added to the z-index of the cards that have just moved

class Table {
  constructor(root, game, longest) {
    const places = Object.keys(game.start);
    const cells = places.filter((place) => !isColumn(place) && !isFoundation(place));
    this.root = root;
    this.shape = { cells, columns: places.filter(isColumn), longest };
    this.slots = new Map(places.map((place) => [place, slotElement(place, game.empty)]));
    this.cards = new Map(DECK.map((card) => [card, cardElement(card)]));
    this.arrow = root.querySelector("#arrow");
    root.append(...this.slots.values(), ...this.cards.values());
  }

  fit(height) {
    this.layout = layOut(this.shape, { width: this.root.clientWidth, height });
    this.root.style.setProperty("--card", `${this.layout.width}px`);
    this.root.style.height = `${this.layout.height}px`;
    this.root.classList.toggle("compact", this.layout.compact);
    for (const [place, slot] of this.slots) moveTo(slot, this.layout.cardSpot(place, 0));
  }

  show(position, next, glide) {
    this.root.classList.toggle("gliding", glide);
    for (const [place, pile] of Object.entries(position)) this.showPile(place, pile);
    this.mark(position, next);
  }

  showPile(place, pile) {
    let flying = false;
    pile.forEach((card, depth) => {
      const node = this.cards.get(card);
      flying ||= node.dataset.place !== place;
      node.dataset.place = place;
      node.style.zIndex = 1 + depth + (flying ? IN_FLIGHT : 0);
      node.classList.toggle("buried", !isColumn(place) && depth < pile.length - 1);
      moveTo(node, this.layout.cardSpot(place, depth, pile.length));
    });
  }

  mark(position, move) {
    for (const node of this.root.querySelectorAll(".moving, .target")) node.classList.remove("moving", "target");
    this.root.dataset.next = move ? (move.mark ?? "move") : "none";
    if (!move) return;
    const target = targetOf(move);
    for (const card of move.cards) this.cards.get(card).classList.add("moving");
    (this.cards.get(position[target].at(-1)) ?? this.slots.get(target)).classList.add("target");
    drawArrow(this.arrow, this.middleOfTop(position, move.from), this.middleOfTop(position, target), this.layout.width);
  }

  middleOfTop(position, place) {
    const size = position[place].length;
    const { x, y } = this.layout.cardSpot(place, Math.max(size - 1, 0), size);
    return { x: x + this.layout.width / 2, y: y + this.layout.width * CARD_HEIGHT * 0.6 };
  }
}

function moveTo(node, { x, y }) {
  node.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
}

function slotElement(place, emptyRule) {
  const node = element("div", "slot");
  node.dataset.place = place;
  if (isFoundation(place)) {
    node.innerHTML = `<svg viewBox="0 0 100 140">${pip(place, 50, 70, 2.2)}</svg>`;
    node.append(element("span", "name home", "home"));
  } else {
    const takes = isColumn(place) ? { any: "", kings: "K", none: "×" }[emptyRule] : "";
    node.append(element("span", "name", place), takes);
  }
  return node;
}

// A curve that sags, so that it passes below the indices of the cards on its way.
function drawArrow(svg, from, to, cardWidth) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const sag = dx < 0 ? -0.18 : 0.18;
  const bend = { x: from.x + dx / 2 - dy * sag, y: from.y + dy / 2 + dx * sag };
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const size = 6 + cardWidth * 0.14;
  const behindTip = (distance, turn) =>
    `${to.x - distance * Math.cos(heading + turn)} ${to.y - distance * Math.sin(heading + turn)}`;
  const curve = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behindTip(size * 0.7, 0)}`;
  svg.querySelector(".halo").setAttribute("d", curve);
  svg.querySelector(".shaft").setAttribute("d", curve);
  svg.querySelector(".head").setAttribute("d", `M${to.x} ${to.y}L${behindTip(size, 0.5)}L${behindTip(size, -0.5)}z`);
  for (const fade of svg.getAnimations()) fade.currentTime = 0;
}
