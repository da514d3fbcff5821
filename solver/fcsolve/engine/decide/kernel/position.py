"""A position, and the few ways in which it changes.

A column has no number. It is named after its root, the card at its bottom, so the order of columns is never seen.
A parked card is in a cell or alone in a column, and the position does not say which.
A card is anchored while it lies as it was dealt, under the run on top of its column or as the base of that run,
unless that run is the whole column. The other cards that are not home are loose.
"""

from typing import NamedTuple

from fcsolve.engine.core.cards import DECK, twins
from fcsolve.engine.decide.kernel.layout import ANY, CARDS, Node, Search
from fcsolve.engine.runtime.bits import choose, count
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import Lanes, gather, maximum, own_index, read, where, write

# Places other than columns. Each parked card has its own, PARKED + card, so that it shares a place with no other.
PARKED = 64
AT_HOME = -1
OUT_OF_REACH = 127  # `above` for the cards at home, and for the lanes past the last card

# The target of an errand is a card to lie on, or one of these. As a lane, TO_HOME is always at home.
TO_HOME, TO_PARKING, TO_NEW_COLUMN, TO_HOME_AS_TWIN = range(CARDS, CARDS + 4)


class Position(NamedTuple):
    place: Lanes
    above: Lanes  # how many cards lie on each
    load: Lanes  # the weight of the anchored cards among those; it only steers
    anchored: int
    home: int


@inline
def position_of(node: Node) -> Position:
    return Position(read(node.place), read(node.above), read(node.load), node.anchored, node.home)


@inline
def save(node: Node, position: Position) -> None:
    write(node.place, position.place)
    write(node.above, position.above)
    write(node.load, position.load)
    node.anchored = position.anchored
    node.home = position.home


@inline
def parked(position: Position) -> int:
    return position.place > PARKED - 1


@inline
def roots(position: Position) -> int:
    return position.place == own_index()


@inline
def empty_columns(search: Search, position: Position) -> int:
    """Counts those that hold only a parked card too."""
    return search.columns - count(roots(position))


@inline
def room(search: Search, position: Position) -> int:
    """How many more cards can be parked."""
    in_columns = choose(search.empty_rule == ANY, empty_columns(search, position), 0)
    return search.cells + in_columns - count(parked(position))


@inline
def swappable(search: Search, position: Position) -> int:
    """The blurred pairs of twins that are both loose."""
    if search.by_suit:
        return 0
    loose = DECK & ~position.anchored & ~position.home
    return loose & twins(loose) & search.blurred


@inline
def is_won(search: Search, position: Position) -> bool:
    """With no card over a lower one, the lowest card that is out is always free to go home."""
    return not position.anchored & search.deal.blockers


@inline
def uncover(search: Search, position: Position, card: int) -> Position:
    """Park all that lies on `card`."""
    place, above, load, anchored, home = position
    column = place == place[card]
    left = above - where(column, above[card], 0)
    return Position(
        where(left < 0, own_index() + PARKED, place),
        maximum(left, 0),
        maximum(load - where(column, load[card], 0), 0),
        anchored & ~search.deal.shown[card],
        home,
    )


@inline
def lift(search: Search, position: Position, card: int, new_place: int, new_above: int) -> Position:
    """Take an uncovered card from where it is."""
    place, above, load, anchored, home = position
    column, itself = place == place[card], own_index() == card
    weight = choose(anchored >> card & 1, search.deal.weight[card], 0)
    return Position(
        where(itself, new_place, place),
        where(itself, new_above, above - where(column, 1, 0)),
        maximum(load - where(column, weight, 0), 0),
        anchored & ~search.deal.lifted[card],
        home,
    )


@inline
def lay(search: Search, position: Position, card: int, target: int) -> Position:
    """Move an uncovered card onto an exposed one, or TO_HOME."""
    new_place, goes_home = position.place[target], target == TO_HOME
    place, above, load, anchored, home = lift(search, position, card, new_place, choose(goes_home, OUT_OF_REACH, 0))
    return Position(place, above + where(position.place == new_place, 1, 0), load, anchored, home | goes_home << card)


@inline
def swap_twins(position: Position, card: int) -> Position:
    """Let a loose card and its loose twin change places."""
    place, above, load, anchored, home = position
    pair = (own_index() & ~1) == card & ~1
    renamed = place ^ where((place & ~(PARKED | 1)) == card & ~1, 1, 0)
    return Position(
        where(pair, gather(renamed, 1, 0), renamed), where(pair, gather(above, 1, 0), above), load, anchored, home
    )


@inline
def note(search: Search, card: int, target: int) -> None:
    """Add an errand to the journal, from which a win is later read back."""
    errand = search.journal[search.journal_end]
    errand.card = card
    errand.target = target
    search.journal_end += 1
