"""Guesses at how far a position is from a win, and at what a step will change. Lower is better.

Nothing here can make a verdict wrong: scores order the steps, and only a rough pass drops any.
"""

from typing import NamedTuple

from fcsolve.engine.core.cards import at_parent, children, parents, wanted
from fcsolve.engine.core.numbering import RANK
from fcsolve.engine.decide.kernel.layout import CARDS, ROOM_LEVELS, Pass, Search
from fcsolve.engine.decide.kernel.position import Position, empty_columns, parked, room, roots
from fcsolve.engine.decide.kernel.seen import outline_hash
from fcsolve.engine.decide.kernel.steps import shares_column
from fcsolve.engine.runtime.bits import count, highest, lowest, scramble
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import Lanes, look_up, maximum, member, minimum, read, total, where

MOST_VISITS = 255
GAINED_ROOM = 1  # tables of parking costs begin at one place gained


class Outlook(NamedTuple):
    """What it means for each card to be moved, and to be built on."""

    moving: Lanes
    parks: Lanes  # how many more cards stay parked once it has moved, plus GAINED_ROOM
    covering: Lanes


@inline
def room_level(search: Search, position: Position) -> int:
    return min(room(search, position), ROOM_LEVELS - 1)


@inline
def position_score(search: Search, plan: Pass, position: Position) -> int:
    _, above, load, anchored, home = position
    next_up = wanted(home)
    lying = where(anchored, read(search.deal.weight), where(roots(position), read(plan.starter), 0))
    by_card = (
        where(parked(position), read(plan.parked), lying)
        + where(next_up, look_up(plan.wanted_depth, above), 0)
        + where(wanted(home | next_up), look_up(plan.next_depth, above), 0)
        + where(load == 0, where(anchored & search.deal.blockers, look_up(plan.run_on_blocker, above), 0), 0)
    )
    uncovered = above == 0
    free_builds = uncovered & children(search.by_suit, uncovered)
    return (
        total(by_card)
        + plan.room[room_level(search, position)]
        + plan.card_out * (CARDS - count(home))
        + plan.empty_column * empty_columns(search, position)
        + plan.free_build * count(free_builds)
    )


@inline
def counts_visits(search: Search, plan: Pass) -> bool:
    """It pays only where twins multiply the positions."""
    return not search.by_suit and not plan.rough


@inline
def visit(search: Search, hashed: int) -> int:
    """Count a visit. Returns the logarithm of the count, or of a higher one if hashes collide."""
    index = hashed & len(search.visits) - 1
    visits = min(search.visits[index] + 1, MOST_VISITS)
    search.visits[index] = visits
    return highest(visits)


@inline
def staleness(search: Search, plan: Pass, position: Position) -> int:
    """A penalty for being like many earlier positions. It leads the search out of dead ends that score well."""
    if not counts_visits(search, plan):
        return 0
    same_anchors, same_outline = visit(search, scramble(position.anchored)), visit(search, outline_hash(position))
    return plan.same_anchors * same_anchors + plan.same_outline * same_outline


@inline
def over_wanted(position: Position) -> int:
    """The cards that lie on one that the foundations take next."""
    cards, next_up = position.above < 0, wanted(position.home)
    for _ in range(RANK):
        card = lowest(next_up | 1 << CARDS)
        cards |= (position.place == position.place[card]) & (position.above < position.above[card])
        next_up &= next_up - 1
    return cards


@inline
def outlook(search: Search, plan: Pass, position: Position) -> Outlook:
    _, above, load, anchored, _ = position
    in_top_run = load == 0
    urgent = over_wanted(position)
    loose = where(parked(position), plan.from_parking, where(roots(position), plan.from_root, plan.from_run))
    uncovered, under = above == 0, read(search.deal.under)
    seeking = parents(search.by_suit, parked(position) | uncovered & anchored)
    revealing = (
        where(urgent, plan.from_wanted, 0)
        + where(member(wanted(position.home), under), plan.shows_wanted, 0)
        + where(member(children(search.by_suit, uncovered & ~parked(position)), under), plan.shows_movable, 0)
        + where(member(seeking, under), plan.shows_parent, 0)
    )
    moving = (
        where(anchored, revealing - read(search.deal.weight), loose)
        + where(seeking, plan.draws_child, 0)
        + where(in_top_run, look_up(plan.carrying, above), 0)
        - load
    )
    parks = where(in_top_run, 0, above) + where(parked(position), 0, where(roots(position), 0, GAINED_ROOM))
    covering = where(anchored, read(search.deal.cover), plan.onto_run) + where(urgent, plan.onto_wanted, 0) - load
    return Outlook(moving, parks, covering)


@inline
def parking_cost(search: Search, plan: Pass, position: Position, parks: Lanes) -> Lanes:
    return look_up(plan.parking[room_level(search, position)], parks)


@inline
def single_scores(search: Search, plan: Pass, position: Position, cards: Outlook) -> Lanes:
    """For a card that leaves its run behind: to go home, or to stand alone."""
    return cards.moving + parking_cost(search, plan, position, maximum(cards.parks, position.above))


@inline
def build_scores(search: Search, plan: Pass, position: Position, cards: Outlook, which: int) -> Lanes:
    together = shares_column(search, position, which)
    parks = at_parent(search.by_suit, position.above, which) + where(together, 0, cards.parks)
    return (
        where(together, plan.same_column, cards.moving)
        + at_parent(search.by_suit, cards.covering, which)
        + parking_cost(search, plan, position, parks)
        + read(plan.build_step)
    )


@inline
def start_scores(search: Search, plan: Pass, position: Position, cards: Outlook, which: int) -> Lanes:
    together = shares_column(search, position, which)
    parent_moving = at_parent(search.by_suit, where(parked(position), plan.onto_parked, cards.moving), which)
    parent_parks = at_parent(
        search.by_suit, maximum(cards.parks, position.above + where(parked(position), 0, 1)), which
    )
    parks = where(
        together, maximum(cards.parks, at_parent(search.by_suit, cards.parks, which)) + 1, cards.parks + parent_parks
    )
    return (
        where(together, minimum(cards.moving, parent_moving), cards.moving + parent_moving)
        + parking_cost(search, plan, position, parks)
        + read(plan.start_step)
    )
