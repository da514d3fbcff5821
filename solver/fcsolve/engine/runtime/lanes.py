"""Vectors of 64 signed bytes, one lane for each card, worked on all at once.

Addition and subtraction saturate. A comparison gives a card set: bit i answers for lane i. A plain number
stands for itself in every lane. The Python here defines each operation; `vector_code` emits the instructions.
"""

import operator
from collections.abc import Callable, Iterable
from typing import TypeAlias

from fcsolve.engine.runtime.records import Items

WIDTH = 64
TABLE_SIZE = 16
DIGEST_FACTORS = [pow(0x9E3779B1, power + 1, 2**32) for power in range(WIDTH // 4)]

Operand: TypeAlias = "Lanes | int"


class Lanes:
    def __init__(self, values: Iterable[int]) -> None:
        self.values = [max(-128, min(127, value)) for value in values]

    def __getitem__(self, lane: int) -> int:
        return self.values[lane]

    def __add__(self, other: Operand) -> "Lanes":
        return _combine(operator.add, self, other)

    def __sub__(self, other: Operand) -> "Lanes":
        return _combine(operator.sub, self, other)

    def __and__(self, other: Operand) -> "Lanes":
        return _combine(operator.and_, self, other)

    def __xor__(self, other: Operand) -> "Lanes":
        return _combine(operator.xor, self, other)

    def __eq__(self, other: Operand) -> int:  # type: ignore[override]
        return _as_set(_combine(operator.eq, self, other))

    def __lt__(self, other: Operand) -> int:
        return _as_set(_combine(operator.lt, self, other))

    def __gt__(self, other: Operand) -> int:
        return _as_set(_combine(operator.gt, self, other))


def _spread(operand: Operand) -> list[int]:
    return operand.values if isinstance(operand, Lanes) else [operand] * WIDTH


def _combine(operation: Callable[[int, int], int], left: Operand, right: Operand) -> Lanes:
    return Lanes(map(operation, _spread(left), _spread(right)))


def _as_set(truths: Lanes) -> int:
    return sum(truth << lane for lane, truth in enumerate(truths.values)) - (truths[WIDTH - 1] << WIDTH)


def read(array: Items[int]) -> Lanes:
    return Lanes(array[lane] for lane in range(WIDTH))


def write(array: Items[int], lanes: Lanes) -> None:
    for lane in range(WIDTH):
        array[lane] = lanes[lane]


def own_index() -> Lanes:
    return Lanes(range(WIDTH))


def where(cards: int, inside: Operand, outside: Operand) -> Lanes:
    choices = zip(_spread(outside), _spread(inside), strict=True)
    return Lanes(pair[cards >> lane & 1] for lane, pair in enumerate(choices))


def minimum(left: Lanes, right: Operand) -> Lanes:
    return _combine(min, left, right)


def maximum(left: Lanes, right: Operand) -> Lanes:
    return _combine(max, left, right)


def look_up(table: Items[int], indices: Lanes) -> Lanes:
    """Entries of a 16-byte table. An index must not be negative; one too high gives the last entry."""
    return Lanes(table[min(index, TABLE_SIZE - 1)] for index in indices.values)


def member(cards: int, indices: Lanes) -> int:
    """The lanes whose index, from 0 to 63, is in the set `cards`."""
    return _as_set(Lanes(cards >> index & 1 for index in indices.values))


def gather(lanes: Lanes, flip: int, shift: int) -> Lanes:
    """Lane i takes lane (i ^ flip) + shift, or keeps its own if there is none. Both numbers must be literals."""
    return Lanes(lanes[source] for source in gather_sources(flip, shift))


def gather_sources(flip: int, shift: int) -> list[int]:
    return [(lane ^ flip) + shift if lane + shift < WIDTH else lane for lane in range(WIDTH)]


def total(lanes: Lanes) -> int:
    return sum(lanes.values)


def smallest(lanes: Lanes) -> int:
    return min(lanes.values)


def digest(lanes: Lanes) -> int:
    """A 32-bit hash."""
    data = bytes(value & 0xFF for value in lanes.values)
    words = [int.from_bytes(data[start : start + 4], "little") for start in range(0, WIDTH, 4)]
    return sum((word ^ word >> 15) * factor for word, factor in zip(words, DIGEST_FACTORS, strict=True)) % 2**32
