"""The moves that a position offers, and the verdict on each."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from fcsolve.engine.decide.boards import judge
from fcsolve.game.board import Board
from fcsolve.game.checker import Table
from fcsolve.game.limits import Limits
from fcsolve.game.moves import Move
from fcsolve.game.result import Verdict


def after(board: Board, moves: Iterable[Move]) -> Board:
    table = Table(board)
    for move in moves:
        table.play(move)
    return table.board()


def work_left(board: Board) -> int:
    """Cards not yet home, plus cards that lie on one they could not be built on. No move raises it."""
    out_of_sequence = sum(
        not board.rules.builds_on(card, under) for column in board.columns for under, card in pairwise(column)
    )
    return 52 - sum(board.foundations.values()) + out_of_sequence


def arrangement(board: Board) -> frozenset[object]:
    """Equal for boards that differ only in the order of their columns and of their cells."""
    return frozenset(filter(None, (*board.columns, *board.cells)))


def distinct_moves(board: Board) -> Iterator[Move]:
    """The legal moves that change something, each to the first free cell or empty column if it needs one."""
    table = Table(board)
    cells, columns = table.free_cells(), table.empty_columns()
    for move in table.legal_moves():
        is_whole_pile = len(move.cards) == len(table.piles[move.source])
        alike = cells if move.source in table.cells else columns
        if move.target not in (*cells[1:], *columns[1:]) and not (is_whole_pile and move.target in alike):
            yield move


def judge_moves(board: Board, verdict: Verdict, moves: Iterable[Move], limits: Limits) -> dict[Move, Verdict]:
    """The verdict after each move from `board`, whose own is `verdict`."""
    if verdict == "unsolvable":
        return dict.fromkeys(moves, verdict)
    known: dict[object, Verdict] = {arrangement(board): verdict}
    verdicts: dict[Move, Verdict] = {}
    for move in moves:
        successor = after(board, [move])
        key = arrangement(successor)
        if key not in known:
            known[key] = judge(successor, limits)
        verdicts[move] = known[key]
    return verdicts
