"""The moves that are made without a choice, after every step."""

from fcsolve.engine.core.cards import children, parents, safe_by_raymond, twins, wanted
from fcsolve.engine.decide.kernel.layout import ANY, Child, Search
from fcsolve.engine.decide.kernel.position import (
    Position,
    is_won,
    lay,
    lift,
    loose_pairs,
    park,
    play_home,
    room,
    roots,
    uncovered,
)
from fcsolve.engine.runtime.bits import highest, lowest
from fcsolve.engine.runtime.jit import inline


@inline
def going_home(search: Search, position: Position, either: int) -> int:
    """The safe cards that are free to go.

    One of a loose pair that may lie `either` way waits, unless both can go: this position also stands for the one
    with the two swapped, so which of their places is freed must stay a choice.
    """
    if not wanted(position.home) & ~position.covered:
        return 0
    cards = safe_by_raymond(search.by_suit, position.home) & ~position.covered
    return cards if search.by_suit else cards & (~(either & loose_pairs(position)) | twins(cards))


@inline
def may_park_lone_cards(search: Search, position: Position) -> bool:
    """With room to spare, parked cards can be swapped between cells and columns at will. With none they cannot."""
    return search.empty_rule == ANY and room(search, position) >= 1


@inline
def settle(search: Search, position: Position, either: int, hasty: int, child: Child) -> Position:
    """Play safe cards home, lay parked cards on columns and park lone cards, until none is left to move.

    Laying a parked card loses nothing, since the room that it leaves can take it back.
    A rough pass lays its `hasty` cards too. That can lose a win, but far more often saves a step.
    """
    while True:
        leaving = going_home(search, position, either)
        if leaving:
            if is_won(search, position):
                return position
            while leaving:
                position = play_home(lift(search, position, lowest(leaving)), lowest(leaving), child)
                leaving &= leaving - 1
            continue
        exposed = uncovered(position) & ~position.parked
        fitting = (position.parked | exposed & position.anchored & hasty) & children(search.by_suit, exposed)
        if fitting:
            card = highest(fitting)
            base = lowest(parents(search.by_suit, 1 << card) & exposed)
            position = lay(search, lift(search, position, card) if hasty else position, card, base, child)
        elif roots(position) & exposed and may_park_lone_cards(search, position):
            card = lowest(roots(position) & exposed)
            position = park(lift(search, position, card), card, child)
        else:
            return position
