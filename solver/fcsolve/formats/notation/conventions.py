"""What a list of moves leaves unsaid, and the usual ways to take it, the likeliest first."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from fcsolve.formats.notation.script import ANY_CELL, Script
from fcsolve.game.autoplay import AutoHome
from fcsolve.game.board import Board
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES, HOME
from fcsolve.game.rules import Rules

RunRule: TypeAlias = Literal["cells", "longest", "one", "unstated"]

_RUN_RULES: dict[RunRule, str] = {
    "cells": "",
    "longest": "the longest legal run to an empty column",
    "one": "one card to an empty column unless counted",
    "unstated": "counts to empty columns worked out",
}
_AUTOPLAY: dict[AutoHome, str] = {
    "safe": "with autoplay",
    "raymond": "with Raymond's autoplay",
    "all": "with autoplay of every card",
    "none": "without autoplay",
}


class Naming(NamedTuple):
    """The places that a text calls otherwise than we do, and a note that says so."""

    places: dict[str, str]
    note: str = ""
    is_rare: bool = False


_CELLS_FROM_1 = Naming({f"#{number}": name for number, name in enumerate(CELL_NAMES, 1)})
_CELLS_FROM_0 = Naming({f"#{number}": name for number, name in enumerate(CELL_NAMES)})
_FROM_0 = Naming(
    _CELLS_FROM_0.places | {str(at): name for at, name in enumerate(COLUMN_NAMES)}, "places counted from 0"
)


class Convention(NamedTuple):
    """With `starts_late`, no card goes home by itself until the first move is made, as in Microsoft's program.

    One that `is_rare` could explain a mistake away, so it counts only if no other is legal.
    """

    auto_home: AutoHome
    starts_late: bool
    naming: Naming
    is_rare: bool
    runs: RunRule = "cells"

    def describe(self, script: Script) -> str:
        is_standard = script.form == "standard notation"
        notes = [
            "from the first move on" if self.starts_late else "",
            _RUN_RULES[self.runs] if is_standard or self.runs == "unstated" else "",
            self.naming.note if not script.is_from_fc_solve else "",
        ]
        name = f"{script.form} {_AUTOPLAY[self.auto_home]}" if is_standard or self.auto_home != "none" else script.form
        return f"{name} ({'; '.join(filter(None, notes))})" if any(notes) else name


def conventions(script: Script, board: Board, autoplay: bool | None, auto_home: AutoHome | None) -> list[Convention]:
    """All but for their rule on runs, which `run_rules` gives."""
    found = [
        Convention(rule, starts_late, naming, is_rare or naming.is_rare)
        for rule, is_rare in _autoplay_rules(script, autoplay, auto_home)
        for starts_late in ([False, True] if rule != "none" and board.auto_home(rule) != board else [False])
        for naming in _namings(script, board.rules)
    ]
    return sorted(found, key=lambda convention: convention.is_rare)


def run_rules(script: Script) -> list[RunRule]:
    if script.form == "standard notation" and any(move.size for move in script.moves):
        return ["one"]
    return ["one", "unstated"] if script.is_from_fc_solve else list(_RUN_RULES)


def _autoplay_rules(script: Script, autoplay: bool | None, auto_home: AutoHome | None) -> list[tuple[AutoHome, bool]]:
    """Each rule, and whether it is rare. Whatever a program sends home, a list may name those moves all the same."""
    is_standard = script.form == "standard notation" and not script.is_from_fc_solve
    has_brackets = script.opening or any(move.then_home for move in script.moves)
    may_omit = is_standard or (script.form == "text" and not has_brackets)
    if autoplay is False or auto_home == "none" or not (may_omit or autoplay or auto_home):
        return [("none", False)]
    names_aces = any(move.cards[:1] in (("AC",), ("AD",), ("AH",), ("AS",)) for move in script.moves)
    rules: list[tuple[AutoHome, bool]] = [(auto_home or "safe", names_aces and not (autoplay or auto_home))]
    if not autoplay:
        rules.insert(1 if is_standard or auto_home else 0, ("none", False))
    return rules if auto_home else [*rules, ("raymond", True), ("all", True)]


def _namings(script: Script, rules: Rules) -> Iterator[Naming]:
    places = {place for move in script.moves for route in move.routes for place in route}
    numbers, letters = [_CELLS_FROM_0 if "#0" in places else _CELLS_FROM_1], [Naming({})]
    if script.form == "fc-solve's moves":
        numbers = [_FROM_0]
    elif "0" in places:
        as_ten = [Naming({"0": "10"}, "0 for column 10")] if rules.columns >= 10 else []
        # Our own numbers come last. They are never legal, but if the 0 is a typing error they show where it is.
        numbers = as_ten + ([_FROM_0] if str(rules.columns) not in places else []) + numbers
    elif script.form == "text" and not places & set(CELL_NAMES):
        numbers.append(_FROM_0._replace(is_rare=True))
    if "f" in places and script.form == "standard notation":
        as_home = [Naming({"f": HOME}, "F for the foundations")] if HOME not in places else []
        as_cell = [Naming({"f": ANY_CELL}, "F for any free cell")] if not places & set("abcd") else []
        letters = (letters if "f" in CELL_NAMES[: rules.cells] else []) + as_home + as_cell or letters
    for number, letter in product(numbers, letters):
        yield Naming(number.places | letter.places, "; ".join(filter(None, [number.note, letter.note])), number.is_rare)
