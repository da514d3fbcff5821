"""The moves that are made without a choice, after every leap."""

from fcsolve.engine.core.cards import children, parent, safe_by_raymond, twins, wanted
from fcsolve.engine.runtime.bits import highest, lowest
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import member, read
from fcsolve.engine.tuned.kernel.layout import ANY, Child, Search
from fcsolve.engine.tuned.kernel.position import (
    Position,
    is_won,
    lay,
    lift,
    loose_pairs,
    park,
    play_home,
    room,
    roots,
    uncover,
    uncovered,
)


@inline
def going_home(search: Search, position: Position, swappable: int) -> int:
    """The safe cards that are free to go.

    One of a loose pair that is `swappable` waits, unless both can go: this position also stands for the one
    with the two swapped, so which of their places is freed must stay a choice.
    """
    if not wanted(position.home) & ~position.covered:
        return 0
    cards = safe_by_raymond(search.by_suit, position.home) & ~position.covered
    return cards if search.by_suit else cards & (~(swappable & loose_pairs(position)) | twins(cards))


@inline
def may_park_lone_cards(search: Search, position: Position) -> bool:
    """With room to spare, parked cards can be swapped between cells and columns at will. With none they cannot."""
    return search.empty_rule == ANY and room(search, position) >= 1


@inline
def hiding_wanted(search: Search, position: Position) -> int:
    """The anchored cards that lie right on one that the foundations take next."""
    return position.anchored & member(wanted(position.home), read(search.deal.under))


@inline
def settle(search: Search, position: Position, swappable: int, hasty: int, child: Child) -> Position:
    """Play safe cards home, lay parked cards on columns and park lone cards, until none is left to move.

    Laying a parked card loses nothing, since the room that it leaves can take it back.
    A rough pass also lays its `hasty` cards, or parks one to play the card under it home.
    That can lose a win, but far more often saves a leap.
    """
    while True:
        leaving = going_home(search, position, swappable)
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
            base = parent(search.by_suit, card, ~exposed >> parent(search.by_suit, card, 0) & 1)
            position = lay(search, lift(search, position, card) if hasty else position, card, base, child)
        elif roots(position) & exposed and may_park_lone_cards(search, position):
            card = lowest(roots(position) & exposed)
            position = park(lift(search, position, card), card, child)
        elif hasty and room(search, position) > 0 and hiding_wanted(search, position) & exposed:
            top = lowest(hiding_wanted(search, position) & exposed)
            card = search.deal.under[top]
            position = play_home(lift(search, uncover(search, position, card, 1 << top), card), card, child)
        else:
            return position
