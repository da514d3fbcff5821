"""The steps that a position allows, and taking one.

Parking is never a step: it can always wait for the first move that needs it. A step parks just the cards in its
way, if there is room for them, and then plays a card home, builds, starts a column or clears one.
"""

from fcsolve.engine.core.cards import KINGS, at_parent, parent, twins, wanted
from fcsolve.engine.decide.kernel.layout import (
    ANY,
    BUILD,
    CHEAT,
    KINGS_ONLY,
    NOTHING,
    STAND_ALONE,
    START,
    Search,
)
from fcsolve.engine.decide.kernel.position import (
    PARKED,
    TO_HOME,
    TO_HOME_AS_TWIN,
    TO_NEW_COLUMN,
    TO_PARKING,
    Position,
    empty_columns,
    lay,
    lift,
    note,
    parked,
    room,
    roots,
    swap_twins,
    swappable,
    uncover,
)
from fcsolve.engine.runtime.bits import choose
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import Lanes, maximum, own_index, where

NO_STEP = 255  # the kind that leads from the board as given to its normal form


@inline
def within_reach(search: Search, position: Position, to_park: Lanes) -> int:
    return to_park < room(search, position) + 1


@inline
def home_steps(search: Search, position: Position) -> int:
    return wanted(position.home) & within_reach(search, position, position.above)


@inline
def cheats(search: Search, position: Position) -> int:
    """The cards that may go home in their twin's place, as they could in the position with the two swapped."""
    return twins(wanted(position.home)) & swappable(search, position) & within_reach(search, position, position.above)


@inline
def clearings(search: Search, position: Position) -> int:
    """The roots of the columns that can be parked whole. A column that takes nothing is not worth clearing.

    This cannot be put off while another column is empty: later there may be no room for it.
    """
    if search.empty_rule == NOTHING:
        return 0
    return roots(position) & within_reach(search, position, position.above + 1)


@inline
def king_starts(search: Search, position: Position) -> int:
    """Where only kings start columns, a column is no parking place, so going there is a step of its own."""
    if search.empty_rule != KINGS_ONLY or not empty_columns(search, position):
        return 0
    return KINGS & ~roots(position) & within_reach(search, position, position.above)


@inline
def shares_column(search: Search, position: Position, which: int) -> int:
    """The cards that are in one column with their parent."""
    return position.place == at_parent(search.by_suit, position.place, which)


@inline
def in_the_way(position: Position, for_parent: Lanes, together: int) -> Lanes:
    """How many cards must be parked for a card and its parent. In one column, the deeper count holds the other."""
    return where(together, maximum(position.above, for_parent), position.above + for_parent)


@inline
def builds(search: Search, position: Position, which: int) -> int:
    """The cards that can be laid on their parent where it is. In one column, something must lie between the two."""
    together = shares_column(search, position, which)
    on_parent = at_parent(search.by_suit, position.above, which)
    parent_in_column = at_parent(search.by_suit, position.place, which) < PARKED
    apart = ~together | (on_parent > position.above + 1)
    return parent_in_column & apart & within_reach(search, position, in_the_way(position, on_parent, together))


@inline
def can_start(search: Search, position: Position) -> bool:
    return search.empty_rule == ANY and empty_columns(search, position) > 0


@inline
def starts(search: Search, position: Position, which: int) -> int:
    """The cards that can be laid on their parent once it has gone to an empty column, which is parking it too.

    A parent that is a root need not move: that step is a build.
    """
    for_parent = at_parent(search.by_suit, position.above + where(parked(position), 0, 1), which)
    to_park = in_the_way(position, for_parent, shares_column(search, position, which))
    parent_is_root = at_parent(search.by_suit, position.place, which) == at_parent(search.by_suit, own_index(), which)
    return ~parent_is_root & within_reach(search, position, to_park)


@inline
def set_apart(search: Search, position: Position, card: int, target: int) -> Position:
    """Uncover a card and take it TO_PARKING or TO_NEW_COLUMN."""
    note(search, card, target)
    new_place = choose(target == TO_PARKING, PARKED + card, card)
    return lift(search, uncover(search, position, card), card, new_place, 0)


@inline
def take_step(search: Search, position: Position, kind: int, card: int) -> Position:
    if kind == NO_STEP:
        return position
    if kind == STAND_ALONE:
        return set_apart(search, position, card, choose(roots(position) >> card & 1, TO_PARKING, TO_NEW_COLUMN))
    base = choose(kind < BUILD, card, parent(search.by_suit, card, kind - BUILD & 1))
    target = choose(kind < BUILD, TO_HOME, base)
    position = set_apart(search, position, base, TO_NEW_COLUMN) if kind >= START else uncover(search, position, base)
    if not search.by_suit and kind == CHEAT:
        note(search, card, TO_HOME_AS_TWIN)
        position = swap_twins(position, card)
        card ^= 1
    note(search, card, target)
    return lay(search, uncover(search, position, card), card, target)
