"""The passes that each family of rules is searched with, and the tables that their weights unfold into.

`weights.tsv` has a row for each weight and a column for each pass. scripts/tune.py writes it.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

from fcsolve.engine.decide.kernel.layout import ROOM_LEVELS, Pass
from fcsolve.engine.runtime.records import Items
from fcsolve.game.rules import Rules

Weights: TypeAlias = Mapping[str, int]
Plan: TypeAlias = Sequence[Weights]

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.tsv")
UNUSED = "-"
UNLIMITED = 2**62

_WIDE = {"budget", "dealt", "covers", "cheat_toll", "same_anchors", "same_outline"}  # these need not fit a lane
_BY_RANK = ("parked", "starter", "home_step", "build_step", "start_step", "alone_step")
_BY_DEPTH = ("wanted_depth", "next_depth", "run_on_blocker", "carrying")
_MIDDLE_RANK = 6
_AMPLE_ROOM = 5  # the room that costs nothing


def family(rules: Rules) -> str:
    if rules.by_suit:
        return "suit" if rules.empty == "any" else "kings"
    return "colour" if rules.cells + rules.columns >= 11 and rules.empty == "any" else "tight"


def plan_for(rules: Rules) -> Plan:
    """Passes with a `budget` are rough. The last has none and is complete."""
    return [weights for name, weights in _shipped().items() if name.startswith(f"{family(rules)}/")]


def read_weights() -> dict[str, dict[str, int]]:
    """The weights of each pass, by its name: "family/number"."""
    with open(WEIGHTS_FILE, encoding="ascii") as file:
        header, *rows = map(str.split, file)
    passes = enumerate(header[1:], 1)
    return {name: {row[0]: int(row[column]) for row in rows if row[column] != UNUSED} for column, name in passes}


_shipped = cache(read_weights)


def fill(target: Pass, weights: Weights) -> None:
    target.rough = "budget" in weights
    target.budget, target.greedy_below = UNLIMITED, 0
    for name, value in weights.items():
        if isinstance(getattr(target, name, None), int):
            setattr(target, name, value if name in _WIDE else _byte(value))
    _fill_room(target, weights)
    for name in _BY_RANK:
        middle, slope = weights[name], weights[f"{name}_rank"]
        _fill_bytes(getattr(target, name), (middle + slope * (card // 4 - _MIDDLE_RANK) // 4 for card in range(64)))
    for name in _BY_DEPTH:
        first, second, more = (weights[f"{name}_{part}"] for part in ("1", "2", "more"))
        _fill_bytes(getattr(target, name), [0, first, *(first + second + more * extra // 2 for extra in range(14))])


def _fill_room(target: Pass, weights: Weights) -> None:
    scarce = [weights[f"room_{level}"] for level in range(_AMPLE_ROOM)]
    costs = scarce + [-weights["room_more"] * extra for extra in range(ROOM_LEVELS + 1 - _AMPLE_ROOM)]
    share, each = weights["parking_share"], weights["parking_each"]
    for level in range(ROOM_LEVELS):
        target.room[level] = costs[level]
        _fill_bytes(
            target.parking[level],
            (
                (costs[max(level - lost, 0)] - costs[level]) * share // 16 + each * max(lost, 0)
                for lost in range(-1, 15)
            ),
        )


def _fill_bytes(table: Items[int], values: Iterable[int]) -> None:
    for index, value in enumerate(values):
        table[index] = _byte(value)


def _byte(value: int) -> int:
    return -127 if value < -127 else 127 if value > 127 else value
