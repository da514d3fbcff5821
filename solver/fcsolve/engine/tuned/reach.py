"""How far one can get on a board that cannot be won, under rules that the tuned kernel serves."""

import math
import time
from operator import attrgetter

from fcsolve.engine.core.numbering import card_set
from fcsolve.engine.outcomes import Reach
from fcsolve.engine.tuned.kernel import layout
from fcsolve.engine.tuned.searcher import Searcher
from fcsolve.engine.tuned.tuning import plan_for
from fcsolve.game.board import Board
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import Move
from fcsolve.game.replay import verify


def tuned_reach(board: Board, limits: Limits = DEFAULT_LIMITS) -> Reach:
    """By a complete pass, which loses no way to get a card home or to uncover one, by the lemma of docs/reasons.md.

    A cheat could add a false one, so the search runs again until it meets none. The limits cover all runs.
    """
    searcher = Searcher(board.rules, limits, plan_for(board.rules)[-1:])
    state, furthest = searcher.state, _after(board, ())
    state.follows_losses = True
    deadline = time.monotonic() + (limits.timeout or math.inf)
    while True:
        ending, states = searcher.run_board(board)
        furthest = max(furthest, _after(board, searcher.line(board)), key=attrgetter("cards_home"))
        if ending == layout.WON or (ending == layout.LOST and not state.cheated):
            seen = state.uncovered if ending == layout.LOST else -1
            buried = frozenset(card for column in board.columns for card in column if not seen & card_set([card]))
            return furthest._replace(buried=buried, complete=True)
        state.told_apart |= state.cheated
        state.max_states -= states
        if ending != layout.LOST or state.max_states <= 0 or time.monotonic() >= deadline:
            return furthest


def _after(board: Board, moves: tuple[Move, ...]) -> Reach:
    replay = verify(board, moves)
    if replay.outcome == "illegal":
        raise RuntimeError(f"the checker rejected the line that was found: {replay.reason}")
    return Reach(sum(replay.board.foundations.values()), moves, None, False)
