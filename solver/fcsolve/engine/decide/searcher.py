"""Owns the memory of the deciding search and runs its kernel in slices."""

import ctypes
import threading
import time
from array import array
from collections.abc import Iterator

from fcsolve.engine.decide import tuning
from fcsolve.engine.decide.kernel import layout
from fcsolve.engine.runtime import loader
from fcsolve.engine.runtime.memory import Arena
from fcsolve.game.limits import Limits
from fcsolve.game.rules import EMPTY_RULES, GAMES, Rules

_SLICE = 100_000  # steps, a few hundredths of a second at most
_TIMED_SLICE = 5_000
_LARGE_JOB = 200_000
_LARGEST_ARENA = 40 * 2**30  # the kernel's indices have 32 bits
_SMALL_PAGES = 4 * 2**20  # of each region, so that easy deals touch little memory


class StoppedError(Exception):
    """The caller's stop signal was set."""


class Searcher:
    """A search for one set of rules, to be used again and again, by one thread at a time."""

    def __init__(self, rules: Rules, limits: Limits, plan: tuning.Plan | None = None) -> None:
        self._kernel = loader.load("decide", rules.by_suit)
        self._timeout = limits.timeout
        self._arena = Arena(min(limits.max_memory, _LARGEST_ARENA))
        self.memory = self._arena.size
        self._holds_much = False
        self.state = state = layout.layout(rules.by_suit)()
        state.cells, state.columns = rules.cells, rules.columns
        state.empty_rule = EMPTY_RULES.index(rules.empty)
        state.dealt_to_cells = GAMES[rules.game].dealt_to_cells
        state.max_states = int(min(limits.max_states or tuning.UNLIMITED, tuning.UNLIMITED))
        state.large_job = _LARGE_JOB
        self.follow(plan or tuning.plan_for(rules))
        self._share_out_memory()

    def follow(self, plan: tuning.Plan) -> None:
        for index, weights in enumerate(plan):
            tuning.fill(self.state.passes[index], weights)

    def run(self, source: int, jobs: int, stop: threading.Event | None = None) -> tuple[bytearray, "array[int]"]:
        """How each job ended, and the positions that it took. The last job's nodes and moves stay readable."""
        state = self.state
        endings, efforts = bytearray(jobs), array("q", bytes(8 * jobs))
        state.endings, state.efforts = endings, efforts
        state.source, state.jobs = source, jobs
        state.finished = state.under_way = state.out_of_time = 0
        timed_job, deadline = -1, 0.0
        while state.finished < jobs:
            if stop and stop.is_set():
                raise StoppedError
            if not state.under_way:
                self.tidy()
            state.fuel = _TIMED_SLICE if self._timeout else _SLICE
            self._holds_much = bool(self._kernel(state))
            if self._timeout and state.under_way:
                if state.finished != timed_job:
                    timed_job, deadline = state.finished, time.monotonic() + self._timeout
                state.out_of_time = time.monotonic() >= deadline
        if layout.REJECTED in endings and source != layout.REPLAY:
            raise RuntimeError(f"the checker rejected the win found for job {endings.index(layout.REJECTED)}")
        return endings, efforts

    def transfers(self) -> Iterator[tuple[int, int]]:
        """The source and target pile of each move of the win that was just found."""
        piles = self._transfers[: 2 * self.state.transfer_count]
        return zip(piles[::2], piles[1::2], strict=True)

    def tidy(self) -> None:
        """Give back the memory of a large search."""
        if self._holds_much:
            self._arena.release()
            self._holds_much = False

    def _share_out_memory(self) -> None:
        state, arena = self.state, self._arena
        table_bytes = 1 << (arena.size // 8).bit_length() - 1
        list_bytes = arena.size // 32 & ~63
        state.most_slots = min(table_bytes // 8, 2**31)
        state.list_capacity = list_bytes // ctypes.sizeof(layout.Errand)
        state.shared_bytes = arena.size - table_bytes - 3 * list_bytes & ~63
        state.table.slots = arena.items(ctypes.c_int64)
        state.journal = arena.items(layout.Errand, table_bytes)
        state.errands = arena.items(layout.Errand, table_bytes + list_bytes)
        state.transfers = self._transfers = arena.memory[table_bytes + 2 * list_bytes :]
        shared = table_bytes + 3 * list_bytes
        state.nodes = arena.items(layout.Node, shared)
        state.steps = arena.items(layout.QueuedStep, shared + state.shared_bytes)
        arena.prefer_huge_pages(_SMALL_PAGES, table_bytes - _SMALL_PAGES)
        arena.prefer_huge_pages(shared + _SMALL_PAGES, state.shared_bytes - 2 * _SMALL_PAGES)
