"""The memory of the deciding search, shared between the kernel and its caller."""

from ctypes import c_int8, c_int32, c_int64, c_uint8, c_uint16, c_uint32
from functools import cache

from fcsolve.engine.core.layout import HashTable
from fcsolve.engine.core.numbering import CARDS
from fcsolve.engine.runtime.records import Items, Record, array, nested, number, pointer, record

# What an empty column takes.
ANY, KINGS_ONLY, NOTHING = range(3)

# The piles of a real table.
FIRST_CELL, FIRST_COLUMN, FOUNDATIONS = 0, 10, 23
PILES = 24

# Where a job's board comes from. REPLAY only runs the checker, on the board and moves that are given.
# EXPORT has no board: its jobs are nodes of the search that has just ended.
DEAL_RANGE, DEAL_LIST, CARD_ORDERS, BOARDS, REPLAY, EXPORT = range(6)

# A board is listed as the cards of each cell and column, each pile followed by END_OF_PILE, and padded with that.
END_OF_PILE = CARDS
BOARD_BYTES = CARDS + FOUNDATIONS

# How a job ended. A REJECTED win failed its replay, which would be a bug.
LOST, WON, OUT_OF_STATES, OUT_OF_MEMORY, OUT_OF_TIME, REJECTED = range(6)
PAUSED = -1

# The kinds of pass. Only a ROUGH one drops anything, so it can only find a win. A POOLED one can only prove a loss.
COMPLETE, ROUGH, POOLED = range(3)

# The kinds of leap. BUILD and START come in pairs, one for each card that the moved card may lie on.
PLAY_HOME, CHEAT, STAND_ALONE, BUILD, START = 0, 1, 2, 3, 5
KINDS = 7

OWN_PLACE = 64  # see `spread`

BUCKETS = 64 * 64
MOST_PASSES = 8
ROOM_LEVELS = 12
MOST_LEAPS = 250  # from a position: four for each card that has parents, and a few dozen of the other kinds
MOST_PLACEMENTS = 3 * CARDS + 8  # for a leap: while settling, a card is at most parked, laid and played home
BATCH = 64  # children. Nodes are opened until there are this many, or their share of the nodes is used up.
MOST_CHILDREN = BATCH + MOST_LEAPS
MOST_LAZY_NODES = 4096
FIRST_SLOTS = 1024
SMALL_TABLE = 2**18  # slots. Up to here the table grows fourfold, and is kept emptier.


@record
class Piles(Record):
    """A real table. The cards of a pile are at 1 to its height."""

    cards: Items[Items[int]] = array(c_uint8, PILES, 64)
    heights: Items[int] = array(c_uint8, PILES)
    foundations: Items[int] = array(c_uint8, 4)


@record
class Transfer(Record):
    """A real move of one card between piles."""

    source: int = number(c_uint8)
    target: int = number(c_uint8)


@record
class Placement(Record):
    """Take a card to a target (see `position`), parking whatever is in the way."""

    card: int = number(c_uint8)
    target: int = number(c_uint8)


@record
class Node(Record):
    """A stored position: an exact key of three card sets, and what the key leaves out. `keys` draws both."""

    fixed: int = number()
    first: int = number()
    second: int = number()
    notes: int = number()


@record
class Link(Record):
    """A node was reached from its parent by the journal's placements since the node before it."""

    parent: int = number(c_uint32)
    journal_end: int = number(c_uint32)
    next: int = number(c_uint32)  # in the queue


@record
class QueuedLeap(Record):
    """A leap that a lazy search has yet to take."""

    parent: int = number(c_uint16)
    kind: int = number(c_uint8)
    card: int = number(c_uint8)
    next: int = number(c_uint32)


@record
class CardSets(Record):
    """A position (see `position`)."""

    anchored: int = number()
    home: int = number()
    parked: int = number()
    on_first: int = number()
    on_second: int = number()
    covered: int = number()


@record
class Child(Record):
    """The position that a leap has led to, until it is stored or found to be known."""

    node: Node = nested(Node)
    parent: int = number(c_uint32)
    hash: int = number(c_uint32)
    score: int = number(c_int32)
    placement_count: int = number(c_int32)
    placements: Items[Placement] = array(Placement, MOST_PLACEMENTS)


@record
class Opened(Record):
    """A position whose leaps are being taken, with the place of each card and the number on it (see `spread`)."""

    place: Items[int] = array(c_int8, 64)
    above: Items[int] = array(c_int8, 64)
    sets: CardSets = nested(CardSets)
    has_room: int = number()
    swappable: int = number()  # for an EXPORT
    toll: int = number()  # for the leaps that led here
    score: int = number()


@record
class Queue(Record):
    """A stack for each score. Two levels of bits say which stacks hold any."""

    groups: int = number()
    occupied: Items[int] = array(c_int64, 64)
    tops: Items[int] = array(c_uint32, BUCKETS)


@record
class Pass(Record):
    """One pass of the search and the costs that steer it. `tuning` fills it from the tuned weights."""

    kind: int = number()
    budget: int = number()  # of positions
    lazy: int = number()  # how many of them are searched lazily
    light_ranks: int = number()  # in a pooled pass, the cards of so many of the lowest ranks need no place

    # The corners that a rough pass cuts. No other kind reads these.
    margin: int = number()  # it drops the leaps that score this much worse than the best
    cutoff: int = number()  # and those that score this or worse
    greedy_below: int = number()  # with fewer anchored cards, it builds and digs without a choice

    # The weight of a card that was dealt out of sequence, in eighths.
    dealt: int = number()
    blocks: int = number()  # it lies over a lower rank
    blocks_suit: int = number()  # it lies over a lower card of its suit
    rank_gap: int = number()
    buries_low: int = number()
    own_rank: int = number()
    height: int = number()

    # The score of the position that a leap starts from.
    leap_toll: int = number()  # in a lazy search
    card_out: int = number()
    empty_column: int = number()
    free_build: int = number()
    room: Items[int] = array(c_int64, ROOM_LEVELS)
    parked: Items[int] = array(c_int8, 64)  # by card
    starter: Items[int] = array(c_int8, 64)
    wanted_depth: Items[int] = array(c_int8, 16)  # by the number of cards on top
    next_depth: Items[int] = array(c_int8, 16)
    run_on_blocker: Items[int] = array(c_int8, 16)

    # The guess at what a leap will add to that score: by its kind, by where its card comes from,
    # by what that card lay on, and by where it goes.
    home_leap: Items[int] = array(c_int8, 64)
    build_leap: Items[int] = array(c_int8, 64)
    start_leap: Items[int] = array(c_int8, 64)
    alone_leap: Items[int] = array(c_int8, 64)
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

    # What is added once the leap has been taken.
    new_card_out: int = number()
    new_anchored: int = number()
    new_blocker: int = number()
    new_room: Items[int] = array(c_int64, ROOM_LEVELS)
    cheat_toll: int = number()
    same_anchors: int = number()
    same_outline: int = number()
    on_trail: int = number()  # it has the anchored and home cards of a position in a false win
    on_line: int = number()  # it is that position, but for its twins
    stray: int = number()  # for each card that is ahead of the last false or pooled win
    crowding: int = number()  # for each cell that a pool needs
    again: int = number()  # for a node that must be expanded once more


@record
class Deal(Record):
    """What depends on the starting board alone. Most of it is by card."""

    shown: Items[int] = array(c_int64, 64)  # the cards that are not anchored once this one is exposed
    lifted: Items[int] = array(c_int64, 64)  # the same, once it has moved
    under: Items[int] = array(c_int8, 64)
    place: Items[int] = array(c_int8, 64)
    level: Items[int] = array(c_int8, 64)
    columns: Items[int] = array(c_int64, 16)
    cards: Items[Items[int]] = array(c_uint8, 16, 64)  # by column and level
    start: CardSets = nested(CardSets)
    misfits: int = number()  # the cards that lie on one that they could not be built on
    blockers: int = number()  # those that lie over a lower one

    # By the weights of the pass. A load is the weight of a column's cards up to some level, less 128 to fit a byte.
    weight: Items[int] = array(c_int8, 64)
    cover: Items[int] = array(c_int8, 64)
    load_to_card: Items[int] = array(c_int8, 64)
    load_to_level: Items[Items[int]] = array(c_int8, 16, 64)


@record
class Trail(Record):
    """What is kept of a job's false and pooled wins (see `trail`)."""

    marks: Items[int] = array(c_uint8, 2**14)  # by the hashes of their positions
    moved: Items[int] = array(c_int64, 2 * CARDS + 1)  # by progress, in the last of them
    home: Items[int] = array(c_int64, 2 * CARDS + 1)


@record
class Follower(Record):
    """The real table, while a win is turned into real moves."""

    pile_of: Items[int] = array(c_uint8, 64)
    under: Items[int] = array(c_uint8, 64)  # by card; END_OF_PILE under the last
    tops: Items[int] = array(c_uint8, PILES)  # by pile; END_OF_PILE in an empty one
    empty: int = number()  # a set of piles
    parked: int = number()
    parked_in_columns: int = number()


@record
class Referee(Record):
    """The checker's own table, and the rules as it is told them: the set of cards that may go to each place."""

    onto_card: Items[int] = array(c_int64, 64)
    into_pile: Items[int] = array(c_int64, PILES)  # when it is empty
    piles: Piles = nested(Piles)


@record
class Search(Record):
    by_suit = False

    # The position being opened.
    scores: Items[Items[int]] = array(c_int8, KINDS, 64)
    legal: Items[int] = array(c_int64, KINDS)
    heights: Items[int] = array(c_int8, 16)
    loads: Items[int] = array(c_int8, 16)

    child_count: int = number()
    children: Items[Child] = array(Child, MOST_CHILDREN)

    cells: int = number()
    columns: int = number()
    empty_rule: int = number()
    dealt_to_cells: int = number()
    referee: Referee = nested(Referee)
    passes: Items[Pass] = array(Pass, MOST_PASSES)
    pass_count: int = number()
    max_states: int = number()
    told_apart: int = number()  # the twins that are never to be blurred
    local_from: int = number()  # a false win after this many positions makes blurring local; below 0, it always is
    follows_losses: int = number()  # whether to give the moves to the furthest position of a job that is not won

    # The jobs, and their results.
    source: int = number()
    first_job: int = number()  # of a DEAL_RANGE or EXPORT
    deals: Items[int] = pointer(c_int64)
    cards: Items[int] = pointer(c_uint8)  # of CARD_ORDERS or BOARDS
    exported: Items[Opened] = pointer(Opened)
    jobs: int = number()
    finished: int = number()
    endings: Items[int] = pointer(c_uint8)
    efforts: Items[int] = pointer(c_int64)

    # Signals between kernel and caller.
    fuel: int = number()
    out_of_time: int = number()
    large_job: int = number()  # return after a job of this many positions, so that its memory can be freed
    leaps_queued: int = number()  # running totals, for the tuner
    scored: int = number()
    leaps_taken: int = number()

    nodes: Items[Node] = pointer(Node)
    links: Items[Link] = pointer(Link)
    table: HashTable = nested(HashTable)
    journal: Items[Placement] = pointer(Placement)
    placements: Items[Placement] = pointer(Placement)
    transfers: Items[Transfer] = pointer(Transfer)

    # The job under way.
    under_way: int = number()
    stage: int = number()
    earlier_states: int = number()
    blurred: int = number()
    is_local: int = number()
    light: int = number()  # the cards that need no place, in a pooled pass
    has_trail: int = number()
    transfer_count: int = number()
    trail: Trail = nested(Trail)
    deal: Deal = nested(Deal)
    start: Piles = nested(Piles)
    deck: Items[int] = array(c_uint8, 64)
    follower: Follower = nested(Follower)

    # The pass under way.
    stored: int = number()
    most_stored: int = number()
    indexed: int = number()
    journal_end: int = number()
    furthest: int = number()  # the node that is won, or else the first with the most cards home
    furthest_home: int = number()
    most_home: int = number()
    uncovered: int = number()  # the cards that were within reach or home in some position
    cheated: int = number()  # the pairs that could cheat in some position
    queue: Queue = nested(Queue)
    visit_mask: int = number()
    visits: Items[int] = array(c_uint16, 2**17)

    # A lazy search keeps its positions whole. An eager one uses only the first of `opened`.
    opened: Items[Opened] = array(Opened, MOST_LAZY_NODES + 1)
    queued: int = number()
    queued_leaps: Items[QueuedLeap] = array(QueuedLeap, 8 * MOST_LAZY_NODES)
    outlines: Items[int] = array(c_uint16, 1024)


@cache
def layout(by_suit: int) -> type[Search]:
    return type("SearchBySuit", (Search,), {"by_suit": True}) if by_suit else Search
