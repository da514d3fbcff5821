"""Moves as they stand in a text, before a board says what they mean."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from fcsolve.game.cards import Card
from fcsolve.game.errors import InputError
from fcsolve.game.moves import Move

Form: TypeAlias = Literal["JSON", "text", "fc-solve's moves", "standard notation", "KPat's saved game"]

# Places that a text may leave open. It may also give a card for a target, or a cell's number, as "#1".
UNSAID, ANY_CELL, ANY_COLUMN, EMPTY_COLUMN = "", "a cell", "a column", "an empty column"

MOST_MOVES = 20_000


class Written(NamedTuple):
    """One move. It has one (source, target) route, or two if it is ambiguous.

    `cards`, or else `size`, is set if the text says what moves. `then_home` lists cards folded into the move.
    """

    text: str
    routes: tuple[tuple[str, str], ...]
    cards: tuple[Card, ...] = ()
    size: int | None = None
    then_home: tuple[Card, ...] = ()


class Script(NamedTuple):
    """All the moves of a text. `opening` lists the cards that go home before the first of them."""

    form: Form
    moves: tuple[Written, ...]
    opening: tuple[Card, ...] = ()
    is_from_fc_solve: bool = False


class Row(NamedTuple):
    """A line of the text: its number, itself, and its words in plain lower case."""

    number: int
    original: str
    text: str

    def unreadable(self, what: str | None = None) -> InputError:
        shown = (what or self.original.strip())[:150]
        return InputError(f"line {self.number} of the moves: cannot read {shown!r} as a move")


def saved_script(moves: Iterable[Move]) -> Script:
    return Script("KPat's saved game", tuple(Written(str(move), (move[:2],), move.cards) for move in moves))


def check_count(moves: int) -> None:
    if moves > MOST_MOVES:
        raise InputError(f"there are too many moves: the limit is {MOST_MOVES:,}")
