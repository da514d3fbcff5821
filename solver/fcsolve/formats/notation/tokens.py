"""Standard notation: a source, then a target, as in "3a", "a6" and "4h"."""

import re
from collections.abc import Iterable

from fcsolve.game.board import Board
from fcsolve.game.checker import Table
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES, HOME, Move, is_column
from fcsolve.game.runs import by_way_of

# "h" means home, so the cells after "g" go on from "k", as they do in fc-solve.
_LETTERS = {HOME: "h", **dict(zip(CELL_NAMES, "abcdefgklm", strict=True)), **{name: name for name in COLUMN_NAMES}}
_PLACES = {letters: place for place, letters in _LETTERS.items()} | {"0": "0"}
_TOKEN = re.compile(r"([0-9a-hk-m]{1,2})(-?>|-|→|)([0-9a-hk-m]{1,2})(?:v([1-9a-d]))?")


def parse_token(word: str, columns: int) -> tuple[list[tuple[str, str]], int | None] | None:
    """The (source, target) pairs that a word may mean, and its count of cards if it has one.

    With eleven columns or more there can be two pairs: "112" is 1 to 12, or 11 to 2.
    """
    match = _TOKEN.fullmatch(word.lower())
    if not match:
        return None
    letters = match[1] + match[3]
    cuts = [len(match[1])] if match[2] else [1, 2]
    halves = [(letters[:cut], letters[cut:]) for cut in cuts]
    routes = [(_PLACES[source], _PLACES[target]) for source, target in halves if {source, target} <= _PLACES.keys()]
    if len(letters) > 2:
        routes = [route for route in routes if all(0 < int(place) <= columns for place in route if place.isdigit())]
    return (routes, int(match[4], 16) if match[4] else None) if routes else None


def token(move: Move) -> str:
    """The move as fc-solve spells it, which with eleven columns or more may be ambiguous."""
    return _LETTERS[move.source] + _LETTERS[move.target]


def clear_token(move: Move, columns: int) -> str:
    """The move, with a hyphen where it could otherwise be read in two ways."""
    parsed = parse_token(token(move), columns)
    return f"{move.source}-{move.target}" if parsed and len(parsed[0]) > 1 else token(move)


def renamed_cells(cells: int) -> str:
    """Which of that many cells have another letter here than on the board, in words."""
    return ", ".join(
        f"cell {name} is written {_LETTERS[name]}" for name in CELL_NAMES[:cells] if _LETTERS[name] != name
    )


def count_suffixes(board: Board, moves: Iterable[Move]) -> list[str]:
    """What extended notation adds to each move: "v" and the count in hex, for a run to an empty column."""
    table, suffixes = Table(board), []
    for move in moves:
        is_counted = len(move.cards) > 1 and not table.columns[move.target]
        suffixes.append(f"v{len(move.cards):x}" if is_counted else "")
        table.play(move)
    return suffixes


def counts_to_empty_column(table: Table, source: str, target: str) -> list[int]:
    """The sizes of the runs that may legally go from `source` to the empty column `target`, largest first."""
    pile = table.piles[source]
    counts = range(table.run_length(source), 0, -1)
    return [count for count in counts if not table.objection(Move(source, target, tuple(pile[-count:])))]


def implied_count(table: Table, source: str, target: str) -> int | None:
    """How many cards go to an empty column in standard notation: the longest run up to free cells + 1."""
    most = len(table.free_cells()) + 1
    return next((count for count in counts_to_empty_column(table, source, target) if count <= most), None)


def detour(table: Table, move: Move) -> tuple[Move, ...]:
    """Moves to play instead of one that takes another number of cards to an empty column than is implied."""
    if not is_column(move.target) or table.columns[move.target]:
        return ()
    implied = implied_count(table, move.source, move.target)
    if implied in (None, len(move.cards)):
        return ()
    if implied and len(move.cards) > implied:
        spare = [name for name in table.empty_columns() if name != move.target]
        waiting = min(len(move.cards) - implied, implied << (len(spare) - 1))
        return by_way_of(spare[0], move, waiting)
    return tuple(part for part in by_way_of(table.free_cells()[0], move, 1) if part.cards)
