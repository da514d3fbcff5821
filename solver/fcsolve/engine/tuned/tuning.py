"""The passes that each family of rules is searched with, and the tables that their weights unfold into.

`weights.tsv` has a row for each weight and a column for each pass. scripts/tune.py writes it.
"""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from fcsolve.engine.tuned.kernel.layout import COMPLETE, POOLED, ROOM_LEVELS, ROUGH, Pass
from fcsolve.game.rules import Rules

Weights: TypeAlias = Mapping[str, int]
Plan: TypeAlias = Sequence[Pass]

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.tsv")
UNUSED = "-"
UNLIMITED = 2**62

LIGHT_RANKS = (8, 6, 4, 0)  # of the pooled passes, from the loosest game to the strictest

_BEFORE_POOLING = 20_000  # positions for a first complete pass, which decides most boards more quickly
_STRAYING_FROM_POOL = 50  # what it costs the last pass to get a card ahead of the pooled win
_WIDE = {
    "budget",
    "lazy",
    "dealt",
    "covers",
    "cheat_toll",
    "same_anchors",
    "same_outline",
    "on_trail",
    "again",
    "on_line",
}
_BY_RANK = ("parked", "starter", "home_leap", "build_leap", "start_leap", "alone_leap")
_BY_DEPTH = ("wanted_depth", "next_depth", "run_on_blocker", "carrying")
_BY_PLACES = {9: "one-cell", 10: "two-cells", 11: "three-cells", 12: "freecell"}
_MIDDLE_RANK = 6
_AMPLE_ROOM = 5  # the room that costs nothing


def family(rules: Rules) -> str:
    """Each is named after the game that it is tuned on, and serves those with about as many cells and columns."""
    places = rules.cells + rules.columns
    if rules.empty == "any":
        return "bakers" if rules.build == "suit" else _BY_PLACES[min(max(places, 9), 12)]
    if rules.build == "suit":
        return "eight-off" if places >= 16 else "seahaven" if places >= 14 else "bakers-kings"
    return "wide"


def is_for(name: str, rules: Rules) -> bool:
    return name.startswith(f"{family(rules)}/")


@lru_cache(maxsize=32)
def plan_for(rules: Rules) -> Plan:
    """Any rough passes, and last a complete one with no budget."""
    *plan, complete = (make_pass(name, weights) for name, weights in read_weights().items() if is_for(name, rules))
    if family(rules) == "wide":
        first_try = Pass.from_buffer_copy(complete)
        first_try.budget = _BEFORE_POOLING
        complete.stray = _STRAYING_FROM_POOL
        plan += [first_try, *map(pooled_pass, LIGHT_RANKS)]
    return (*plan, complete)


def pooled_pass(light_ranks: int) -> Pass:
    """It digs first and spares the cells, to end soon if it wins."""
    weights = {"new_anchored": 4, "new_card_out": 2, "crowding": 20, "stray": 8}
    return Pass(kind=POOLED, budget=UNLIMITED, light_ranks=light_ranks, **weights)


def read_weights() -> dict[str, dict[str, int]]:
    """The weights of each pass, by its name: "family/rough" or "family/complete"."""
    with open(WEIGHTS_FILE, encoding="ascii") as file:
        header, *rows = map(str.split, file)
    passes = enumerate(header[1:], 1)
    return {name: {row[0]: int(row[column]) for row in rows if row[column] != UNUSED} for column, name in passes}


def make_pass(title: str, weights: Weights) -> Pass:
    made, left = Pass(kind=COMPLETE if title.endswith("/complete") else ROUGH, budget=UNLIMITED), dict(weights)
    _fill_room(made, left)
    for name in _BY_RANK:
        middle, slope = left.pop(name), left.pop(f"{name}_rank")
        getattr(made, name)[:] = [_byte(middle + slope * (card // 4 - _MIDDLE_RANK) // 4) for card in range(64)]
    for name in _BY_DEPTH:
        first, second, more = (left.pop(f"{name}_{part}") for part in ("1", "2", "more"))
        getattr(made, name)[:] = [0, _byte(first), *(_byte(first + second + more * extra // 2) for extra in range(14))]
    for name, value in left.items():
        if name == "kind" or not isinstance(getattr(made, name, None), int):
            raise ValueError(f"the search has no weight {name!r}")
        setattr(made, name, value if name in _WIDE else _byte(value))
    return made


def _fill_room(made: Pass, left: dict[str, int]) -> None:
    costs = _room_costs(left, "room")
    made.room[:] = costs[:ROOM_LEVELS]
    if made.kind != ROUGH:
        made.new_room[:] = _room_costs(left, "new_room")[:ROOM_LEVELS]
    share, each = left.pop("parking_share"), left.pop("parking_each")
    for level in range(ROOM_LEVELS):
        for index, lost in enumerate(range(-1, 15)):
            change = costs[max(level - lost, 0)] - costs[level]
            made.parking[level][index] = _byte(change * share // 16 + each * max(lost, 0))


def _room_costs(left: dict[str, int], name: str) -> list[int]:
    scarce, more = [left.pop(f"{name}_{level}") for level in range(_AMPLE_ROOM)], left.pop(f"{name}_more")
    return scarce + [-more * extra for extra in range(ROOM_LEVELS + 1 - _AMPLE_ROOM)]


def _byte(value: int) -> int:
    return -127 if value < -127 else 127 if value > 127 else value
