"""How far one can get on a board that cannot be won."""

from typing import NamedTuple

from fcsolve.game.board import Board
from fcsolve.game.cards import Card
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import Move


class Reach(NamedTuple):
    """`moves` gets `cards_home` cards home, those already there included. Only if `complete` can no line get more.

    No play ever uncovers a card of `buried`, which is empty unless the search was complete.
    """

    cards_home: int
    moves: tuple[Move, ...]
    buried: frozenset[Card]
    complete: bool


def reach(board: Board, limits: Limits = DEFAULT_LIMITS) -> Reach:
    buried = {card for column in board.columns for card in column}
    seen, lines, best = {board.key()}, [(board, ())], (-1, ())  # type: ignore[var-annotated]
    for now, moves in lines:
        if len(lines) > (limits.max_states or 200_000):
            return Reach(*best, frozenset(), False)
        best = max(best, (sum(now.foundations.values()), moves), key=lambda pair: pair[0])
        buried -= {column[-1] for column in now.columns if column}
        for move in now.legal_moves(distinct=True):
            if len(move.cards) == 1 and (key := (after := now.play(move)).key()) not in seen:
                seen.add(key)
                lines.append((after, (*moves, move)))  # type: ignore[arg-type]
    return Reach(*best, frozenset(buried), True)
