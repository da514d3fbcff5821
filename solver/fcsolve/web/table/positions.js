// The game as a list of positions. The moves were checked before the page was written, so no rule is known here.
// A position maps each place to its cards: columns "1" up, cells "a" up, and foundations by suit letter.

const isColumn = (place) => /^\d/.test(place);
const isFoundation = (place) => SUITS.includes(place);
const targetOf = (move) => (move.to === "home" ? move.cards[0][1] : move.to);

function placeName(place) {
  if (place === "home") return "the foundations";
  if (isFoundation(place)) return `foundation of ${SUIT_NAMES[place]}`;
  return `${isColumn(place) ? "column" : "cell"} ${place}`;
}

const routeText = (move) => `from ${placeName(move.from)} to ${placeName(move.to)}`;
const spokenMove = (move) => `${move.cards.map(cardName).join(", ")} ${routeText(move)}`;

function afterMove(position, move) {
  const target = targetOf(move);
  return {
    ...position,
    [move.from]: position[move.from].slice(0, -move.cards.length),
    [target]: [...position[target], ...move.cards],
  };
}

// The steps of one move. Its single cards are labelled 12.1, 12.2, ..., so that move 12 stays move 12.
function stepsOf(move, index, singly) {
  if (!singly || !move.singles) return [{ ...move, index, label: `${move.number ?? ""}` }];
  return move.singles.map((single, part) => ({ ...move, ...single, index, label: `${move.number}.${part + 1}` }));
}

// A line of play laid out for stepping: `positions[n]` is the position before `steps[n]`.
function timelineOf(start, line, singly) {
  const steps = line.moves.flatMap((move, index) => stepsOf(move, index, singly));
  const positions = [start];
  for (const step of steps) positions.push(afterMove(positions.at(-1), step));
  return { steps, positions, ending: line.ending, won: line.won };
}

// Where the move with this index begins; past the last move, the end.
function stepAt(timeline, index) {
  const found = timeline.steps.findIndex((step) => step.index === index);
  return found < 0 ? timeline.steps.length : found;
}

function longestColumn(position) {
  return Math.max(...Object.keys(position).filter(isColumn).map((place) => position[place].length));
}
