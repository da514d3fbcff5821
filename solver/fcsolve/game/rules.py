"""The games, and the ways in which their rules can be varied."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from fcsolve.game.cards import DECK, KING, SUITS, Card, card_of, is_red, rank_of, suit_of
from fcsolve.game.errors import InputError, shown

Empty: TypeAlias = Literal["any", "kings", "none"]

EMPTY_RULES: tuple[Empty, ...] = ("any", "kings", "none")
CELL_COUNTS = range(11)
COLUMN_COUNTS = range(4, 14)


class Game(NamedTuple):
    title: str
    by_suit: bool
    cells: int
    columns: int
    empty: Empty
    dealt_to_cells: int


GAMES = {
    "freecell": Game("FreeCell", False, 4, 8, "any", 0),
    "bakers": Game("Baker's Game", True, 4, 8, "any", 0),
    "bakers-kings": Game("Baker's Game (kings only)", True, 4, 8, "kings", 0),
    "eight-off": Game("Eight Off", True, 8, 8, "kings", 4),
    "seahaven": Game("Seahaven Towers", True, 4, 10, "kings", 2),
}

# The cards that each card may lie on, when building in alternating colours and by suit.
_PARENTS = [
    {
        card: tuple(
            card_of(rank_of(card) + 1, suit)
            for suit in SUITS
            if rank_of(card) < KING and (suit == suit_of(card) if by_suit else is_red("A" + suit) != is_red(card))
        )
        for card in DECK
    }
    for by_suit in (False, True)
]

_FC_SOLVE_NAMES = {
    "bakers-game": "bakers",
    "ko-bakers-game": "bakers-kings",
    "kings-only-bakers-game": "bakers-kings",
    "seahaven-towers": "seahaven",
}


@dataclass(frozen=True, init=False)
class Rules:
    """A game by name, with any of its cells, columns and empty-column rule changed."""

    game: str
    cells: int
    columns: int
    empty: Empty

    def __init__(
        self,
        game: str = "freecell",
        *,
        cells: int | None = None,
        columns: int | None = None,
        empty: str | None = None,
    ) -> None:
        name = _game_name(game)
        usual = GAMES[name]
        if empty is not None and empty not in EMPTY_RULES:
            raise InputError(f"an empty column takes 'any', 'kings' or 'none', not {empty!r}")
        vars(self).update(
            game=name,
            cells=usual.cells if cells is None else _count("cells", cells, CELL_COUNTS),
            columns=usual.columns if columns is None else _count("columns", columns, COLUMN_COUNTS),
            empty=usual.empty if empty is None else empty,
        )

    @property
    def by_suit(self) -> bool:
        """Whether columns are built down by suit, rather than in alternating colours."""
        return GAMES[self.game].by_suit

    @property
    def title(self) -> str:
        """The game's name and whatever differs from its usual rules."""
        usual = GAMES[self.game]
        parts = [usual.title]
        if self.cells != usual.cells:
            parts.append("1 cell" if self.cells == 1 else f"{self.cells} cells")
        if self.columns != usual.columns:
            parts.append(f"{self.columns} columns")
        if self.empty != usual.empty:
            takes = {"any": "any card", "kings": "kings only", "none": "nothing"}[self.empty]
            parts.append(f"empty columns take {takes}")
        return ", ".join(parts)

    @property
    def parents(self) -> Mapping[Card, tuple[Card, ...]]:
        """The cards that each card may lie on in a column."""
        return _PARENTS[GAMES[self.game].by_suit]

    def builds_on(self, card: Card, under: Card) -> bool:
        """Whether `card` may lie on `under` in a column."""
        return under in _PARENTS[GAMES[self.game].by_suit][card]

    def starts_column(self, card: Card) -> bool:
        """Whether `card` may go into an empty column."""
        return self.empty == "any" or (self.empty == "kings" and rank_of(card) == KING)

    def longest_run(self, free_cells: int, empty_columns: int) -> int:
        """How many cards may move as one. An empty target is not among `empty_columns`."""
        return (free_cells + 1) << (empty_columns if self.empty == "any" else 0)

    def to_json(self) -> dict[str, Any]:
        """The rules as every file and answer states them. Stored surveys and proofs depend on exactly these fields."""
        return {"game": self.game, "cells": self.cells, "columns": self.columns, "empty": self.empty}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Rules":
        if not isinstance(fields, Mapping) or not fields.keys() <= cls().to_json().keys():
            raise InputError(f"rules have the fields game, cells, columns and empty, not {shown(fields)}")
        return cls(**fields)


def as_rules(rules: Rules | str) -> Rules:
    """Let a game's name stand for its usual rules."""
    return rules if isinstance(rules, Rules) else _USUAL_RULES[_game_name(rules)]


def _game_name(text: str) -> str:
    if isinstance(text, str) and text in GAMES:
        return text
    name = str(text).strip().lower().replace("_", "-").replace(" ", "-").replace("'", "")
    name = _FC_SOLVE_NAMES.get(name, name)
    if name not in GAMES:
        raise InputError(f"unknown game {shown(text)}; the games are {', '.join(GAMES)}")
    return name


def _count(what: str, value: int, allowed: range) -> int:
    if isinstance(value, bool | float) or value not in allowed:
        raise InputError(f"the number of {what} must be {allowed[0]} to {allowed[-1]}, not {value!r}")
    return int(value)


_USUAL_RULES = {name: Rules(name) for name in GAMES}
