"""Spreads a position out in vectors with a lane for each card, where leaps are listed and scored for all at once."""

from typing import NamedTuple

from fcsolve.engine.core.cards import DECK, FIRST_TWINS, SECOND_TWINS, at_child, at_parent, parent_set
from fcsolve.engine.core.numbering import RANK
from fcsolve.engine.runtime.bits import count
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import Lanes, jump, look_up, own_index, own_rank, read, where, write
from fcsolve.engine.tuned.kernel.layout import OWN_PLACE, Opened, Search
from fcsolve.engine.tuned.kernel.position import Position

OUT_OF_REACH = 127


class Spread(NamedTuple):
    place: Lanes  # the same for all cards of a column, and for no others
    above: Lanes  # how many cards lie on each; OUT_OF_REACH at home, and in the lanes past the last card


@inline
def spread_out(search: Search, position: Position, opened: Opened) -> Spread:
    """A place is a dealt column with anchored cards, or else OWN_PLACE + the root or the card itself."""
    deal, anchored = search.deal, position.anchored
    place, in_run = follow_runs(search, position, where(anchored, read(deal.place), own_index() + OWN_PLACE))
    write(opened.above, in_run)
    for column in range(search.columns):
        level = count(anchored & deal.columns[column])
        search.heights[column] = level + opened.above[deal.cards[column][level]]
        search.loads[column] = deal.load_to_level[column][level]
    dealt_above = look_up(search.heights, read(deal.place)) - read(deal.level)
    above = where(anchored, dealt_above, where(DECK & ~position.home, in_run, OUT_OF_REACH))
    write(opened.place, place)
    write(opened.above, above)
    return Spread(place, above)


@inline
def follow_runs(search: Search, position: Position, place: Lanes) -> Spread:
    """Give each loose card of a run the place of its base, and each card the number that its run has on it.

    A lane starts by pointing to the next card along its run. Each `jump` copies what that card holds, an answer or a
    pointer, and so doubles the reach. Four of them span the longest run, with no loop whose end could be mispredicted.
    """
    by_suit, built = search.by_suit, (position.on_first ^ position.on_second) & ~position.anchored
    straight = built if by_suit else built & (position.on_first & FIRST_TWINS | position.on_second & SECOND_TWINS)
    crossed, pointers = built ^ straight, (own_index() & 3) - RANK
    top = own_rank()
    if not by_suit:  # by suit nothing is crossed, which only AVX-512 code finds out for itself
        place = where(crossed, at_parent(by_suit, pointers, 1), place)
        top = where(parent_set(by_suit, crossed, 1), at_child(by_suit, pointers, 1), top)
    place = where(straight, at_parent(by_suit, pointers, 0), place)
    top = where(parent_set(by_suit, straight, 0), at_child(by_suit, pointers, 0), top)
    place = jump(jump(jump(jump(place, 1), 2), 4), 8)
    top = jump(jump(jump(jump(top, -1), -2), -4), -8)
    return Spread(place, own_rank() - top)


@inline
def with_covered(position: Position, spread: Spread) -> Position:
    anchored, home, parked, on_first, on_second, _ = position
    return Position(anchored, home, parked, on_first, on_second, DECK & ~home & (spread.above > 0))


@inline
def cards_above(opened: Opened, card: int) -> int:
    return (read(opened.place) == opened.place[card]) & (read(opened.above) < opened.above[card])
