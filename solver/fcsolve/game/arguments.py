"""What callers hand to public functions: taken if its meaning is plain, and refused with the cause if not."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex, TypeAlias

from fcsolve.game.board import Board
from fcsolve.game.errors import IllegalMoveError, InputError, shown
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import Move

BoardLike: TypeAlias = Board | int | str
MovesLike: TypeAlias = Iterable[Move | str] | Move | str

_LONGEST_DEAL_NUMBER = 40  # in characters; a board's text is longer


def as_board(board: BoardLike) -> Board:
    """A number stands for that deal of FreeCell, and text for the deal or the board that it spells."""
    if isinstance(board, Board):
        return board
    from fcsolve.game.deals import deal

    if isinstance(board, str) and not (len(board) <= _LONGEST_DEAL_NUMBER and board.strip()[-1:].isdecimal()):
        from fcsolve.formats.reader import read_board

        return read_board(board)
    if isinstance(board, str | SupportsIndex):
        return deal(board)
    raise InputError(f"a board is a Board, a deal number or a board's text, not {shown(board)}")


def as_limits(limits: Limits | None) -> Limits:
    if limits is not None and not isinstance(limits, Limits):
        raise InputError(f"limits are given as in Limits(timeout=5), not as {shown(limits)}")
    return limits or DEFAULT_LIMITS


def as_moves(board: Board, moves: MovesLike) -> tuple[Move, ...] | str:
    """The moves of a game from `board`; or their text, if they are all written, to be read as a whole."""
    if isinstance(moves, str):
        return moves if moves.strip() else ()
    if isinstance(moves, Move):
        return (moves,)
    if not isinstance(moves, Iterable) or isinstance(moves, bytes | Mapping):
        raise InputError(f"moves are a list of Moves, or text such as '3a 4h', not {shown(moves)}")
    listed = tuple(moves)
    if all(isinstance(move, Move) for move in listed):
        return listed  # type: ignore[return-value]
    if all(isinstance(move, str) for move in listed):
        return as_moves(board, "\n".join(map(str, listed)))
    read: list[Move] = []
    for move in listed:
        read.append(as_move(board, move))
        if board.objection(read[-1]):
            break
        board = board.play(read[-1])
    return tuple(read)


def as_move(board: Board, move: Move | str) -> Move:
    """Text is read as one move from `board`, with no autoplay."""
    if isinstance(move, Move):
        return move
    if isinstance(move, tuple | list) and len(move) == len(Move._fields):
        return Move(*move)
    if not isinstance(move, str):
        raise InputError(f"a move is a Move, or text such as '3a', not {shown(move)}")
    from fcsolve.formats.notation import interpret

    reading = interpret(board, move, autoplay=False)
    if reading.outcome == "illegal" and not reading.line.moves:
        raise IllegalMoveError(reading.reason)
    if reading.outcome == "illegal" or len(reading.line.moves) != 1:
        raise InputError(f"{shown(move)} is not one move; verify() plays a list")
    return reading.line.moves[0]
