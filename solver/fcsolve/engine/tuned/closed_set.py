"""Hands out the positions that a lost search has stored, for a proof to be made of."""

from collections.abc import Iterator
from ctypes import sizeof
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fcsolve.engine.core.numbering import CARD_NAMES, CARDS, RANK
from fcsolve.engine.tuned.kernel.layout import EXPORT, POOLED, Opened
from fcsolve.engine.tuned.searcher import Searcher

AT_HOME, PARKED = -2, -1

_NODES_AT_ONCE = 4096


class PositionRows(NamedTuple):
    """A row for each position, and in it an entry for each of `CARD_NAMES`."""

    place: NDArray[Any]  # AT_HOME, PARKED, or a number that the cards of one column share
    above: NDArray[Any]  # how many cards lie on it
    is_blurred: NDArray[Any]


class ClosedSet:
    """Good until its searcher runs again."""

    def __init__(self, searcher: Searcher) -> None:
        self._searcher, state = searcher, searcher.state
        self.size = state.stored
        self.is_pooled = state.passes[state.stage].kind == POOLED
        self.light_ranks = state.light.bit_length() // RANK if self.is_pooled else 0
        self.is_local = bool(state.is_local and state.blurred)  # whether each position has blurred pairs of its own
        self.blurred = {name for card, name in enumerate(CARD_NAMES) if state.blurred >> card & 1}

    def __iter__(self) -> Iterator[PositionRows]:
        state = self._searcher.state
        for first in range(1, self.size + 1, _NODES_AT_ONCE):
            count = min(_NODES_AT_ONCE, self.size + 1 - first)
            state.first_job, state.exported = first, (memory := bytearray(count * sizeof(Opened)))
            self._searcher.run(EXPORT, count)
            nodes = np.frombuffer(memory, np.dtype(Opened))
            place = np.where(_members(nodes["sets"]["parked"]), PARKED, nodes["place"][:, :CARDS])
            place = np.where(_members(nodes["sets"]["home"]), AT_HOME, place)
            yield PositionRows(place, nodes["above"][:, :CARDS], _members(nodes["swappable"]))


def _members(sets: NDArray[Any]) -> NDArray[Any]:
    return np.unpackbits(sets.astype("<i8").view(np.uint8).reshape(-1, 8), 1, CARDS, "little")
