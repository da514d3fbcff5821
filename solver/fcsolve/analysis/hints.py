"""The next move of a win, chosen so that one hint after another reaches the end.

A hint has no memory, and the short win from one position need not continue the short win from the one before.
Taking the first move of each could go round in circles. No move raises `work_left`, so a circle is made
of moves that leave it as it is. Call a position steady if first moves of short wins lower it within PATIENCE.

- In a steady position the hint is that first move. It lowers the work, or is a step closer to doing so.
- In any other, the hint starts a shortest way to a winnable position with less work. The next position is
  steady, or its own shortest way is shorter.

Either way the work falls after finitely many hints, and at zero the game is won.
"""

from collections import deque
from functools import lru_cache

from fcsolve.analysis.answers import Hint
from fcsolve.analysis.choices import after, arrangement, distinct_moves, judge_moves, work_left
from fcsolve.engine.decide.boards import judge
from fcsolve.engine.solve import solve
from fcsolve.game.board import Board
from fcsolve.game.checker import Table
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import Move

PATIENCE = 8


def hint(board: Board, *, all_moves: bool = False, limits: Limits = DEFAULT_LIMITS) -> Hint:
    """Whether `board` can be won, and a move that leads there. `all_moves` adds a verdict on every legal move."""
    verdict = judge(board, limits)
    moves = judge_moves(board, verdict, Table(board).legal_moves(), limits) if all_moves else None
    move = None
    if verdict == "solvable" and not board.is_won:
        move = _next_move(board, limits)
        verdict = verdict if move else "undecided"  # a timeout may let one search end and not the next
    return Hint(board=board, verdict=verdict, move=move, moves=moves)


@lru_cache(maxsize=4 * PATIENCE)
def short_win(board: Board, limits: Limits) -> tuple[Move, ...]:
    """A short win as a person plays it, with runs whole. Empty if the search found none."""
    result = solve(board, limits=limits)
    if result.limit == "interrupt":
        raise KeyboardInterrupt
    return result.moves


def _next_move(board: Board, limits: Limits) -> Move | None:
    win = short_win(board, limits)
    if not win:
        return None
    return win[0] if _is_steady(board, limits) else _way_forward(board, limits) or win[0]


def _is_steady(board: Board, limits: Limits) -> bool:
    work = work_left(board)
    seen: set[Board] = set()
    while len(seen) < PATIENCE and board not in seen:
        seen.add(board)
        board = after(board, short_win(board, limits)[:1])
        if work_left(board) < work:
            return True
    return False


def _way_forward(board: Board, limits: Limits) -> Move | None:
    """The first move of a shortest way to a winnable position with less work. None if a limit hides them all."""
    work, seen = work_left(board), {arrangement(board)}
    queue = deque((move, after(board, [move])) for move in distinct_moves(board))
    while queue:
        first, position = queue.popleft()
        if arrangement(position) in seen:
            continue
        seen.add(arrangement(position))
        if judge(position, limits) != "solvable":
            continue
        if work_left(position) < work:
            return first
        queue.extend((first, after(position, [move])) for move in distinct_moves(position))
    return None
