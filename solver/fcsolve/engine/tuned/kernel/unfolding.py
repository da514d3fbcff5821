"""Turns the placements of a win into single moves on the real table, choosing a cell or column for each parked card."""

from fcsolve.engine.core.cards import DECK
from fcsolve.engine.core.numbering import CARDS
from fcsolve.engine.runtime.bits import choose, count, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.lanes import read, write
from fcsolve.engine.tuned.kernel.layout import (
    ANY,
    END_OF_PILE,
    FIRST_CELL,
    FIRST_COLUMN,
    FOUNDATIONS,
    Follower,
    Search,
)
from fcsolve.engine.tuned.kernel.position import TO_HOME, TO_NEW_COLUMN, TO_PARKING

CELL_PILES = (1 << FIRST_COLUMN) - 1
MOST_TRANSFERS_PER_PLACEMENT = 2 * CARDS


@inline
def sit_down(search: Search, follower: Follower) -> None:
    write(follower.pile_of, read(search.deal.place) + FIRST_COLUMN)
    write(follower.under, read(search.deal.under))
    follower.pile_of[TO_HOME] = FOUNDATIONS
    follower.parked = search.deal.start.parked
    follower.empty = follower.parked_in_columns = search.transfer_count = 0
    for place in range(search.cells + search.columns):
        pile = choose(place < search.cells, FIRST_CELL, FIRST_COLUMN - search.cells) + place
        height = search.start.heights[pile]
        top = follower.tops[pile] = choose(height, search.start.cards[pile][height], END_OF_PILE)
        follower.empty |= (height == 0) << pile
        if height == 1:  # the deal knows nothing of cards in cells
            follower.pile_of[top], follower.under[top] = pile, END_OF_PILE


@inline
def record_transfer(search: Search, source: int, target: int) -> None:
    move = search.transfers[search.transfer_count]
    move.source, move.target = source, target
    search.transfer_count += 1


@inline
def transfer(search: Search, card: int, target: int, parks: bool) -> None:
    follower = search.follower
    source, shown = follower.pile_of[card], follower.under[card]
    record_transfer(search, source, target)
    follower.pile_of[card], follower.under[card] = target, follower.tops[target]
    follower.tops[source], follower.tops[target] = shown, card
    follower.empty = (follower.empty | (shown == END_OF_PILE) << source) & ~(1 << target)
    follower.parked = follower.parked & ~(1 << card) | parks << card
    follower.parked_in_columns = follower.parked_in_columns & ~(1 << card) | (parks & (target >= FIRST_COLUMN)) << card


@outline
def move_to_column(search: Search, card: int, staying: int) -> None:
    """Park a card in a column. If none is empty, one parked there and not `staying` goes to a free cell first."""
    follower = search.follower
    if not follower.empty & ~CELL_PILES:
        transfer(search, lowest(follower.parked_in_columns & ~staying), lowest(follower.empty), True)
    transfer(search, card, lowest(follower.empty & ~CELL_PILES), True)


@inline
def next_starters(search: Search, index: int, parked: int) -> int:
    """The parked cards that will start columns before any parked card has left, from placement `index` on."""
    follower, starters = search.follower, 0
    columns = count(follower.empty & ~CELL_PILES) + count(follower.parked_in_columns)
    while index < len(search.placements) and count(starters) < columns:
        placement = search.placements[index]
        waits = parked >> placement.card & 1
        if waits != (placement.target == TO_NEW_COLUMN):
            break
        starters |= waits << placement.card
        index += 1
    return starters


@outline
def take_last_place(search: Search, card: int, index: int) -> None:
    """Then parked cards cannot change places until room is made. So those that start columns meanwhile go there now."""
    follower = search.follower
    starters = next_starters(search, index, follower.parked | 1 << card)
    while starters & follower.parked & ~follower.parked_in_columns:
        move_to_column(search, lowest(starters & follower.parked & ~follower.parked_in_columns), starters)
    if starters >> card & 1:
        move_to_column(search, card, starters)
    else:
        transfer(search, card, lowest(follower.empty), True)


@inline
def has_one_place(search: Search) -> bool:
    return search.empty_rule == ANY and count(search.follower.empty) == 1


@inline
def park(search: Search, card: int, index: int) -> None:
    """Park a card, in a cell if one is free."""
    if has_one_place(search):
        take_last_place(search, card, index)
    else:
        transfer(search, card, lowest(search.follower.empty), True)


@inline
def top_of_pile(follower: Follower, card: int) -> int:
    return follower.tops[follower.pile_of[card]]


@inline
def dig_out(search: Search, base: int, card: int, index: int) -> None:
    """Park what lies on the base, and then what lies on the card."""
    while True:
        on_base, on_card = top_of_pile(search.follower, base), top_of_pile(search.follower, card)
        if (on_base ^ base) | (on_card ^ card) == 0:
            return
        park(search, choose(on_base == base, on_card, on_base), index)


@inline
def start_column(search: Search, card: int, index: int) -> None:
    follower = search.follower
    if has_one_place(search) and not follower.parked >> card & 1:
        take_last_place(search, card, index)
    elif not follower.parked_in_columns >> card & 1:
        move_to_column(search, card, 0)
    follower.parked &= ~(1 << card)
    follower.parked_in_columns &= ~(1 << card)


@inline
def carry_out(search: Search, index: int) -> None:
    follower, card, target = search.follower, search.placements[index].card, search.placements[index].target
    dig_out(search, choose(target < CARDS, target, card), card, index)
    if target <= TO_HOME:
        transfer(search, card, follower.pile_of[target], False)
    elif target != TO_PARKING:
        start_column(search, card, index)
    elif search.empty_rule == ANY:  # the last card of a column is parked where it is
        follower.parked |= 1 << card
        follower.parked_in_columns |= 1 << card
    else:
        park(search, card, index)


@outline
def unfold(search: Search, first: int, is_won: bool) -> bool:
    """Fill `search.transfers` with the placements' moves and, after a win, the rest. False if they do not fit."""
    sit_down(search, search.follower)
    for index in range(first, len(search.placements)):
        if search.transfer_count + MOST_TRANSFERS_PER_PLACEMENT + CARDS > len(search.transfers):
            return False
        carry_out(search, index)
    left = choose(is_won, DECK & ~search.furthest_home, 0)
    while left:
        record_transfer(search, search.follower.pile_of[lowest(left)], FOUNDATIONS)
        left &= left - 1
    return True
