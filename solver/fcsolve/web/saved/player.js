// Steps through the game: which line is followed, how far, and whether it plays by itself.

const byId = (id) => document.getElementById(id);

class Player {
  constructor(game) {
    this.game = game;
    this.timelines = game.lines.map((line) => ({
      whole: timelineOf(game.start, line, false),
      singly: timelineOf(game.start, line, true),
    }));
    const positions = this.timelines.flatMap(({ singly }) => singly.positions);
    const longest = positions.reduce((most, position) => Math.max(most, longestColumn(position)), 0);
    this.table = new Table(byId("table"), game, longest);
    this.list = new MoveList(byId("moves"), (at) => this.visit(at));
    this.timer = null;
    this.load(0, game.fork);
  }

  get end() {
    return this.timeline.steps.length;
  }

  load(line, moveIndex) {
    this.line = line;
    this.timeline = this.timelines[line][byId("singly").checked ? "singly" : "whole"];
    this.at = stepAt(this.timeline, moveIndex);
    this.list.fill(this.timeline);
  }

  // Go to where the lines part, and from there along this one.
  follow(line) {
    this.load(line, this.game.fork);
    this.seek(this.at);
  }

  regroup() {
    this.load(this.line, this.timeline.steps[this.at]?.index);
    this.seek(this.at);
  }

  seek(at) {
    this.at = Math.max(0, Math.min(at, this.end));
    this.pause();
  }

  // On a phone the move list lies below the table, which has to come back into view.
  visit(at) {
    this.seek(at);
    byId("felt").scrollIntoView({ block: "nearest" });
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.draw();
  }

  togglePlay() {
    if (this.timer !== null) this.pause();
    else this.playFrom(this.at === this.end ? 0 : this.at + 1);
  }

  // Autoplay stops at the end, and before the move that lost the game.
  playFrom(at) {
    const [previous, next] = [this.timeline.steps[at - 1], this.timeline.steps[at]];
    if (!next || (next.mark === "losing" && previous && previous.mark !== "losing")) return this.seek(at);
    const delay = Number(byId("speed").value) * (next.label ? 1 : 0.4);
    this.at = at;
    this.timer = setTimeout(() => this.playFrom(at + 1), delay);
    this.draw();
  }

  // Size the table to the part of the window that the header and the controls leave.
  fit() {
    const [felt, controls] = [byId("felt"), byId("controls")];
    const above = byId("table").getBoundingClientRect().top + window.scrollY;
    const padding = parseFloat(getComputedStyle(felt).paddingBottom);
    const below = controls.offsetLeft === felt.offsetLeft ? controls.offsetHeight : 0;
    this.table.fit(Math.floor(document.documentElement.clientHeight - above - padding - below));
    this.draw(false);
  }

  draw(glide = true) {
    const position = this.timeline.positions[this.at];
    const next = this.timeline.steps[this.at];
    this.table.show(position, next, glide);
    this.list.select(this.at);
    this.drawWords(position, next);
    this.drawControls();
  }

  drawWords(position, next) {
    const { ending, won } = this.timeline;
    byId("caption").replaceChildren(next ? captionOf(next) : ending);
    byId("banner").hidden = next !== undefined || !won;
    byId("banner").textContent = ending;
    byId("position").replaceChildren(...positionItems(position));
    // During autoplay a screen reader could not keep up.
    if (this.timer === null) byId("announcement").textContent = next ? `Next is ${spokenStep(next)}` : ending;
  }

  drawControls() {
    const playing = this.timer !== null;
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    byId("play").querySelector("use").setAttribute("href", playing ? "#icon-pause" : "#icon-play");
    // Not `disabled`, which would drop the keyboard's focus.
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", this.at === 0);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", this.at === this.end);
    Object.assign(byId("slider"), { max: this.end, value: this.at });
    byId("slider").setAttribute("aria-valuetext", `${this.at} of ${this.end}`);
    byId("counter").textContent = `${this.at} / ${this.end}`;
    [...byId("lines").children].forEach((button, line) => button.setAttribute("aria-pressed", line === this.line));
  }
}
