"""A chunk holds one rule set's results for one block of deals, and a job fills it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fcsolve.engine.decide.batch import UNDECIDED, Outcomes
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules

_PENDING = 255


class Chunk(NamedTuple):
    """Ascending deals, their verdicts as `engine.decide.batch` codes them, and the positions searched.

    Every undecided deal was tried with at least `limits`.
    """

    deals: NDArray[np.int64]
    verdicts: NDArray[np.uint8]
    states: NDArray[np.int64]
    limits: Limits

    def select(self, rows: NDArray[np.bool_]) -> "Chunk":
        if rows.all():
            return self
        return Chunk(self.deals[rows], self.verdicts[rows], self.states[rows], self.limits)


def lower_limits(one: Limits, other: Limits) -> Limits:
    """The lower of each limit."""
    pairs = {name: (value, getattr(other, name)) for name, value in vars(one).items()}
    lowest = {name: min((x for x in pair if x is not None), default=None) for name, pair in pairs.items()}
    return Limits(**lowest)


class Job:
    """A chunk in the making: which of its deals are still to be decided, and the answers so far."""

    def __init__(self, rules: Rules, block: int, deals: NDArray[np.int64], limits: Limits, stored: Chunk | None):
        self.rules, self.block = rules, block
        self.unsaved = False
        every = deals if stored is None else _union(deals, stored.deals)
        self._chunk = Chunk(every, np.full(len(every), _PENDING, np.uint8), np.zeros(len(every), np.int64), limits)
        self._wanted = np.ones(len(every), bool) if every is deals else np.isin(every, deals, assume_unique=True)
        self._undecided_before = np.zeros(len(every), bool)
        self._limits_before = limits
        if stored is not None:
            self._take_over(stored)
        is_open = self._chunk.verdicts == _PENDING
        if lower_limits(limits, self._limits_before) != limits:
            is_open |= self._undecided_before
        self._waiting = np.flatnonzero(self._wanted & is_open).astype(np.int32)
        self.unanswered = len(self._waiting)

    def _take_over(self, stored: Chunk) -> None:
        rows = np.searchsorted(self._chunk.deals, stored.deals)
        self._chunk.verdicts[rows] = stored.verdicts
        self._chunk.states[rows] = stored.states
        self._undecided_before[rows] = stored.verdicts == UNDECIDED
        self._limits_before = stored.limits

    @property
    def has_waiting(self) -> bool:
        return len(self._waiting) > 0

    def hand_out(self, most: int) -> tuple[NDArray[np.int32], Sequence[int]]:
        """The rows and deal numbers of the next task."""
        rows, self._waiting = self._waiting[:most], self._waiting[most:]
        deals = self._chunk.deals[rows]
        first, last = int(deals[0]), int(deals[-1])
        return rows, range(first, last + 1) if last - first + 1 == len(deals) else deals.tolist()

    def take_in(self, rows: NDArray[np.int32], outcomes: Outcomes) -> None:
        # In this order, Ctrl-C between two lines leaves no verdict without its count.
        self._chunk.states[rows] = np.frombuffer(outcomes.states, np.int64)
        self._chunk.verdicts[rows] = np.frombuffer(outcomes.verdicts, np.uint8)
        self._undecided_before[rows] = False
        self.unanswered -= len(rows)
        self.unsaved = True

    def known(self) -> Chunk:
        """All that is known of the block, from this run or earlier ones."""
        chunk = self._chunk.select(self._chunk.verdicts != _PENDING)
        if self._undecided_before.any():
            return chunk._replace(limits=lower_limits(chunk.limits, self._limits_before))
        return chunk

    def result(self) -> Chunk:
        """The deals that were asked for."""
        return self._chunk.select(self._wanted)


def _union(deals: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.int64]:
    if np.array_equal(deals, others):
        return deals
    both = np.sort(np.concatenate([deals, others]), kind="stable")
    return np.delete(both, np.flatnonzero(both[1:] == both[:-1]))
