"""Decides many deals or boards under one set of rules."""

import math
import sys
import threading
import time
from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from fcsolve.engine.core.numbering import CARDS
from fcsolve.engine.deciding.kernels import as_searched, searched_rules, tuned_rules
from fcsolve.engine.encoding import Singles
from fcsolve.engine.outcomes import SOLVABLE, UNDECIDED, VERDICTS, Outcomes
from fcsolve.engine.runtime.memory import affordable
from fcsolve.engine.tuned.batch import TunedSweeper
from fcsolve.engine.tuned.boards import decide_with
from fcsolve.game.bases import from_ace, real_moves
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK
from fcsolve.game.deals import microsoft_order
from fcsolve.game.games import GAMES
from fcsolve.game.layouts import lay_out
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.result import Result
from fcsolve.game.rules import Rules

if TYPE_CHECKING:
    from fcsolve.engine.general.boards import Decider

_FIRST_TRY_STATES = 20_000
_FIRST_TRY_SHARE = 8  # it gets at most one part in so many of each limit


class Sweeper:
    """One for each thread. The limits are for each deal, and a checker replays every win.

    The tuned kernel has the last word on the rules that it serves. Under looser ones it has a first try, and the
    general kernel gets what that did not win, with what it left of the limits.
    """

    def __init__(self, rules: Rules, limits: Limits = DEFAULT_LIMITS) -> None:
        self.rules, self.limits, self.searched_rules = rules, limits, searched_rules(rules)
        stricter = tuned_rules(rules)
        self._is_tuned_final = stricter == self.searched_rules
        self._tuned = stricter and TunedSweeper(stricter, limits if self._is_tuned_final else _first_try(limits))
        self._general_memory = affordable(limits.max_memory) - (self._tuned.memory if self._tuned else 0)

    @cached_property
    def _general(self) -> "Decider":
        from fcsolve.engine.general.boards import Decider

        return Decider(self.searched_rules, replace(self.limits, max_memory=max(self._general_memory, 1)))

    @property
    def prover(self) -> "TunedSweeper | Decider":
        """The search that proves losses. After `decide` it holds the closed set, under the `searched_rules`."""
        return self._tuned if self._tuned and self._is_tuned_final else self._general

    @property
    def memory(self) -> int:
        """The bytes that were granted."""
        return self.prover.memory + (self._tuned.memory if self._tuned and not self._is_tuned_final else 0)

    def load_kernels(self) -> None:
        """Now, instead of when a board first needs the general one."""
        _ = self.prover

    def decide(self, board: Board, singles: Singles | None = None) -> Result:
        """The verdict, with what it took and any win. The positions stay until `tidy`, or the next search."""
        self._check([board])
        if not self._tuned:
            result = self._go_on(board, 0, 0)
        else:
            result = decide_with(self._tuned, as_searched(board, self._tuned.rules), singles)
            if not self._is_tuned_final and result.verdict != "solvable":
                result = self._go_on(board, result.states, result.seconds)
        if result.board is board:
            return result
        return replace(result, board=board, moves=real_moves(result.moves, board.rules))

    def decide_deals(self, numbers: Sequence[int], stop: threading.Event | None = None) -> Outcomes:
        if sys.platform == "emscripten" and not self._deals_in_kernel():
            return self.decide_boards([*map(self._dealt_in_browser, numbers)], stop)
        if self._tuned and self.rules.base == "A":
            started, tried = time.perf_counter(), self._tuned.decide_deals(numbers, stop)
            return self._finish(tried, started, lambda job: lay_out(microsoft_order(numbers[job]), self.rules), stop)
        from fcsolve.engine.orders import microsoft_orders  # NumPy is slow to import

        return self.decide_orders(microsoft_orders(numbers), stop)

    def decide_orders(self, orders: bytes, stop: threading.Event | None = None) -> Outcomes:
        """`orders` has 52 bytes for each deal: indices into the deck, in the order in which they are dealt."""
        from fcsolve.engine.orders import as_decks, orders_from_ace

        def board(job: int) -> Board:
            return lay_out([DECK[index] for index in orders[job * CARDS : (job + 1) * CARDS]], self.searched_rules)

        started, orders = time.perf_counter(), orders_from_ace(orders, self.rules.base)
        tried = self._tuned.decide_orders(orders, stop) if self._tuned else _untried(len(as_decks(orders)))
        return self._finish(tried, started, board, stop)

    def decide_boards(self, boards: Sequence[Board], stop: threading.Event | None = None) -> Outcomes:
        """Each may have a base of its own."""
        self._check(boards)
        started, boards = time.perf_counter(), list(map(from_ace, boards))
        tried = self._tuned.decide_boards(boards, stop) if self._tuned else _untried(len(boards))
        return self._finish(tried, started, boards.__getitem__, stop)

    def tidy(self) -> None:
        """Give back the memory of a large search."""
        if self._tuned:
            self._tuned.tidy()
        if "_general" in vars(self):
            self._general.searcher.tidy()

    def _deals_in_kernel(self) -> bool:
        return bool(self._tuned) and self.rules.base == "A" and GAMES[self.rules.game].layout == "rows"

    def _dealt_in_browser(self, number: int) -> Board:
        """With no NumPy, many deals take long enough to be called off."""
        from fcsolve.engine.runtime.browser import stop_if_called_off

        stop_if_called_off()
        return lay_out(microsoft_order(number), self.rules)

    def _check(self, boards: Sequence[Board]) -> None:
        distinct = {id(board.rules): board.rules for board in boards}.values()  # Hashing the rules is slow.
        if any(rules is not self.rules and searched_rules(rules) != self.searched_rules for rules in distinct):
            raise ValueError(f"each board must be one of {self.rules.title}")

    def _finish(
        self, tried: Outcomes, started: float, board: Callable[[int], Board], stop: threading.Event | None
    ) -> Outcomes:
        if self._is_tuned_final:
            return tried
        verdicts, states, starved = tried.verdicts, tried.states, []
        seconds_per_state = (time.perf_counter() - started) / (sum(states) + len(states) or 1)
        for job in [job for job, code in enumerate(verdicts) if code != SOLVABLE]:
            searched, seconds = as_searched(board(job), self.searched_rules), states[job] * seconds_per_state
            result = self._general.decide(searched, stop, states[job], seconds, lists_win=False)
            verdicts[job], states[job] = VERDICTS.index(result.verdict), result.states
            if result.limit == "memory":
                starved.append(job)
        self.tidy()
        return Outcomes(verdicts, states, starved)

    def _go_on(self, board: Board, states: int, seconds: float) -> Result:
        """The general search, after a first try that took so many positions and seconds."""
        return self._general.decide(as_searched(board, self.searched_rules), None, states, seconds)


def _untried(jobs: int) -> Outcomes:
    return Outcomes(bytearray([UNDECIDED]) * jobs, array("q", [0]) * jobs)


def _first_try(limits: Limits) -> Limits:
    states = min(_FIRST_TRY_STATES, (limits.max_states or math.inf) / _FIRST_TRY_SHARE)
    return Limits(
        max_states=max(int(states), 1),
        timeout=limits.timeout and limits.timeout / _FIRST_TRY_SHARE,
        max_memory=max(min(affordable(limits.max_memory) // _FIRST_TRY_SHARE, 2**24), 1),
    )


class Worker:
    """What a thread keeps: the signal to stop, and its latest search, since setting one up costs more than most."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        self._latest: Sweeper | None = None

    def sweeper(self, rules: Rules, limits: Limits) -> Sweeper:
        if not self._latest or (self._latest.rules, self._latest.limits) != (rules, limits):
            self.let_go()
            self._latest = Sweeper(rules, limits)
        return self._latest

    def let_go(self) -> None:
        self._latest = None
