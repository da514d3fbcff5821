"""Guesses at how far a position is from a win, and at what a leap will change. Lower is better.

A node waits under the score of its parent, plus the guess for its leap, plus a few quick terms of its own.
Nothing here can make a verdict wrong: scores order the nodes, and only a rough pass, which proves no loss, drops any.
"""

from typing import NamedTuple

from fcsolve.engine.core.cards import at_parent, children, parents, wanted
from fcsolve.engine.core.numbering import CARDS, RANK
from fcsolve.engine.runtime.bits import count, highest, lowest, scramble
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import Lanes, look_up, maximum, member, minimum, read, smallest, total, where, write
from fcsolve.engine.tuned.kernel.keys import outline_hash, packed_position
from fcsolve.engine.tuned.kernel.layout import (
    BUILD,
    CHEAT,
    FIRST_SLOTS,
    KINDS,
    PLAY_HOME,
    ROOM_LEVELS,
    STAND_ALONE,
    START,
    Node,
    Opened,
    Pass,
    Search,
)
from fcsolve.engine.tuned.kernel.leaps import can_start, shares_column
from fcsolve.engine.tuned.kernel.position import Position, empty_columns, room, roots, uncovered
from fcsolve.engine.tuned.kernel.spread import Spread, cards_above
from fcsolve.engine.tuned.kernel.trail import trail_score

WORST = 127
MOST_VISITS = 2**16 - 1
GAINED_ROOM = 1  # tables of parking costs begin at one place gained


class Outlook(NamedTuple):
    """What it means for each card to be moved, and to be built on."""

    moving: Lanes
    parks: Lanes  # how many more cards stay parked once it has moved, plus GAINED_ROOM
    covering: Lanes


@inline
def score_leaps(search: Search, plan: Pass, position: Position, spread: Spread, opened: Opened) -> int:
    """Fill `search.scores` with the guess for each leap, and return the score of the position."""
    search.scored += 1
    load = where(position.anchored, look_up(search.loads, spread.place) - read(search.deal.load_to_card), 0)
    cards = outlook(search, plan, position, spread, load, over_wanted(position, spread, opened))
    level = room_level(search, position)
    # A card that goes home, or to stand alone, leaves its run behind.
    single = cards.moving + look_up(plan.parking[level], maximum(cards.parks, spread.above))
    write(search.scores[PLAY_HOME], single + read(plan.home_leap))
    write(search.scores[CHEAT], single + read(plan.home_leap))
    write(search.scores[STAND_ALONE], single + read(plan.alone_leap))
    for which in range(1 if search.by_suit else 2):
        write(search.scores[BUILD + which], build_scores(search, plan, spread, cards, level, which))
        if can_start(search, position):
            write(search.scores[START + which], start_scores(search, plan, position, spread, cards, level, which))
    return position_score(search, plan, position, spread, load)


@inline
def drop_poor_leaps(search: Search, plan: Pass) -> None:
    """This can lose a win, so it is only for a rough pass."""
    best = where(search.legal[PLAY_HOME], read(search.scores[PLAY_HOME]), WORST)
    for kind in range(STAND_ALONE, KINDS):
        best = minimum(best, where(search.legal[kind], read(search.scores[kind]), WORST))
    threshold = min(smallest(best) + plan.margin, plan.cutoff)
    for kind in range(KINDS):
        search.legal[kind] &= read(search.scores[kind]) < threshold


@inline
def room_level(search: Search, position: Position) -> int:
    return min(max(room(search, position), 0), ROOM_LEVELS - 1)


@inline
def free_builds(search: Search, position: Position) -> int:
    return count(uncovered(position) & children(search.by_suit, uncovered(position)))


@inline
def position_score(search: Search, plan: Pass, position: Position, spread: Spread, load: Lanes) -> int:
    """`load` is the weight of the anchored cards on each card."""
    anchored, home, above = position.anchored, position.home, spread.above
    next_up = wanted(home)
    lying = where(anchored, read(search.deal.weight), where(roots(position), read(plan.starter), 0))
    by_card = (
        where(position.parked, read(plan.parked), lying)
        + where(next_up, look_up(plan.wanted_depth, above), 0)
        + where(wanted(home | next_up), look_up(plan.next_depth, above), 0)
        + where(load == 0, where(anchored & search.deal.blockers, look_up(plan.run_on_blocker, above), 0), 0)
    )
    return (
        total(by_card)
        + plan.room[room_level(search, position)]
        + plan.card_out * (CARDS - count(home))
        + plan.empty_column * empty_columns(search, position)
        + plan.free_build * free_builds(search, position)
    )


@inline
def over_wanted(position: Position, spread: Spread, opened: Opened) -> int:
    """The cards that lie on one that the foundations take next."""
    cards, next_up = spread.above < 0, wanted(position.home)
    for _ in range(RANK):
        card = lowest(next_up | 1 << CARDS)
        cards |= cards_above(opened, card)
        next_up &= next_up - 1
    return cards


@inline
def outlook(search: Search, plan: Pass, position: Position, spread: Spread, load: Lanes, urgent: int) -> Outlook:
    anchored, parked, free = position.anchored, position.parked, uncovered(position)
    in_top_run, under = load == 0, read(search.deal.under)
    loose = where(parked, plan.from_parking, where(roots(position), plan.from_root, plan.from_run))
    seeking = parents(search.by_suit, parked | free & anchored)
    revealing = (
        where(urgent, plan.from_wanted, 0)
        + where(member(wanted(position.home), under), plan.shows_wanted, 0)
        + where(member(children(search.by_suit, free & ~parked), under), plan.shows_movable, 0)
        + where(member(seeking, under), plan.shows_parent, 0)
    )
    moving = (
        where(anchored, revealing - read(search.deal.weight), loose)
        + where(seeking, plan.draws_child, 0)
        + where(in_top_run, look_up(plan.carrying, spread.above), 0)
        - load
    )
    parks = where(in_top_run, 0, spread.above) + where(parked | roots(position), 0, GAINED_ROOM)
    covering = where(anchored, read(search.deal.cover), plan.onto_run) + where(urgent, plan.onto_wanted, 0) - load
    return Outlook(moving, parks, covering)


@inline
def build_scores(search: Search, plan: Pass, spread: Spread, cards: Outlook, level: int, which: int) -> Lanes:
    together = shares_column(search, spread, which)
    parks = at_parent(search.by_suit, spread.above, which) + where(together, 0, cards.parks)
    return (
        where(together, plan.same_column, cards.moving)
        + at_parent(search.by_suit, cards.covering, which)
        + look_up(plan.parking[level], parks)
        + read(plan.build_leap)
    )


@inline
def start_scores(
    search: Search, plan: Pass, position: Position, spread: Spread, cards: Outlook, level: int, which: int
) -> Lanes:
    by_suit, together = search.by_suit, shares_column(search, spread, which)
    parent_moving = at_parent(by_suit, where(position.parked, plan.onto_parked, cards.moving), which)
    parent_parks = at_parent(by_suit, maximum(cards.parks, spread.above + where(position.parked, 0, 1)), which)
    in_one_column = maximum(cards.parks, at_parent(by_suit, cards.parks, which)) + 1
    return (
        where(together, minimum(cards.moving, parent_moving), cards.moving + parent_moving)
        + look_up(plan.parking[level], where(together, in_one_column, cards.parks + parent_parks))
        + read(plan.start_leap)
    )


@inline
def arrival_score(search: Search, plan: Pass, node: Node) -> int:
    position = packed_position(search, node)
    score = (
        plan.new_card_out * (CARDS - count(position.home))
        + plan.new_anchored * count(position.anchored)
        + plan.new_blocker * count(position.anchored & search.deal.blockers)
        + plan.new_room[room_level(search, position)]
    )
    if search.by_suit:
        return score
    score += plan.cheat_toll * (node.notes >> CARDS)
    if search.has_trail:
        score += trail_score(search, plan, position)
    if search.table.mask < FIRST_SLOTS:
        return score
    # Where twins multiply the positions, being like many earlier ones is marked down, to lead out of dead ends.
    score += plan.same_anchors * visit(search, scramble(position.anchored))
    return score + plan.same_outline * visit(search, outline_hash(position))


@inline
def visit(search: Search, hashed: int) -> int:
    """Count a visit. Returns the logarithm of the count, or of a higher one if hashes collide."""
    index = hashed & search.visit_mask
    visits = min(search.visits[index] + 1, MOST_VISITS)
    search.visits[index] = visits
    return highest(visits)


@inline
def forget_visits(search: Search, counters: int) -> None:
    search.visit_mask = min(counters, len(search.visits)) - 1
    for index in range(search.visit_mask + 1):
        search.visits[index] = 0
