"""Decides a board, and makes its win fit for a person to play."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias, get_args

from fcsolve.engine.decide.boards import first_win
from fcsolve.engine.runtime import loader
from fcsolve.game.arguments import BoardLike, as_board, as_limits
from fcsolve.game.autoplay import AUTO_HOME_RULES, AutoHome, fold_safe_moves
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK
from fcsolve.game.errors import IllegalMoveError, check_choice, check_kind
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import HOME
from fcsolve.game.result import Counting, Result

Length: TypeAlias = Literal["short", "fast", "shortest"]

BUDGETS = {"steps": 125_000, "cards": 160_000, "runs": 160_000}  # the positions visited for a short win
_BRIEF_BUDGET = BUDGETS["steps"] // 10


class Progress(NamedTuple):
    """After `states` positions, the best win has the length `best`, and none is shorter than `lower_bound`."""

    states: int
    best: int
    lower_bound: int


def solve(
    board: BoardLike,
    *,
    limits: Limits | None = DEFAULT_LIMITS,
    length: Length = "short",
    counting: Counting | None = None,
    auto_home: AutoHome = "safe",
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Decide `board` and, if it can be won, find a win of the given `length`.

    "fast" takes the first win found. "short" spends a small fixed budget on a shorter one.
    "shortest" goes on until it has a proof; at a limit or on Ctrl-C it returns its best win and lower bound.
    `counting` says what to make short: the "steps" that the player makes, the single "cards" moved, or the moves
    where "runs" go as one. It is "steps" unless given, but "cards" for the shortest.
    `auto_home` says which cards the player's program sends home. If no win is found under that rule,
    the result has one for "none". The win lists runs whole, except for the shortest by cards.
    `progress` is called many times a second while a win is being shortened. The limits cover all the work.
    """
    check_choice("length", length, get_args(Length))
    if counting is None:
        counting = "cards" if length == "shortest" else "steps"
    check_choice("counting", counting, get_args(Counting))
    check_kind("progress", progress, Callable | None, "a function")
    return _Request(as_limits(limits), length, counting, auto_home, BUDGETS[counting], progress).answer(as_board(board))


def solve_briefly(board: Board, limits: Limits = DEFAULT_LIMITS, auto_home: AutoHome = "safe") -> Result:
    """`solve` for the fewest steps, on a tenth of its budget."""
    return _Request(limits, "short", "steps", auto_home, _BRIEF_BUDGET).answer(board)


class _Request(NamedTuple):
    limits: Limits
    length: Length
    counting: Counting
    auto_home: AutoHome
    budget: int
    progress: Callable[[Progress], object] | None = None

    def answer(self, board: Board) -> Result:
        check_choice("auto_home", self.auto_home, AUTO_HOME_RULES)
        started = time.perf_counter()
        if self.length != "fast":
            loader.expect("shortest")
        first = first_win(board, self.limits)
        if first.verdict != "solvable":
            return replace(first, auto_home=self.auto_home)
        result = self._first(first, started) if self.length == "fast" else self._shortened(first, started)
        return replace(result, seconds=time.perf_counter() - started)

    def _first(self, first: Result, started: float) -> Result:
        try:
            return _for_players(first, "runs", self.auto_home)
        except IllegalMoveError:
            return self._replace(counting="steps", budget=_BRIEF_BUDGET)._shortened(first, started)

    def _shortened(self, first: Result, started: float) -> Result:
        from fcsolve.engine.shortest.detours import without_detours
        from fcsolve.engine.shortest.goal import Goal
        from fcsolve.engine.shortest.shortener import Shortener

        listing: Counting = "cards" if self.counting == "cards" else "runs"
        goal = Goal(self.counting, self.auto_home)
        search = Shortener(_for_players(first, listing, "safe"), goal, self.limits, started)

        def report() -> None:
            if self.progress:
                self.progress(Progress(search.states, search.length, search.lower_bound))

        if self.length == "shortest":
            search.prove(report)
        else:
            search.shorten(self.budget, report)
            listing = "runs"
        win = replace(first, moves=search.best.moves, states=search.states, limit=search.limit)
        if not search.has_win:
            return self._replace(auto_home="none")._shortened(replace(win, moves=first.moves), started)
        try:
            win = _for_players(replace(win, moves=without_detours(win.board, win.moves)), listing, self.auto_home)
        except IllegalMoveError:  # a detour kept a card from going home too soon
            win = _for_players(win, listing, self.auto_home)
        if self.length != "shortest":
            return win
        is_proved = search.lower_bound == (win.steps if self.counting == "steps" else len(win.moves))
        return replace(win, counting=self.counting, lower_bound=search.lower_bound, optimal=is_proved)


def _for_players(win: Result, listing: Counting, auto_home: AutoHome) -> Result:
    """The win as it goes in a program with that autoplay, and no longer. It can also be played in one without."""
    from fcsolve.game.runs import group_runs

    rule = "safe" if auto_home == "none" else auto_home
    line = fold_safe_moves(win.board, group_runs(win.board, win.moves) if listing == "runs" else win.moves, rule)
    moves = line.moves
    # Folding has played each move on the plain checker's table, so it only remains to see that all cards went home.
    if [move.target for move in moves].count(HOME) + sum(win.board.foundations.values()) != len(DECK):
        raise AssertionError("a win failed its replay, which is a bug in fcsolve")
    steps = len(moves if auto_home == "none" else line.turns)
    return replace(win, moves=moves, counting=listing, steps=steps, auto_home=auto_home)
