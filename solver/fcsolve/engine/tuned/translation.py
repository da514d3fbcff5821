"""Translates boards and moves to and from the numbers of the deciding kernel."""

from fcsolve.engine.core.numbering import CARD_NUMBERS, card_set
from fcsolve.engine.encoding import PLACES, pile_bytes
from fcsolve.engine.tuned.kernel.layout import (
    BOARD_BYTES,
    END_OF_PILE,
    FIRST_CELL,
    FIRST_COLUMN,
    FOUNDATIONS,
    Referee,
)
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES, HOME
from fcsolve.game.rules import Rules

PILE_NAMES = {
    **dict(enumerate(CELL_NAMES, FIRST_CELL)),
    **dict(enumerate(COLUMN_NAMES, FIRST_COLUMN)),
    FOUNDATIONS: HOME,
}
PLACE_OF_PILE = bytes(PLACES.index(PILE_NAMES.get(pile, HOME)) for pile in range(256))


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
    piles = [*[card or "" for card in board.cells], *map("".join, board.columns)]
    return pile_bytes(piles).ljust(BOARD_BYTES, bytes([END_OF_PILE]))
