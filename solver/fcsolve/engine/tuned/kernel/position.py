"""A position as six card sets, and the few ways in which it changes.

A column has no number, so the order of columns is never seen. Its bottom card is its root.
A parked card is in a cell or alone in a column, and the position does not say which.
A card is anchored while it lies as it was dealt, under the run on top of its column or as the base of that run,
unless that run is the whole column. The other cards that are not home are loose.
"""

from typing import NamedTuple

from fcsolve.engine.core.cards import DECK, twins
from fcsolve.engine.core.numbering import CARDS, RANK
from fcsolve.engine.runtime.bits import choose, count
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.tuned.kernel.layout import ANY, CardSets, Child, Search

# The target of a placement is a card to lie on, or one of these.
TO_HOME, TO_PARKING, TO_NEW_COLUMN, TO_HOME_AS_TWIN = range(CARDS, CARDS + 4)


class Position(NamedTuple):
    anchored: int
    home: int
    parked: int
    on_first: int  # the cards that lie on the first twin of their parents; by suit, on their one parent
    on_second: int  # a root is in both sets
    covered: int


@inline
def position_of(sets: CardSets) -> Position:
    return Position(sets.anchored, sets.home, sets.parked, sets.on_first, sets.on_second, sets.covered)


@inline
def save(sets: CardSets, position: Position) -> None:
    sets.anchored, sets.home, sets.parked, sets.on_first, sets.on_second, sets.covered = position


@inline
def roots(position: Position) -> int:
    return position.on_first & position.on_second


@inline
def uncovered(position: Position) -> int:
    return DECK & ~(position.covered | position.home)


@inline
def loose_pairs(position: Position) -> int:
    """The twins that are both loose."""
    loose = DECK & ~(position.anchored | position.home)
    return loose & twins(loose)


@inline
def empty_columns(search: Search, position: Position) -> int:
    """Counts those that hold only a parked card too."""
    return search.columns - count(roots(position))


@inline
def room(search: Search, position: Position) -> int:
    """How many more cards can be parked."""
    in_columns = choose(search.empty_rule == ANY, empty_columns(search, position), 0)
    return search.cells + in_columns - count(position.parked)


@inline
def is_won(search: Search, position: Position) -> bool:
    """With no card over a lower one, the lowest card that is out is always free to go home."""
    return not position.anchored & search.deal.blockers


@inline
def under(search: Search, position: Position, card: int) -> int:
    """The card that this one lies on, as a set."""
    parent = card if search.by_suit else card & ~1 ^ 2 | position.on_second >> card & 1
    as_dealt = (position.anchored >> card & 1) << search.deal.under[card]
    return choose((position.on_first ^ position.on_second) >> card & 1, 1 << RANK << parent, as_dealt)


@inline
def uncover(search: Search, position: Position, card: int, above: int) -> Position:
    """Park the cards `above` a card."""
    anchored, home, parked, on_first, on_second, covered = position
    anchored &= ~search.deal.shown[card]
    covered &= ~(above | 1 << card)
    return Position(anchored, home, parked | above, on_first & ~above, on_second & ~above, covered)


@inline
def lift(search: Search, position: Position, card: int) -> Position:
    """Take an uncovered card off the table."""
    anchored, home, parked, on_first, on_second, covered = position
    others, covered = ~(1 << card), covered & ~under(search, position, card)
    anchored &= ~search.deal.lifted[card]
    return Position(anchored, home, parked & others, on_first & others, on_second & others, covered)


@inline
def note(child: Child, card: int, target: int) -> None:
    """Keep a placement for the journal, from which a win is later read back."""
    placement = child.placements[child.placement_count]
    placement.card, placement.target = card, target
    child.placement_count += 1


# The four ways to put a lifted card down.


@inline
def lay(search: Search, position: Position, card: int, base: int, child: Child) -> Position:
    note(child, card, base)
    anchored, home, parked, on_first, on_second, covered = position
    second = 0 if search.by_suit else (base & 1) << card
    on_first |= 1 << card ^ second
    return Position(anchored, home, parked & ~(1 << card), on_first, on_second | second, covered | 1 << base)


@inline
def play_home(position: Position, card: int, child: Child) -> Position:
    note(child, card, TO_HOME)
    anchored, home, parked, on_first, on_second, covered = position
    return Position(anchored, home | 1 << card, parked, on_first, on_second, covered)


@inline
def park(position: Position, card: int, child: Child) -> Position:
    note(child, card, TO_PARKING)
    anchored, home, parked, on_first, on_second, covered = position
    return Position(anchored, home, parked | 1 << card, on_first, on_second, covered)


@inline
def start_column(position: Position, card: int, child: Child) -> Position:
    note(child, card, TO_NEW_COLUMN)
    anchored, home, parked, on_first, on_second, covered = position
    return Position(anchored, home, parked, on_first | 1 << card, on_second | 1 << card, covered)
