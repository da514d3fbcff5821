"""Decides one board exactly. The wins are real but make no effort to be short."""

import threading
import time

from fcsolve.engine.decide.kernel import layout
from fcsolve.engine.decide.searcher import Searcher
from fcsolve.engine.decide.translation import board_bytes, read_moves
from fcsolve.game.board import Board
from fcsolve.game.checker import verify
from fcsolve.game.limits import DEFAULT_LIMITS, LimitName, Limits
from fcsolve.game.result import Result, Verdict
from fcsolve.game.rules import Rules

_VERDICTS: dict[int, Verdict] = {layout.LOST: "unsolvable", layout.WON: "solvable"}
_LIMITS: dict[int, LimitName] = {
    layout.OUT_OF_STATES: "states",
    layout.OUT_OF_MEMORY: "memory",
    layout.OUT_OF_TIME: "time",
}


class _LastSearcher(threading.local):
    """Callers tend to ask about many boards of one game, and setting up costs more than most searches."""

    settings: tuple[Rules, Limits] | None = None
    searcher: Searcher

    def get(self, rules: Rules, limits: Limits) -> Searcher:
        if self.settings != (rules, limits):
            vars(self).clear()
            self.searcher = Searcher(rules, limits)
            self.settings = rules, limits
        return self.searcher


_last = _LastSearcher()


def decide(board: Board, limits: Limits = DEFAULT_LIMITS) -> Result:
    """The verdict, with a win in single moves that the plain checker has replayed."""
    return _replayed(first_win(board, limits))


def first_win(board: Board, limits: Limits = DEFAULT_LIMITS) -> Result:
    """For a caller that changes the win before it replays it. Only the compiled checker has."""
    searcher = _last.get(board.rules, limits)
    result = _result(searcher, board)
    searcher.tidy()
    return result


def judge(board: Board, limits: Limits = DEFAULT_LIMITS) -> Verdict:
    """The verdict alone. A win is replayed by the compiled checker."""
    searcher = _last.get(board.rules, limits)
    ending, _ = _search(searcher, board)
    searcher.tidy()
    return _VERDICTS.get(ending, "undecided")


def decide_with(searcher: Searcher, board: Board) -> Result:
    return _replayed(_result(searcher, board))


def _replayed(result: Result) -> Result:
    if result.verdict == "solvable" and not (replay := verify(result.board, result.moves)).won:
        raise RuntimeError(f"the checker rejected the win that was found: {replay.reason or replay.outcome}")
    return result


def _result(searcher: Searcher, board: Board) -> Result:
    started = time.perf_counter()
    ending, states = _search(searcher, board)
    return Result(
        verdict=_VERDICTS.get(ending, "undecided"),
        board=board,
        states=states,
        moves=read_moves(board, searcher.transfers()) if ending == layout.WON else (),
        seconds=time.perf_counter() - started,
        limit=_LIMITS.get(ending),
    )


def _search(searcher: Searcher, board: Board) -> tuple[int, int]:
    searcher.state.cards = bytearray(board_bytes(board))
    endings, efforts = searcher.run(layout.BOARDS, 1)
    return endings[0], efforts[0]
