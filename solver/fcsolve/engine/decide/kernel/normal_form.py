"""The moves that are made without a choice, after every step."""

from fcsolve.engine.core.cards import DECK, children, parent, safe_by_raymond, twins
from fcsolve.engine.decide.kernel.layout import ANY, Pass, Search
from fcsolve.engine.decide.kernel.position import (
    PARKED,
    TO_HOME,
    TO_PARKING,
    Position,
    is_won,
    lay,
    lift,
    note,
    parked,
    room,
    roots,
    swappable,
)
from fcsolve.engine.runtime.bits import choose, count, highest, lowest
from fcsolve.engine.runtime.jit import inline


@inline
def going_home(search: Search, position: Position, uncovered: int) -> int:
    """The safe cards that are free to go.

    One whose blurred twin is loose waits, unless both can go: this position also stands for the one with the
    two swapped, so which of their places is freed must stay a choice.
    """
    cards = safe_by_raymond(search.by_suit, position.home) & uncovered
    if search.by_suit or not search.blurred:
        return cards
    return cards & (~swappable(search, position) | twins(cards))


@inline
def lone_cards(search: Search, position: Position, uncovered: int) -> int:
    """The cards alone in a column that may count as parked.

    With room to spare, parked cards can be swapped between cells and columns at will. With none they cannot.
    """
    lone = DECK & roots(position) & uncovered
    return lone if lone and search.empty_rule == ANY and room(search, position) >= 1 else 0


@inline
def settle(search: Search, plan: Pass, position: Position) -> Position:
    """Play safe cards home, lay parked cards on columns and park lone cards, until none is left to move.

    Laying a parked card loses nothing, since the room that it leaves can take it back.
    With few enough anchored cards, a rough pass lays those too. That can lose a win, but far more often saves a step.
    """
    hasty = choose(count(position.anchored) < plan.greedy_below, DECK, 0)
    while not is_won(search, position):
        uncovered = position.above == 0
        exposed = uncovered & ~parked(position)
        leaving = going_home(search, position, uncovered)
        fitting = (parked(position) | uncovered & position.anchored & hasty) & children(search.by_suit, exposed)
        if leaving:
            card = lowest(leaving)
            note(search, card, TO_HOME)
            position = lay(search, position, card, TO_HOME)
        elif fitting:
            card = highest(fitting)
            target = parent(search.by_suit, card, which=~exposed >> parent(search.by_suit, card, 0) & 1)
            note(search, card, target)
            position = lay(search, position, card, target)
        elif lone_cards(search, position, uncovered):
            card = lowest(roots(position) & uncovered)
            note(search, card, TO_PARKING)
            position = lift(search, position, card, PARKED + card, 0)
        else:
            break
    return position
