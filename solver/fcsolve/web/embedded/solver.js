// Verdicts and wins for FreeCell and Baker's Game, in a browser or in Node. fcsolve.d.mts says how to call it.

/** @import { Board, Card, Game, Move, Result } from "./fcsolve.mjs" */

/**
 * @typedef {object} Engine What Python fills in; `description` in engine/tuned/export.py explains it.
 * @property {Record<Game, { cells: number, columns: number, kernel: string, record: string }>} games
 * @property {number} recordBytes
 * @property {Record<string, number>} fields
 * @property {number} lengthOffset
 * @property {number} pileBytes
 * @property {Record<string, { bytes: number, fixed: number, each: number }>} buffers
 * @property {{ deal: number, board: number }} sources
 * @property {Card[]} cards
 * @property {string} ranks
 * @property {number} endOfPile
 * @property {string[]} places
 * @property {Pick<Result, "verdict" | "limit">[]} endings
 * @property {number} lastDeal
 * @typedef {{ module: WebAssembly.Module, record: Uint8Array }} Kernel
 */

/** @type {Engine} */
const ENGINE = JSON.parse("$ENGINE");

const USUAL_STATES = 1_000_000;
const MOST_STATES = 16_000_000;
const FEWEST_NODES = 2 ** 17; // the memory of a search that needed no more is kept for the next
const SPARE_NODES = 1024; // so that the limit on positions is met before that on memory
const PAGE_BYTES = 2 ** 16;
const RECORD = PAGE_BYTES; // the stack lies below it
const SLICE = 2000; // leaps
const BUSY_MILLISECONDS = 12; // then the caller's event loop has a turn

/** @type {Partial<Record<Game, Promise<Kernel>>>} */
const kernels = {};
/** @type {Partial<Record<Game, Search>>} */
const idle = {};

/** @type {typeof import("./fcsolve.mjs").solve} */
export async function solve(board, options = {}) {
  checkKeys("the options", options, ["game", "maxStates", "timeout"]);
  const { game = "freecell", maxStates = USUAL_STATES, timeout = Infinity } = options;
  const games = Object.keys(ENGINE.games);
  if (!games.includes(game)) throw new RangeError(`the game is ${games.join(" or ")}, not ${shown(game)}`);
  checkWhole("maxStates", maxStates, 1, MOST_STATES);
  if (typeof timeout !== "number" || !(timeout > 0)) {
    throw new RangeError(`timeout is a number of seconds above zero, not ${shown(timeout)}`);
  }
  const piles = checkedPiles(board, game);
  const search = take(game, await kernelOf(game), maxStates);
  if (!search) return { verdict: "undecided", limit: "memory", states: 0, moves: [] };

  search.beginBoard(piles, maxStates);
  const deadline = performance.now() + 1000 * timeout;
  for (let rested = performance.now(); !search.advance(performance.now() >= deadline); ) {
    if (performance.now() - rested < BUSY_MILLISECONDS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    rested = performance.now();
  }
  const result = search.result(piles);
  if (result.states < FEWEST_NODES) idle[game] = search;
  return result;
}

/** @type {typeof import("./fcsolve.mjs").deal} */
export async function deal(number) {
  checkWhole("a deal's number", number, 1, ENGINE.lastDeal);
  const search = take("freecell", await kernelOf("freecell"), 1);
  if (!search) throw new RangeError("no memory is left to deal in");
  idle.freecell = search;
  return search.deal(number, ENGINE.games.freecell.columns);
}

/**
 * The cards of each cell and then of each column, by the name of their place. The kernel checks nothing, so this does.
 * @param {Board} board
 * @param {Game} game
 */
function checkedPiles(board, game) {
  checkKeys("a board", board, ["columns", "cells", "foundations"]);
  const { columns, cells = [], foundations = {} } = board;
  const room = ENGINE.games[game];
  if (!Array.isArray(columns) || columns.length !== room.columns || ![...columns].every(Array.isArray)) {
    throw new TypeError(`columns is a list of ${room.columns} lists of cards`);
  }
  if (!Array.isArray(cells) || cells.length > room.cells) {
    throw new TypeError(`cells is a list of at most ${room.cells} cards or nulls`);
  }
  checkKeys("foundations", foundations, [..."CDHS"]);
  /** @type {Map<string, Card[]>} */
  const piles = new Map();
  for (const [index, name] of ENGINE.places.slice(0, room.cells).entries()) {
    piles.set(name, (cells[index] ?? null) === null ? [] : [cells[index]]);
  }
  for (const [index, column] of [...columns].entries()) piles.set(String(index + 1), [...column]);
  const home = Object.entries(foundations).flatMap(([suit, height = 0]) => {
    checkWhole(`the foundation ${suit}`, height, 0, ENGINE.ranks.length);
    return [...ENGINE.ranks.slice(0, height)].map((rank) => rank + suit);
  });
  const unseen = new Set(ENGINE.cards);
  for (const card of [...piles.values(), home].flat()) {
    if (!ENGINE.cards.includes(card)) throw new TypeError(`${shown(card)} is not a card such as "TH" or "AS"`);
    if (!unseen.delete(card)) throw new RangeError(`${card} appears more than once`);
  }
  if (unseen.size) throw new RangeError(`the board lacks ${[...unseen].join(" ")}; give any at home as foundations`);
  return piles;
}

/** @type {(name: string, given: unknown, keys: string[]) => void} */
function checkKeys(name, given, keys) {
  if (Object.prototype.toString.call(given) !== "[object Object]") {
    throw new TypeError(`${name} must be an object such as { ${keys.join(", ")} }`);
  }
  const stray = Object.keys(Object(given)).find((key) => !keys.includes(key));
  if (stray !== undefined) throw new TypeError(`${name} may have ${keys.join(", ")}, but not ${shown(stray)}`);
}

/** @type {(name: string, given: number, least: number, most: number) => void} */
function checkWhole(name, given, least, most) {
  if (!Number.isInteger(given) || given < least || given > most) {
    throw new RangeError(`${name} is a whole number from ${least} to ${most}, not ${shown(given)}`);
  }
}

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return Object(value) === value ? "an object" : String(value);
}

/** @param {Game} game */
function kernelOf(game) {
  const { kernel, record } = ENGINE.games[game];
  kernels[game] ??= (async () => ({
    module: await WebAssembly.compile(await unpacked(kernel)),
    record: new Uint8Array(await unpacked(record)),
  }))();
  return kernels[game];
}

/** @param {string} text */
function unpacked(text) {
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/**
 * A search for the caller alone, or nothing if the device has no memory for one.
 * @type {(game: Game, kernel: Kernel, maxStates: number) => Search | undefined}
 */
function take(game, kernel, maxStates) {
  const nodes = Math.max(2 ** Math.ceil(Math.log2(maxStates + SPARE_NODES)), FEWEST_NODES);
  const search = idle[game];
  delete idle[game];
  try {
    return search && search.nodes >= nodes ? search : new Search(kernel, nodes);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/** The kernel with a memory of its own, whose pages cost nothing until they are touched. */
class Search {
  /**
   * @param {Kernel} kernel
   * @param {number} nodes a power of two, as the size of the hash table must be
   */
  constructor({ module, record }, nodes) {
    this.nodes = nodes;
    let end = RECORD + ENGINE.recordBytes;
    const buffers = Object.entries(ENGINE.buffers).map(([name, { bytes, fixed, each }]) => {
      const [first, length] = [64 * Math.ceil(end / 64), fixed + each * nodes];
      end = first + length * bytes;
      return { name, first, length };
    });
    const pages = Math.ceil(end / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const stack = new WebAssembly.Global({ value: "i32", mutable: true }, RECORD);
    const { exports } = new WebAssembly.Instance(module, { env: { __linear_memory: memory, __stack_pointer: stack } });
    this.run = /** @type {(record: number) => number} */ (exports.run);
    this.bytes = new Uint8Array(memory.buffer);
    this.view = new DataView(memory.buffer);
    this.bytes.set(record, RECORD);
    for (const { name, first, length } of buffers) {
      this.set({ [name]: first });
      this.set({ [name]: length }, ENGINE.lengthOffset);
    }
  }

  /** @param {string} field a number, or a buffer's address */
  get(field) {
    return Number(this.view.getBigInt64(RECORD + ENGINE.fields[field], true));
  }

  /** @param {Record<string, number>} fields */
  set(fields, offset = 0) {
    for (const [field, value] of Object.entries(fields)) {
      this.view.setBigInt64(RECORD + ENGINE.fields[field] + offset, BigInt(value), true);
    }
  }

  /**
   * @param {Map<string, Card[]>} piles
   * @param {number} maxStates
   */
  beginBoard(piles, maxStates) {
    const numbers = [...piles.values()].map((pile) => pile.map((card) => ENGINE.cards.indexOf(card)));
    const listed = numbers.flatMap((pile) => [...pile, ENGINE.endOfPile]);
    this.bytes.set(listed, this.get("cards"));
    this.set({ source: ENGINE.sources.board, jobs: 1, finished: 0, max_states: maxStates });
  }

  /** Works for a slice. Returns whether the search has ended. */
  advance(isLate = false) {
    this.set({ fuel: SLICE, out_of_time: Number(isLate) });
    this.run(RECORD);
    return this.get("finished") > 0;
  }

  /**
   * @param {Map<string, Card[]>} piles on which any win is played
   * @returns {Result}
   */
  result(piles) {
    const ending = ENGINE.endings[this.bytes[this.get("endings")]];
    if (!ending) throw new Error("the checker rejected the win that was found, which is a bug in fcsolve");
    const count = ending.verdict === "solvable" ? this.get("transfer_count") : 0;
    const transfers = this.bytes.subarray(this.get("transfers"));
    /** @type {Move[]} */
    const moves = Array.from({ length: count }, (_, index) => {
      const [from, to] = [ENGINE.places[transfers[2 * index]], ENGINE.places[transfers[2 * index + 1]]];
      const card = /** @type {Card} */ (piles.get(from)?.pop());
      piles.get(to)?.push(card);
      return { from, to, cards: [card] };
    });
    return { ...ending, states: Number(this.view.getBigInt64(this.get("efforts"), true)), moves };
  }

  /**
   * The kernel lays a deal out before it searches, so it is left to search one position.
   * @param {number} number
   * @param {number} columns
   */
  deal(number, columns) {
    this.set({ source: ENGINE.sources.deal, first_job: number, jobs: 1, finished: 0, max_states: 1 });
    while (!this.advance());
    return Array.from({ length: columns }, (_, index) => {
      const pile = ENGINE.places.indexOf(String(index + 1));
      const first = RECORD + ENGINE.fields.start_cards + pile * ENGINE.pileBytes + 1;
      const height = this.bytes[RECORD + ENGINE.fields.start_heights + pile];
      return Array.from(this.bytes.subarray(first, first + height), (card) => ENGINE.cards[card]);
    });
  }
}
