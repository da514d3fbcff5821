"""Chooses the passes to run, and keeps the best win and the best lower bound that they yield."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

from fcsolve.engine.shortest.goal import Goal, Played
from fcsolve.engine.shortest.kernel.layout import SUPERSEDED, UNLIMITED
from fcsolve.engine.shortest.passes import Passes
from fcsolve.game.cards import DECK
from fcsolve.game.checker import verify
from fcsolve.game.errors import IllegalMoveError
from fcsolve.game.limits import LimitName, Limits
from fcsolve.game.result import Result

_NO_WIN = SUPERSEDED  # dearer than any that a pass can find
_NO_OPENING = Played((), 0)
_SMALL_TABLE = 4  # bytes for each position of the budget
_FIRST_WIDTH = 32
_WIDENING = 8
_NODES_PER_WIDTH = 80
_PROOF_GROWTH = 12  # how much larger each complete pass should be than the last
_NARROW_SHARE = 12  # a narrow pass takes about this fraction of the complete pass that follows it


class _Stopped(Exception):
    def __init__(self, limit: LimitName) -> None:
        self.limit = limit


class _BudgetSpent(Exception):
    pass


class Shortener:
    """Improves on the win in `first`. If the goal's autoplay spoils that, `has_win` is false until it finds another.

    The limits also cover the positions that `first` took, and the time since `started` by `time.perf_counter`.
    """

    def __init__(self, first: Result, goal: Goal, limits: Limits, started: float) -> None:
        self.moves, self.states, self.limit = first.moves, first.states, first.limit
        self._board, self._goal, self._max_memory = first.board, goal, limits.max_memory
        self._max_states = int(min(limits.max_states or UNLIMITED, UNLIMITED))
        self._deadline = started + (limits.timeout or math.inf)
        self._budget_end = UNLIMITED
        self._report: Callable[[], None] = lambda: None
        self._common = goal.common_moves(first.board)
        self._floor, self._cost = 0, _NO_WIN
        with suppress(IllegalMoveError):
            self.moves, self._cost = goal.play(first.board, first.moves)

    @property
    def has_win(self) -> bool:
        return self._cost < _NO_WIN

    @property
    def length(self) -> int:
        return self._common + self._cost if self.has_win else len(self.moves)

    @property
    def lower_bound(self) -> int:
        return self._common + self._floor * self.has_win

    def shorten(self, budget: int, report: Callable[[], None]) -> None:
        """Visit about `budget` positions in narrow passes, so that every run gives the same win."""
        self._within_limits(lambda: self._shorten(budget), report)

    def prove(self, report: Callable[[], None]) -> None:
        """Go on until the win is proved shortest, or a limit or Ctrl-C comes first."""
        try:
            self._within_limits(self._prove, report)
        except KeyboardInterrupt:
            self.limit = "interrupt"

    def _within_limits(self, work: Callable[[], None], report: Callable[[], None]) -> None:
        self._report = report
        try:
            if self._floor < self._cost and not self.limit:
                work()
        except _Stopped as stop:
            self.limit = stop.limit
        except MemoryError:
            self.limit = "memory"

    def _shorten(self, budget: int) -> None:
        known = self.moves
        self._widen(_NO_OPENING, budget)
        # With little room every narrow pass may die out. Further along a known win there is more.
        for played in (len(known) // 8, len(known) // 4, len(known) // 2):
            if self.moves is known and self._floor < self._cost:
                with suppress(IllegalMoveError):
                    self._widen(self._goal.play(self._board, known[:played]), budget // 6)

    def _widen(self, opening: Played, budget: int) -> None:
        """Run ever wider passes from the position after `opening`, the last as wide as the budget allows."""
        passes = Passes(verify(self._board, opening.moves).board, self._goal, self._max_memory, _SMALL_TABLE * budget)
        self._budget_end = self.states + budget
        width = _FIRST_WIDTH
        with suppress(_BudgetSpent):
            while True:
                before = self.states
                self._run(passes, self._cost - 1, width, width * _NODES_PER_WIDTH, opening)
                affordable = width * (self._budget_end - self.states) // max(self.states - before, 1)
                if not passes.was_narrowed or self._floor >= self._cost or affordable <= width:
                    return
                width = affordable * 7 // 8 if affordable < _WIDENING**2 * width else _WIDENING * width

    def _prove(self) -> None:
        """Raise the lower bound by complete passes. Before each, a narrow one tries for a shorter win."""
        passes = Passes(self._board, self._goal, self._max_memory)
        width, size, stride = 0, 0, 1.0
        while self._floor < self._cost:
            wanted = _PROOF_GROWTH * size // (_NARROW_SHARE * min(self._cost, len(DECK)))
            if max(wanted, _FIRST_WIDTH) >= 2 * width:
                width = max(wanted, _FIRST_WIDTH)
                self._run(passes, self._cost - 1, width, width * _NODES_PER_WIDTH)
            if self._floor < self._cost:
                # Rises of about a stride, the last of which ends the proof.
                gap, before = self._cost - self._floor, self.states
                rise = gap // max(1, round(gap / stride))
                self._run(passes, self._floor + rise - 1, UNLIMITED, round(size * _PROOF_GROWTH ** (rise / stride) / 2))
                stride = _next_stride(rise, size, self.states - before)
                size = self.states - before

    def _run(self, passes: Passes, ceiling: int, width: int, nodes: int, opening: Played = _NO_OPENING) -> None:
        """Run one pass, and keep what it finds even if it is stopped. Costs include those of `opening`."""
        moves, spent = opening
        visited_before = self.states - passes.visited
        stop_at = min(self._max_states, self._budget_end) - visited_before
        try:
            for _ in passes.run(self._floor - spent, ceiling - spent, width, stop_at, nodes):
                self.states = visited_before + passes.visited
                self._check_limits()
        finally:
            self.states = visited_before + passes.visited
            self._floor = max(self._floor, 0 if moves else passes.start_bound)
            if passes.cost is not None and spent + passes.cost < self._cost:
                self.moves, self._cost = (*moves, *passes.win()), spent + passes.cost
        if not moves and not passes.was_narrowed:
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


def _next_stride(rise: int, last_size: int, size: int) -> float:
    """How far to raise the ceiling, given how the passes grew when it last rose by `rise`."""
    if size <= last_size:
        return 2 * rise
    growth_per_move = math.log((size + 1) / (last_size + 1)) / rise
    return max(1, min(math.log(_PROOF_GROWTH) / growth_per_move, 2 * rise))
