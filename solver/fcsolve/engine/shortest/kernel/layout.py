"""The state of the search for short wins. Cards and card sets are those of `engine.core`."""

from ctypes import c_int64, c_uint8, c_uint16, c_uint32

from fcsolve.engine.core.layout import HashTable
from fcsolve.engine.core.numbering import CARDS
from fcsolve.engine.runtime.records import Items, Record, array, nested, number, pointer, record

# Numbers that stand in for a card: under the first of a pile, and as the target of a step.
NOTHING, TO_HOME, TO_COLUMN, TO_CELL = range(CARDS, CARDS + 4)
MOST_COLUMNS = 13
NO_COLUMN = MOST_COLUMNS  # where the cards in cells are

# What the kernel returns.
PAUSED, FINISHED, FULL = range(3)

START = 1  # the number of the first node; 0 stands for none
MOST_STEPS = 1280  # 4 runs of 13 cards have 364 parts; each has 3 targets, and a single card 2 more
LAYERS = 16  # a ring, longer than the dearest step: ten cards parked and one moved
SUPERSEDED = 0xFFFF  # the cost of a node whose position was later reached more cheaply
MOST_DIGS = 256  # after these the bound gives up, and lets the position through

# A narrow pass keeps the lowest scores. A card not yet home scores 1. Chosen on deals above 100,000,000.
PER_MOVE, PER_FULL_CELL, PER_FULL_COLUMN = 5, 4, 2
SCORES = 512


@record
class Key(Record):
    """Four card sets that fix a position exactly, whatever the order of its cells and refilled columns.

    `dealt` cards have not moved since the search began. A card that was moved onto another is in
    `on_first` or `on_second`, by which of its parents that is. One that starts a column is in both.
    """

    dealt: int = number()
    cells: int = number()
    on_first: int = number()
    on_second: int = number()


@record
class Node(Record):
    """A position, and the step that led to it: the run from `card` up to `top` went to `target`."""

    key: Key = nested(Key)
    parent: int = number(c_uint32)
    next_in_queue: int = number(c_uint32)
    spent: int = number(c_uint16)
    penalty: int = number(c_uint16)
    bound: int = number(c_uint8)
    card: int = number(c_uint8)
    top: int = number(c_uint8)
    target: int = number(c_uint8)


@record
class Step(Record):
    parked: int = number()
    carried: int = number()
    card: int = number()
    target: int = number()


@record
class Dig(Record):
    """A position of the relaxed game: the cards still in place, their index in the table, and the moves left."""

    cards: int = number()
    index: int = number()
    allowance: int = number()


@record
class Tried(Record):
    """A position of the relaxed game that was searched during a visit."""

    cards: int = number()
    visit: int = number()
    allowance: int = number()


@record
class Place(Record):
    """Where a card lies. The sets describe its column from the bottom up to it, so no card above can change them.

    A block is what one move could carry: a maximal run, or just one card when cards are counted.
    A block is stuck if one of its cards has to wait for a card beneath it.
    """

    pile: int = number()
    block: int = number()
    stuck: int = number()
    waiting: int = number()  # the cards, wherever they are, that have to wait for one of `pile`
    under: int = number(c_uint8)
    column: int = number(c_uint8)


@record
class Spread(Record):
    """The position being expanded, laid out for questions about single cards."""

    places: Items[Place] = array(Place, TO_CELL + 1)
    tops: Items[int] = array(c_uint8, MOST_COLUMNS)
    piles: Items[int] = array(c_int64, MOST_COLUMNS + 1)
    in_columns: int = number()
    exposed: int = number()
    bases: int = number()  # the first card of each block
    bearers: int = number()  # all but the last card of each block
    stuck: int = number()
    empty_columns: int = number()


@record
class Start(Record):
    """A column at the start. Its nth card is `order[n]`. `prefixes[n]` holds the first n that the table covers."""

    cards: int = number()
    tabled: int = number()
    stride: int = number()
    order: Items[int] = array(c_uint8, CARDS + 1)
    prefixes: Items[int] = array(c_int64, CARDS + 1)


@record
class Search(Record):
    # The rules.
    by_suit: int = number()
    cells: int = number()
    columns: int = number()
    starters: int = number()  # the cards that an empty column takes
    counts_runs: int = number()
    waiting_for: Items[int] = array(c_int64, CARDS)

    # The start, which the first call prepares.
    start: Items[Start] = array(Start, MOST_COLUMNS)
    as_dealt: Spread = nested(Spread)
    is_prepared: int = number()

    # The bound.
    uses_bound: int = number()
    tabled: int = number()
    table_size: int = number()
    table: Items[int] = pointer(c_uint8)

    # The pass.
    ceiling: int = number()  # the highest cost still of interest
    floor: int = number()  # no win is cheaper
    width: int = number()  # the most positions to expand at one cost
    pause_at: int = number()
    visited: int = number()
    expanded: int = number()
    layer: int = number()  # the cost of the positions being expanded
    score: int = number()
    layer_expanded: int = number()
    last_layer: int = number()
    narrowed: int = number()  # whether a position was left out for want of width
    winner: int = number()
    queues: Items[Items[int]] = array(c_uint32, LAYERS, SCORES)

    # Every position met in the pass. The first `indexed` are in the hash table.
    nodes: Items[Node] = pointer(Node)
    node_count: int = number()
    node_room: int = number()
    seen: HashTable = nested(HashTable)
    indexed: int = number()

    # Scratch space.
    spread: Spread = nested(Spread)
    digs: Items[Dig] = array(Dig, 4 * CARDS)
    tried: Items[Tried] = array(Tried, 512)
    step_count: int = number()
    steps: Items[Step] = array(Step, MOST_STEPS)
    children: Items[Node] = array(Node, MOST_STEPS)


def layout() -> type[Search]:
    return Search
