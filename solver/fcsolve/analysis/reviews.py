"""Finds the move that lost a game."""

import warnings
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

from fcsolve.analysis.answers import Outcome, Review
from fcsolve.analysis.choices import after, distinct_moves, judge_moves
from fcsolve.analysis.hints import short_win
from fcsolve.engine.decide.boards import judge
from fcsolve.formats.notation import interpret
from fcsolve.game.autoplay import Line, Turn
from fcsolve.game.board import Board
from fcsolve.game.checker import verify
from fcsolve.game.errors import IllegalMoveError
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import Move
from fcsolve.game.result import Verdict


class Turning(NamedTuple):
    """The last position proved winnable and the first proved lost, if any were, as counts of moves."""

    winnable_after: int | None
    lost_after: int | None


def review(board: Board, moves: Iterable[Move] | str, *, limits: Limits = DEFAULT_LIMITS) -> Review:
    """Review a game played from `board`: its moves, or their text in any notation.

    An illegal move raises IllegalMoveError.
    """
    if isinstance(moves, str):
        return review_line(
            board, read_game(board, moves, warn=lambda doubt: warnings.warn(doubt, stacklevel=4)), limits
        )
    played = tuple(moves)
    replay = verify(board, played)
    if replay.outcome == "illegal":
        raise IllegalMoveError(f"move {replay.played + 1} ({played[replay.played]}) is illegal: {replay.reason}")
    return review_line(board, Line((), tuple(map(Turn, played))), limits)


def read_game(board: Board, text: str, *, warn: Callable[[str], None], autoplay: bool | None = None) -> Line:
    reading = interpret(board, text, autoplay=autoplay)
    if reading.outcome == "illegal":
        raise IllegalMoveError(reading.complaint)
    if reading.doubt:
        warn(reading.doubt)
    return reading.line


def review_line(board: Board, line: Line, limits: Limits) -> Review:
    moves, length = line.moves, len(line.turns)
    starts = list(accumulate((1 + len(turn.automatic) for turn in line.turns), initial=len(line.opening)))

    def position(played: int) -> Board:
        return after(board, moves[: starts[played]])

    is_won = position(length).is_won
    turning = Turning(length, None) if is_won else find_turning(length, lambda played: judge(position(played), limits))
    outcome = "won" if is_won else _outcome(turning, length)
    last = None if turning.winnable_after is None else position(turning.winnable_after)
    return Review(
        board=board,
        moves=moves,
        written=tuple(starts[:-1]),
        outcome=outcome,
        verdict=_last_verdict(turning, length),
        winnable_after=turning.winnable_after,
        lost_after=turning.lost_after,
        last_winnable=last,
        win=short_win(last, limits, "safe").moves if last and not is_won else (),
        alternatives=_alternatives(last, limits) if last and outcome == "lost" else {},
    )


def find_turning(length: int, verdict_after: Callable[[int], Verdict]) -> Turning:
    """Bisect a game: all before a winnable position are winnable, and all after a lost one are lost.

    An undecided position says nothing about the others, so its neighbours are tried instead.
    """
    winnable = lost = None
    untried = list(range(length + 1))
    while untried:
        played = untried.pop(-1 if untried[-1] == length else len(untried) // 2)
        verdict = verdict_after(played)
        if verdict == "solvable":
            winnable, untried = played, [other for other in untried if other > played]
        elif verdict == "unsolvable":
            lost, untried = played, [other for other in untried if other < played]
    return Turning(winnable, lost)


def _outcome(turning: Turning, length: int) -> Outcome:
    if turning.winnable_after == length:
        return "winnable"
    if turning.lost_after == 0:
        return "lost-from-start"
    if turning.winnable_after is not None and turning.lost_after == turning.winnable_after + 1:
        return "lost"
    return "undecided"


def _last_verdict(turning: Turning, length: int) -> Verdict:
    if turning.lost_after is not None:
        return "unsolvable"
    return "solvable" if turning.winnable_after == length else "undecided"


def _alternatives(board: Board, limits: Limits) -> dict[Move, Verdict]:
    return judge_moves(board, "solvable", distinct_moves(board), limits)
