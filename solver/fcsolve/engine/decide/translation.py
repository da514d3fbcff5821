"""Translates boards and moves to and from the numbers of the deciding kernel."""

from collections.abc import Iterator

from fcsolve.engine.core.numbering import CARD_NUMBERS, SUIT_ORDER
from fcsolve.engine.decide.kernel.layout import FIRST_CELL, FIRST_COLUMN, FOUNDATIONS, Search, Table
from fcsolve.game.board import Board
from fcsolve.game.cards import Card
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES, HOME, Move

PILE_NAMES = {
    **dict(enumerate(CELL_NAMES, FIRST_CELL)),
    **dict(enumerate(COLUMN_NAMES, FIRST_COLUMN)),
    FOUNDATIONS: HOME,
}


def _piles(board: Board) -> dict[int, list[Card]]:
    cells = {pile: [card] if card else [] for pile, card in enumerate(board.cells, FIRST_CELL)}
    return cells | {pile: list(cards) for pile, cards in enumerate(board.columns, FIRST_COLUMN)}


def write_board(table: Table, board: Board) -> None:
    for pile, cards in _piles(board).items():
        table.heights[pile] = len(cards)
        numbers = table.piles[pile]
        for level, card in enumerate(cards, 1):
            numbers[level] = CARD_NUMBERS[card]
    for index, suit in enumerate(SUIT_ORDER):
        table.foundations[index] = board.foundations[suit]


def read_moves(search: Search, board: Board) -> Iterator[Move]:
    """The single moves of the win that the search has just found from `board`."""
    piles = _piles(board)
    piles[FOUNDATIONS] = []
    for index in range(search.transfer_count):
        transfer = search.transfers[index]
        card = piles[transfer.source].pop()
        piles[transfer.target].append(card)
        yield Move(PILE_NAMES[transfer.source], PILE_NAMES[transfer.target], (card,))
