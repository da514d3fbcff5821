"""Lays out the starting table of a job."""

from fcsolve.engine.core.numbering import CARDS, RANK
from fcsolve.engine.runtime.bits import choose, remainder
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe
from fcsolve.engine.tuned.kernel.layout import (
    BOARD_BYTES,
    BOARDS,
    CARD_ORDERS,
    DEAL_RANGE,
    END_OF_PILE,
    FIRST_CELL,
    FIRST_COLUMN,
    REPLAY,
    Search,
)

SUITS_FROM_CDHS = 0x1320  # a hex digit for each suit, clubs last


@inline
def from_deck_order(index: int) -> int:
    """The card at this index of AC AD AH AS 2C ... KS."""
    return index & ~3 | SUITS_FROM_CDHS >> 4 * (index & 3) & 3


@inline
def shuffle(search: Search, number: int) -> None:
    """Microsoft's shuffle, with FreeCell Pro's extension. The first card dealt ends up last in the deck."""
    deck = search.deck
    for index in range(CARDS):
        deck[index] = from_deck_order(index)
    kept_bits = choose(number < 2**31, 0x7FFF, 0xFFFF)
    forced_bit = choose(number >> 31 == 1, 0x8000, 0)
    added = number >> 32
    state = number
    for left in range(CARDS, 0, -1):
        state = 214013 * state + 2531011 & 0xFFFFFFFF
        index = remainder((state >> 16 & kept_bits | forced_bit) + added, left)
        deck[index], deck[left - 1] = deck[left - 1], deck[index]


@inline
def lay_out(search: Search) -> None:
    table, in_cells = search.start, search.dealt_to_cells
    wipe(table.heights)
    wipe(table.foundations)
    for column in range(search.columns):
        height, index = 0, CARDS - 1 - column
        while index >= in_cells:
            height += 1
            table.cards[FIRST_COLUMN + column][height] = search.deck[index]
            index -= search.columns
        table.heights[FIRST_COLUMN + column] = height
    for cell in range(in_cells):
        table.cards[FIRST_CELL + cell][1] = search.deck[cell]
        table.heights[FIRST_CELL + cell] = 1


@inline
def copy_board(search: Search, index: int) -> None:
    """The cards that are not listed are home."""
    table = search.start
    for suit in range(RANK):
        table.foundations[suit] = CARDS // RANK
    for place in range(search.cells + search.columns):
        pile, height = choose(place < search.cells, FIRST_CELL, FIRST_COLUMN - search.cells) + place, 0
        while search.cards[index + height] != END_OF_PILE:
            card = search.cards[index + height]
            height += 1
            table.cards[pile][height] = card
            table.foundations[card % RANK] -= 1
        table.heights[pile] = height
        index += height + 1


@outline
def deal_job(search: Search) -> None:
    job = search.finished
    if search.source == BOARDS or search.source == REPLAY:
        copy_board(search, job * BOARD_BYTES)
        return
    if search.source == CARD_ORDERS:
        for index in range(CARDS):
            search.deck[CARDS - 1 - index] = from_deck_order(search.cards[job * CARDS + index])
    else:
        shuffle(search, search.first_job + job if search.source == DEAL_RANGE else search.deals[job])
    lay_out(search)
