// Connects the buttons, the keys and the window to the player.

function connectControls(player) {
  const actions = {
    first: () => player.seek(0),
    back: () => player.seek(player.at - 1),
    play: () => player.togglePlay(),
    next: () => player.seek(player.at + 1),
    last: () => player.seek(player.end),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("slider").addEventListener("input", (event) => player.seek(event.target.valueAsNumber));
  byId("singly").addEventListener("change", () => player.regroup());
  document.addEventListener("keydown", (event) => {
    const action = actionOfKey(event, actions, player);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function actionOfKey({ key, target, altKey, ctrlKey, metaKey }, actions, player) {
  if (altKey || ctrlKey || metaKey || target.matches("select")) return undefined;
  const inList = target.closest("#moves");
  const spaceIsTaken = target.matches("button, [type=checkbox]") && !inList;
  return {
    arrowleft: actions.back,
    arrowright: actions.next,
    arrowup: inList && actions.back,
    arrowdown: inList && actions.next,
    home: actions.first,
    end: actions.last,
    " ": !spaceIsTaken && actions.play,
    c: () => byId("singly").click(),
    w: player.game.lines.length > 1 && (() => player.follow(1 - player.line)),
  }[key.toLowerCase()];
}

function offerLines(player) {
  player.game.lines.forEach(({ name }, line) => {
    const button = element("button", "", name);
    button.title = "Switch line (W)";
    button.addEventListener("click", () => player.follow(line));
    byId("lines").append(button);
  });
  byId("lines").hidden = false;
}

function start(game) {
  const player = new Player(game);
  if (game.lines.some((line) => line.moves.length > 0)) {
    byId("controls").hidden = byId("record").hidden = false;
    connectControls(player);
  }
  if (game.lines.length > 1) offerLines(player);
  player.fit();
  window.addEventListener("resize", () => player.fit());
}

start(JSON.parse(byId("game").textContent));
