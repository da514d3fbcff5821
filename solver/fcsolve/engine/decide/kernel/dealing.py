"""Lays out the starting table of a job."""

from fcsolve.engine.decide.kernel.layout import (
    CARD_ORDERS,
    CARDS,
    DEAL_LIST,
    DEAL_RANGE,
    FIRST_CELL,
    FIRST_COLUMN,
    Search,
)
from fcsolve.engine.runtime.bits import choose, remainder
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe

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
            table.piles[FIRST_COLUMN + column][height] = search.deck[index]
            index -= search.columns
        table.heights[FIRST_COLUMN + column] = height
    for cell in range(in_cells):
        table.piles[FIRST_CELL + cell][1] = search.deck[cell]
        table.heights[FIRST_CELL + cell] = 1


@outline
def deal_job(search: Search) -> None:
    job = search.finished
    if search.source == CARD_ORDERS:
        for index in range(CARDS):
            search.deck[CARDS - 1 - index] = from_deck_order(search.orders[job * CARDS + index])
    elif search.source == DEAL_RANGE or search.source == DEAL_LIST:
        shuffle(search, search.first_deal + job if search.source == DEAL_RANGE else search.deals[job])
    else:
        return
    lay_out(search)
