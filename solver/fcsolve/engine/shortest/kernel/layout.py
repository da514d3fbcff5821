"""The state of the search for short wins.

A card is the index of its bit in a card set. Each suit has a 16-bit lane, and neighbours differ in colour:

    bit  60 .. 48   44 .. 32   28 .. 16   12 .. 0
         KH .. AH   KS .. AS   KD .. AD   KC .. AC
"""

from ctypes import c_int64, c_uint8, c_uint16, c_uint32

from fcsolve.engine.runtime.records import Items, Record, array, nested, number, pointer, record

LANES = "CDSH"
LANE = 16
ACES = 0x0001_0001_0001_0001
SUIT = 0x1FFF
DECK = ACES * SUIT
CARD_SLOTS = 64
MOST_COLUMNS = 13

# The targets of a step that are not cards. No card has these indices.
TO_HOME, TO_COLUMN, TO_CELL = 13, 14, 15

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
class Position(Record):
    """Four card sets that fix a position exactly, whatever the order of its cells and refilled columns.

    `dealt` cards have not moved since the search began. A card that was moved onto another is in
    `on_next` or `on_previous`, by the lane of that other card. One that starts a column is in both.
    """

    dealt: int = number()
    cells: int = number()
    on_next: int = number()
    on_previous: int = number()


@record
class Node(Record):
    """A position, and the step that led to it: the run from `card` up to `top` went to `target`."""

    position: Position = nested(Position)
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
    top: int = number()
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
class Spread(Record):
    """The position being expanded, laid out for questions about single cards.

    A block is what one move could carry: a maximal run, or just one card when cards are counted.
    A block is stuck if one of its cards lies above a lower card of the same suit.
    """

    in_columns: int = number()
    bottoms: int = number()
    block_bases: int = number()
    stuck: int = number()
    empty_columns: int = number()
    above: Items[int] = array(c_int64, CARD_SLOTS)
    block: Items[int] = array(c_int64, CARD_SLOTS)  # from its base up to the card
    rider: Items[int] = array(c_int64, CARD_SLOTS)  # the next card up in the same block, as a set
    under: Items[int] = array(c_uint8, CARD_SLOTS)
    column_of: Items[int] = array(c_uint8, CARD_SLOTS)
    columns: Items[int] = array(c_int64, MOST_COLUMNS)
    pile: Items[int] = array(c_uint8, CARD_SLOTS)


@record
class Start(Record):
    """A column at the start. `prefixes[n]` holds the first n of its cards that the table of bounds covers."""

    cards: int = number()
    order: Items[int] = array(c_uint8, CARD_SLOTS)
    tabled: int = number()
    stride: int = number()
    prefixes: Items[int] = array(c_int64, CARD_SLOTS)


@record
class Search(Record):
    # The rules and the start.
    turn: int = number()  # how far apart the lanes of a card and of one that it may lie on are
    cells: int = number()
    columns: int = number()
    starters: int = number()  # the cards that an empty column takes
    counts_runs: int = number()
    start: Items[Start] = array(Start, MOST_COLUMNS)
    dealt_above: Items[int] = array(c_int64, CARD_SLOTS)

    # The bound.
    uses_bound: int = number()
    tabled: int = number()
    table_size: int = number()
    table_filled: int = number()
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

    # Every position met in the pass, and a hash table of their numbers.
    nodes: Items[Node] = pointer(Node)
    node_count: int = number()
    node_room: int = number()
    slots: Items[int] = pointer(c_int64)
    slot_mask: int = number()
    indexed: int = number()

    # Scratch space.
    spread: Spread = nested(Spread)
    digs: Items[Dig] = array(Dig, 4 * CARD_SLOTS)
    tried: Items[Tried] = array(Tried, 512)
    step_count: int = number()
    steps: Items[Step] = array(Step, MOST_STEPS)
    children: Items[Node] = array(Node, MOST_STEPS)


def layout() -> type[Search]:
    return Search
