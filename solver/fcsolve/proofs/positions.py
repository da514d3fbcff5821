"""Positions as a proof spells them: one line of text each, and one character a card.

A blurred card is "a red seven", say. It comes twice in a position, which then stands for both ways to fill it in.
"""

from collections.abc import Sequence
from typing import TypeAlias

from fcsolve.game.board import Board

RANKS = "A23456789TJQK"
SUITS = "CSDH"
HEIGHTS = "0" + RANKS
WON = "KKKK"

# The six characters of a rank are its four suits, then blurred black (b) and blurred red (r).
NAMES = [rank + suit for rank in RANKS for suit in SUITS + "br"]
SYMBOL = {name: chr(ord("0") + index) for index, name in enumerate(NAMES)}
NAME = {symbol: name for name, symbol in SYMBOL.items()}
COLOUR = dict(zip("CSbDHr", "bbbrrr", strict=True))
TWIN_SUIT = dict(zip("CSDH", "SCHD", strict=True))

# The names of the pairs of twins, with the cards that each stands for.
PAIRS = {rank + COLOUR[suits[0]]: (rank + suits[0], rank + suits[1]) for rank in RANKS for suits in ("CS", "DH")}

# A position: the heights of the foundations, the parked cards, and the columns with their exposed cards last.
Symbols: TypeAlias = tuple[str, str, Sequence[str]]


def spell(position: Symbols) -> str:
    """The same line for every order of the parked cards and of the columns."""
    home, parked, columns = position
    return f"{home}/{parked and ''.join(sorted(parked))}/{' '.join(sorted(columns))}"


def parse(line: str) -> Symbols:
    home, parked, columns = line.split("/")
    return home, parked, columns.split(" ")


def position_of(board: Board) -> Symbols:
    return (
        "".join(HEIGHTS[board.foundations[suit]] for suit in SUITS),
        "".join(SYMBOL[card] for card in board.cells if card),
        ["".join(SYMBOL[card] for card in column) for column in board.columns],
    )
