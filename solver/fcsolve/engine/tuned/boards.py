"""Has the tuned kernel decide one board. The compiled checker has replayed each win."""

import time

from fcsolve.engine.encoding import Singles
from fcsolve.engine.outcomes import VERDICTS
from fcsolve.engine.tuned.batch import VERDICT_OF_ENDING
from fcsolve.engine.tuned.kernel.layout import OUT_OF_MEMORY, OUT_OF_STATES, OUT_OF_TIME, WON
from fcsolve.engine.tuned.searcher import Searcher
from fcsolve.game.board import Board
from fcsolve.game.limits import LimitName
from fcsolve.game.result import Result

LIMIT_OF_ENDING: dict[int, LimitName] = {OUT_OF_STATES: "states", OUT_OF_MEMORY: "memory", OUT_OF_TIME: "time"}


def decide_with(searcher: Searcher, board: Board, singles: Singles | None = None) -> Result:
    """The positions stay in the searcher. If `singles` is given, a win is put there and not in the result."""
    started = time.perf_counter()
    ending, states = searcher.run_board(board)
    if ending == WON and singles is not None:
        singles[:] = searcher.singles()
    return Result(
        verdict=VERDICTS[VERDICT_OF_ENDING[ending]],
        board=board,
        states=states,
        moves=searcher.line(board) if ending == WON and singles is None else (),
        seconds=time.perf_counter() - started,
        limit=LIMIT_OF_ENDING.get(ending),
    )
