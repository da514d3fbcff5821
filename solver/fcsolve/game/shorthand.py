"""One move in standard notation: a source, then a target, as in "3a", "a6" and "4h"."""

import re

from fcsolve.game.cards import Card
from fcsolve.game.checker import Table
from fcsolve.game.errors import IllegalMoveError, InputError, shown
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES, HOME, Move

# "h" means home, so the cells after "g" go on from "k", as they do in fc-solve.
LETTERS = {HOME: "h", **dict(zip(CELL_NAMES, "abcdefgklm", strict=True)), **{name: name for name in COLUMN_NAMES}}
_PLACES = {letters: place for place, letters in LETTERS.items()} | {"0": "0"}
_TOKEN = re.compile(r"([0-9a-hk-m]{1,2})(-?>|-|→|)([0-9a-hk-m]{1,2})(?:v([1-9a-d]))?")
_AS_PRINTED = re.compile(r"(.+) from (?:column|cell) (\w+) to (?:(?:column|cell) (\w+)|the foundations)")


def as_move(table: Table, move: Move | str) -> Move:
    """What a caller means by a move: a Move or its fields, or text in standard notation or as a Move prints."""
    if isinstance(move, Move):
        return move
    if isinstance(move, tuple | list) and len(move) == len(Move._fields):
        return Move(*move)
    if not isinstance(move, str):
        raise InputError(f"a move is a Move, or text such as '3a', not {shown(move)}")
    if printed := _AS_PRINTED.fullmatch(move.strip()):
        return Move(printed[2], printed[3] or HOME, printed[1].upper().replace("10", "T"))
    if not (parsed := parse_token(re.sub(r"\s?(->|→|-)\s?", "-", move.strip()), len(table.columns))):
        raise InputError(f"{shown(move)} is not one move such as '3a'; verify() plays lists and other notations")
    routes, size = parsed
    meant = [Move(source, target, implied_cards(table, source, target, size)) for source, target in routes]
    first, *others = [move for move in meant if not table.objection(move)] or meant[:1]
    if others:
        raise InputError(f"{shown(move)} has two meanings; write {' or '.join(map('-'.join, routes))}")
    if size and 0 < len(first.cards) < size:
        raise IllegalMoveError(f"there are not {size} cards to move, only {len(first.cards)}")
    return first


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


def implied_cards(table: Table, source: str, target: str, size: int | None = None) -> tuple[Card, ...]:
    """The cards that go from `source` to `target`. If none may, those that show best what is wrong."""
    pile = tuple(table.piles.get(source, ()))
    if size is not None or source not in table.columns or target not in table.columns:
        return pile[-(size or 1) :]
    run = pile[len(pile) - table.run_length(source) :]
    if under := table.columns[target]:
        return next((run[at:] for at, card in enumerate(run) if table.rules.builds_on(card, under[-1])), run[-1:])
    counts = counts_to_empty_column(table, source, target) or [len(run)]
    return run[-(implied_count(table, source, target) or counts[0]) :]


def counts_to_empty_column(table: Table, source: str, target: str) -> list[int]:
    """The sizes of the runs that may legally go from `source` to the empty column `target`, largest first."""
    pile = table.piles[source]
    counts = range(table.run_length(source), 0, -1)
    return [count for count in counts if not table.objection(Move(source, target, tuple(pile[-count:])))]


def implied_count(table: Table, source: str, target: str) -> int | None:
    """How many cards go to an empty column in standard notation: the longest run up to free cells + 1."""
    most = len(table.free_cells()) + 1
    return next((count for count in counts_to_empty_column(table, source, target) if count <= most), None)
