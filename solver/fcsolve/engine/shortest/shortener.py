"""Chooses the passes to run, and keeps the best win and the best lower bound that they yield."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from fcsolve.engine.shortest.passes import UNLIMITED, Passes
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK
from fcsolve.game.checker import verify
from fcsolve.game.limits import LimitName, Limits
from fcsolve.game.moves import HOME, Move
from fcsolve.game.result import Counting

BUDGET = 160_000  # positions visited for a short win

_SMALL_TABLE = 2**19
_FIRST_WIDTH = 64
_WIDENING = 8
_VISITS_PER_EXPANSION = 2
_PROOF_GROWTH = 6  # how much larger each complete pass should be than the last
_NARROW_SHARE = 4  # a narrow pass takes about this fraction of the complete pass that follows it


class _Stopped(Exception):
    def __init__(self, limit: LimitName) -> None:
        self.limit = limit


class _BudgetSpent(Exception):
    pass


class Shortener:
    """Improves `moves`, a win on `board`. No win has fewer than `lower_bound` moves.

    The limits also cover the `states` already searched, and the time since `started` by `time.perf_counter`.
    """

    def __init__(
        self, board: Board, moves: Sequence[Move], counting: Counting, limits: Limits, states: int, started: float
    ) -> None:
        self.moves = tuple(moves)
        self.states = states
        self.limit: LimitName | None = None
        self._board, self._counting, self._max_memory = board, counting, limits.max_memory
        self._max_states = int(min(limits.max_states or UNLIMITED, UNLIMITED))
        self._deadline = started + (limits.timeout or math.inf)
        self._budget_end = UNLIMITED
        self._report: Callable[[], None] = lambda: None
        self._homeward = len(DECK) - sum(board.foundations.values())
        self._floor = 0

    @property
    def lower_bound(self) -> int:
        return self._homeward + self._floor

    @property
    def _cost(self) -> int:
        return len(self.moves) - self._homeward

    def shorten(self, report: Callable[[], None]) -> None:
        """Spend a fixed budget on narrow passes, so that every run gives the same win."""
        self._within_limits(self._shorten, report)

    def prove(self, report: Callable[[], None]) -> None:
        """Go on until the win is proved shortest, or a limit or Ctrl-C comes first."""
        try:
            self._within_limits(self._prove, report)
        except KeyboardInterrupt:
            self.limit = "interrupt"

    def _within_limits(self, work: Callable[[], None], report: Callable[[], None]) -> None:
        self._report = report
        try:
            if self._floor < self._cost:
                work()
        except _Stopped as stop:
            self.limit = stop.limit
        except MemoryError:
            self.limit = "memory"

    def _shorten(self) -> None:
        known = self.moves
        self._widen((), BUDGET)
        # With little room every narrow pass may die out. Further along a known win there is more.
        for played in (len(known) // 8, len(known) // 4, len(known) // 2):
            if self.moves is known and self._floor < self._cost:
                self._widen(known[:played], BUDGET // 6)

    def _widen(self, opening: Sequence[Move], budget: int) -> None:
        """Run ever wider passes from the position after `opening`, the last as wide as the budget allows."""
        passes = Passes(verify(self._board, opening).board, self._counting, self._max_memory, _SMALL_TABLE)
        self._budget_end = self.states + budget
        width = _FIRST_WIDTH
        with suppress(_BudgetSpent):
            while True:
                before = self.states
                self._run(passes, self._cost - 1, width, opening)
                affordable = width * (self._budget_end - self.states) // max(self.states - before, 1)
                if not passes.was_narrowed or affordable <= width:
                    return
                width = affordable * 7 // 8 if affordable < _WIDENING**2 * width else _WIDENING * width

    def _prove(self) -> None:
        """Raise the lower bound by complete passes. Before each, a narrow one tries for a shorter win."""
        passes = Passes(self._board, self._counting, self._max_memory)
        width, size, rise = 0, 0, 1
        while self._floor < self._cost:
            wanted = _PROOF_GROWTH * size // (_NARROW_SHARE * _VISITS_PER_EXPANSION * min(self._cost, len(DECK)))
            if max(wanted, _FIRST_WIDTH) >= 2 * width:
                width = max(wanted, _FIRST_WIDTH)
                self._run(passes, self._cost - 1, width)
            if self._floor < self._cost:
                before = self.states
                self._run(passes, min(self._floor + rise, self._cost) - 1, UNLIMITED)
                rise = _next_rise(rise, size, self.states - before)
                size = self.states - before

    def _run(self, passes: Passes, ceiling: int, width: int, opening: Sequence[Move] = ()) -> None:
        """Run one pass, and keep what it finds even if it is stopped. Costs include those of `opening`."""
        spent = sum(move.target != HOME for move in opening)
        visited_before = self.states - passes.visited
        stop_at = min(self._max_states, self._budget_end) - visited_before
        try:
            for _ in passes.run(self._floor - spent, ceiling - spent, width, stop_at):
                self.states = visited_before + passes.visited
                self._check_limits()
        finally:
            self.states = visited_before + passes.visited
            self._floor = max(self._floor, 0 if opening else passes.start_bound)
            win = passes.win()
            if win is not None and len(opening) + len(win) < len(self.moves):
                self.moves = (*opening, *win)
        if not opening and not passes.was_narrowed:
            self._floor = max(self._floor, min(ceiling + 1, self._cost))
        if self._floor < self._cost:
            self._check_limits()

    def _check_limits(self) -> None:
        self._report()
        if self.states >= self._max_states:
            raise _Stopped("states")
        if time.perf_counter() >= self._deadline:
            raise _Stopped("time")
        if self.states >= self._budget_end:
            raise _BudgetSpent


def _next_rise(rise: int, last_size: int, size: int) -> int:
    """How far to raise the ceiling, given how the passes grew when it last rose by `rise`."""
    if size <= last_size:
        return 2 * rise
    growth_per_move = math.log((size + 1) / (last_size + 1)) / rise
    return max(1, min(round(math.log(_PROOF_GROWTH) / growth_per_move), 2 * rise))
