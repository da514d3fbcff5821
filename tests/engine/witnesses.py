"""Positions on which a broken kernel goes wrong. They were found by running each mutant on random positions.

Run as a program, it prints the first complaint about the named mutants' witnesses, or nothing.
"""

import json
import sys
from pathlib import Path

from fcsolve import Board, Rules
from fcsolve.engine.decide import tuning
from fcsolve.engine.decide.boards import decide_with
from fcsolve.proofs.making import closed_set
from tests.engine.close_calls import proving_pass
from tests.proofs.closure import first_fault


def _board(case):
    game, cells, empty = case["rules"]
    home = dict(zip("CDHS", map(int, case["home"].split()), strict=True))
    return Board(
        case["columns"], case["cells"], home, Rules(game, cells=cells, columns=len(case["columns"]), empty=empty)
    )


WITNESSES = {
    name: [(_board(case), case["won"]) for case in cases]
    for name, cases in json.loads(Path(__file__).with_suffix(".json").read_text()).items()
}


def complaint(board, won):
    """What is wrong with the proving pass's answer, if anything. With no weights, tuning cannot change its path."""
    searcher = proving_pass(board.rules)
    searcher.follow([dict.fromkeys(tuning.plan_for(board.rules)[-1], 0)])
    try:
        verdict = decide_with(searcher, board).verdict
    except (RuntimeError, IndexError) as error:
        if searcher.state.transfer_count:
            return f"its win cannot be played: {error}"
        raise
    if verdict != ("solvable" if won else "unsolvable"):
        return f"it answers {verdict}"
    return None if won else first_fault(board, closed_set(searcher.state, board.rules))


if __name__ == "__main__":
    complaints = (complaint(*case) for name in sys.argv[1:] for case in WITNESSES[name])
    print(next(filter(None, complaints), ""))
