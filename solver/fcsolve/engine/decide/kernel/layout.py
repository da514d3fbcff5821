"""The memory of the deciding search, shared between the kernel and its caller.

A card is rank * 4 + suit, with ranks from 0 and the suits in the order below, so twins differ in the last bit.
"""

from ctypes import c_int8, c_int16, c_int64, c_uint8, c_uint32
from functools import cache

from fcsolve.engine.core.layout import HashTable
from fcsolve.engine.core.numbering import CARDS as CARDS
from fcsolve.engine.runtime.records import Items, Record, array, nested, number, pointer, record

# What an empty column takes.
ANY, KINGS_ONLY, NOTHING = range(3)

# The piles of a real table.
FIRST_CELL, FIRST_COLUMN, FOUNDATIONS = 0, 10, 23
PILES = 24

# Where a job's board comes from. REPLAY only runs the checker, on the board and moves that are given.
DEAL_RANGE, DEAL_LIST, CARD_ORDERS, BOARDS, REPLAY = range(5)

# A board is listed as the cards of each cell and column, each pile followed by END_OF_PILE, and padded with that.
END_OF_PILE = CARDS
BOARD_BYTES = CARDS + FOUNDATIONS

# How a job ended. A REJECTED win failed its replay, which would be a bug.
LOST, WON, OUT_OF_STATES, OUT_OF_MEMORY, OUT_OF_TIME, REJECTED = range(6)

# The kinds of step. BUILD and START come in pairs, one for each card that the moved card may lie on.
PLAY_HOME, CHEAT, STAND_ALONE, BUILD, START = 0, 1, 2, 3, 5
KINDS = 7

BUCKETS = 64 * 64
SCORE_UNIT = 2  # scores that differ by less share a bucket
MOST_PASSES = 4
ROOM_LEVELS = 12


@record
class Table(Record):
    """Real piles. The cards of a pile are at 1 to its height."""

    piles: Items[Items[int]] = array(c_uint8, PILES, 64)
    heights: Items[int] = array(c_uint8, PILES)
    foundations: Items[int] = array(c_uint8, 4)


@record
class Transfer(Record):
    """A real move of one card between piles."""

    source: int = number(c_uint8)
    target: int = number(c_uint8)


@record
class Errand(Record):
    """Take a card to a target (see `position`), parking whatever is in the way."""

    card: int = number(c_uint8)
    target: int = number(c_uint8)


@record
class Node(Record):
    """A stored position, and how it was reached: by the journal's errands since the node before it."""

    place: Items[int] = array(c_int8, 64)
    above: Items[int] = array(c_int8, 64)
    load: Items[int] = array(c_int8, 64)
    anchored: int = number()
    home: int = number()
    parent: int = number(c_uint32)
    journal_end: int = number(c_uint32)
    hash: int = number(c_uint32)
    toll: int = number(c_int16)


@record
class QueuedStep(Record):
    parent: int = number(c_uint32)
    next: int = number(c_uint32)
    kind: int = number(c_uint8)
    card: int = number(c_uint8)


@record
class Queue(Record):
    """A stack of steps for each score. Two levels of bits say which stacks hold any."""

    size: int = number()
    groups: int = number()
    occupied: Items[int] = array(c_int64, 64)
    tops: Items[int] = array(c_uint32, BUCKETS)


@record
class Pass(Record):
    """One pass of the search and the costs that steer it. `engine.tuning` fills it from the tuned weights."""

    rough: int = number()
    budget: int = number()  # of positions

    # The corners that a rough pass cuts.
    margin: int = number()  # it drops the steps that score this much worse than the best
    cutoff: int = number()  # and those that score this or worse
    greedy_below: int = number()  # with fewer anchored cards, it builds without a choice

    # The weight of a card that was dealt out of sequence, in eighths.
    dealt: int = number()
    blocks: int = number()  # it lies over a lower rank
    blocks_suit: int = number()  # it lies over a lower card of its suit
    rank_gap: int = number()
    buries_low: int = number()
    own_rank: int = number()
    height: int = number()

    # The score of a position.
    card_out: int = number()
    empty_column: int = number()
    free_build: int = number()
    step_toll: int = number()
    cheat_toll: int = number()
    same_anchors: int = number()
    same_outline: int = number()
    room: Items[int] = array(c_int64, ROOM_LEVELS)
    parked: Items[int] = array(c_int8, 64)  # by card
    starter: Items[int] = array(c_int8, 64)
    wanted_depth: Items[int] = array(c_int8, 16)  # by the number of cards on top
    next_depth: Items[int] = array(c_int8, 16)
    run_on_blocker: Items[int] = array(c_int8, 16)

    # The guess at what a step will add to that score: by its kind, by where its card comes from,
    # by what that card lay on, and by where it goes.
    home_step: Items[int] = array(c_int8, 64)
    build_step: Items[int] = array(c_int8, 64)
    start_step: Items[int] = array(c_int8, 64)
    alone_step: Items[int] = array(c_int8, 64)
    parking: Items[Items[int]] = array(c_int8, ROOM_LEVELS, 16)
    carrying: Items[int] = array(c_int8, 16)
    from_parking: int = number()
    from_root: int = number()
    from_run: int = number()
    from_wanted: int = number()
    same_column: int = number()
    draws_child: int = number()
    shows_wanted: int = number()
    shows_movable: int = number()
    shows_parent: int = number()
    onto_wanted: int = number()
    onto_run: int = number()
    onto_parked: int = number()
    covers: int = number()  # in eighths
    covers_low: int = number()


@record
class Deal(Record):
    """What depends on the starting board alone."""

    shown: Items[int] = array(c_int64, 64)  # the cards that are not anchored once this one is exposed
    lifted: Items[int] = array(c_int64, 64)  # the same, once it has moved
    weight: Items[int] = array(c_int8, 64)
    cover: Items[int] = array(c_int8, 64)
    under: Items[int] = array(c_int8, 64)
    blockers: int = number()


@record
class Follower(Record):
    """The real table, while a win is turned into real moves."""

    table: Table = nested(Table)
    pile_of: Items[int] = array(c_uint8, 64)
    empty: int = number()  # a set of piles
    parked: int = number()
    lodgers: int = number()  # the parked cards that are in columns


@record
class Search(Record):
    by_suit = False

    scores: Items[Items[int]] = array(c_int8, KINDS, 64)
    legal: Items[int] = array(c_int64, KINDS)

    cells: int = number()
    columns: int = number()
    empty_rule: int = number()
    dealt_to_cells: int = number()
    passes: Items[Pass] = array(Pass, MOST_PASSES)
    max_states: int = number()

    # The jobs, and their results.
    source: int = number()
    first_deal: int = number()
    deals: Items[int] = pointer(c_int64)
    cards: Items[int] = pointer(c_uint8)  # of CARD_ORDERS or BOARDS
    jobs: int = number()
    finished: int = number()
    endings: Items[int] = pointer(c_uint8)
    efforts: Items[int] = pointer(c_int64)

    # Signals between kernel and caller.
    fuel: int = number()
    out_of_time: int = number()
    steps_queued: int = number()  # running totals, for the tuner
    steps_taken: int = number()
    large_job: int = number()  # return after a job of this many positions, so that its memory can be freed

    # Nodes grow up from the start of one region and queued steps down from its end.
    nodes: Items[Node] = pointer(Node)
    steps: Items[QueuedStep] = pointer(QueuedStep)
    shared_bytes: int = number()
    table: HashTable = nested(HashTable)
    most_slots: int = number()
    journal: Items[Errand] = pointer(Errand)
    errands: Items[Errand] = pointer(Errand)
    transfers: Items[Transfer] = pointer(Transfer)
    list_capacity: int = number()  # of each of the last three

    # The job under way.
    under_way: int = number()
    stage: int = number()
    earlier_states: int = number()
    blurred: int = number()
    stored: int = number()
    indexed: int = number()
    journal_end: int = number()
    transfer_count: int = number()
    visits: Items[int] = array(c_uint8, 2**15)
    queue: Queue = nested(Queue)
    deal: Deal = nested(Deal)
    start: Table = nested(Table)
    deck: Items[int] = array(c_uint8, 64)
    follower: Follower = nested(Follower)
    replayed: Table = nested(Table)


@cache
def layout(by_suit: int) -> type[Search]:
    return type("SearchBySuit", (Search,), {"by_suit": True}) if by_suit else Search
