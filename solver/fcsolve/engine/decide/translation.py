"""Translates boards and moves to and from the numbers of the deciding kernel."""

from collections.abc import Iterable
from functools import cache

from fcsolve.engine.core.numbering import CARD_NUMBERS, card_set
from fcsolve.engine.decide.kernel.layout import (
    BOARD_BYTES,
    END_OF_PILE,
    FIRST_CELL,
    FIRST_COLUMN,
    FOUNDATIONS,
    PILES,
    Referee,
)
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK, Card
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES, HOME, Move
from fcsolve.game.rules import Rules

PILE_NAMES = {
    **dict(enumerate(CELL_NAMES, FIRST_CELL)),
    **dict(enumerate(COLUMN_NAMES, FIRST_COLUMN)),
    FOUNDATIONS: HOME,
}

_CODES = CARD_NUMBERS | {"": END_OF_PILE}


def describe_rules(referee: Referee, rules: Rules) -> None:
    """The compiled checker has the rules from where the plain one has them."""
    for card, number in CARD_NUMBERS.items():
        for under in rules.parents[card]:
            referee.onto_card[CARD_NUMBERS[under]] |= 1 << number
    for pile in range(FIRST_CELL, FIRST_CELL + rules.cells):
        referee.into_pile[pile] = card_set(DECK)
    starters = card_set(filter(rules.starts_column, DECK))
    for pile in range(FIRST_COLUMN, FIRST_COLUMN + rules.columns):
        referee.into_pile[pile] = starters


def board_bytes(board: Board) -> bytes:
    listed: list[Card] = []
    for card in board.cells:
        listed += (card, "") if card else ("",)
    for column in board.columns:
        listed += (*column, "")
    return bytes(map(_CODES.__getitem__, listed)).ljust(BOARD_BYTES, bytes([END_OF_PILE]))


def read_moves(board: Board, transfers: Iterable[tuple[int, int]]) -> tuple[Move, ...]:
    """Names the card of each move from one pile to another."""
    piles: list[list[Card]] = [[] for _ in range(PILES)]
    piles[FIRST_CELL : FIRST_CELL + len(board.cells)] = ([card] if card else [] for card in board.cells)
    piles[FIRST_COLUMN : FIRST_COLUMN + len(board.columns)] = map(list, board.columns)
    moves = []
    for source, target in transfers:
        card = piles[source].pop()
        piles[target].append(card)
        moves.append(_move(source, target, card))
    return tuple(moves)


@cache
def _move(source: int, target: int, card: Card) -> Move:
    return Move(PILE_NAMES[source], PILE_NAMES[target], (card,))
