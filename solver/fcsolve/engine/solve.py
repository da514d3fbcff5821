"""Decides a board, and makes its win fit for a person to play."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias, get_args

from fcsolve.engine.decide.boards import decide
from fcsolve.game.autoplay import AUTO_HOME_RULES, AutoHome, fold_safe_moves, with_autoplay
from fcsolve.game.board import Board
from fcsolve.game.checker import verify
from fcsolve.game.errors import check_choice
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import Move
from fcsolve.game.result import Counting, Result

Length: TypeAlias = Literal["short", "fast", "shortest"]


class Progress(NamedTuple):
    """After `states` positions, the best win has `best` moves, and none has fewer than `lower_bound`."""

    states: int
    best: int
    lower_bound: int


def solve(
    board: Board,
    *,
    limits: Limits = DEFAULT_LIMITS,
    length: Length = "short",
    counting: Counting | None = None,
    auto_home: AutoHome = "safe",
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Decide `board` and, if it can be won, find a win of the given `length`.

    "fast" takes the first win found. "short" spends a small fixed budget on a shorter one.
    "shortest" goes on until it has a proof; at a limit or on Ctrl-C it returns its best win and lower bound.
    `counting` says what to make short: the number of single "cards" moved, or of moves where "runs" go as one.
    The win lists runs whole, except for the shortest by cards. Safe cards go home as soon as they can.
    `progress` is called many times a second while a win is being shortened. The limits cover all the work.
    """
    check_choice("length", length, get_args(Length))
    if counting is None:
        counting = "cards" if length == "shortest" else "steps"
    check_choice("counting", counting, get_args(Counting))
    check_choice("auto_home", auto_home, AUTO_HOME_RULES)
    counting = "runs" if counting == "steps" and length == "shortest" else counting
    started = time.perf_counter()
    result = decide(board, limits)
    if result.verdict != "solvable":
        return result
    if length == "fast":
        result = replace(result, moves=_for_players(board, result.moves, "runs"), counting="runs")
    else:
        result = _shortened(
            result, limits, length, "cards" if counting == "steps" else counting, progress or (lambda _: None), started
        )
    if not verify(board, result.moves).won:
        raise AssertionError("a win failed its replay, which is a bug in fcsolve")
    auto_home = "safe" if auto_home == "safe" else "none"
    steps = len(fold_safe_moves(board, result.moves).turns if auto_home == "safe" else result.moves)
    return replace(result, steps=steps, auto_home=auto_home, seconds=time.perf_counter() - started)


def _shortened(
    first: Result,
    limits: Limits,
    length: Length,
    counting: Counting,
    progress: Callable[[Progress], object],
    started: float,
) -> Result:
    from fcsolve.engine.shortest.detours import without_detours
    from fcsolve.engine.shortest.shortener import Shortener

    board = first.board
    search = Shortener(board, _for_players(board, first.moves, counting), counting, limits, first.states, started)

    def report() -> None:
        progress(Progress(search.states, len(search.moves), search.lower_bound))

    if length == "short":
        search.shorten(report)
        counting = "runs"
    else:
        search.prove(report)
    moves = _for_players(board, without_detours(board, search.moves), counting)
    result = replace(first, moves=moves, states=search.states, counting=counting, limit=search.limit)
    if length == "short":
        return result
    return replace(result, lower_bound=search.lower_bound, optimal=len(moves) == search.lower_bound)


def _for_players(board: Board, moves: tuple[Move, ...], counting: Counting) -> tuple[Move, ...]:
    """A win that can be played with autoplay and without, and is no longer."""
    from fcsolve.game.runs import group_runs

    moves = with_autoplay(board, moves)
    return with_autoplay(board, group_runs(board, moves)) if counting == "runs" else moves


def solve_briefly(board: Board, limits: Limits = DEFAULT_LIMITS, auto_home: AutoHome = "safe") -> Result:
    """`solve` for the fewest steps, on a tenth of its budget."""
    return solve(board, limits=limits, auto_home=auto_home)
