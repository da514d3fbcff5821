"""Positions on which a broken kernel goes wrong. They were found by running each mutant on random positions.

Run as a program, it prints the first complaint about the named mutants' witnesses, or nothing.
"""

import json
import sys
from pathlib import Path

from fcsolve import Board, Rules
from fcsolve.engine.tuned.boards import decide_with
from fcsolve.engine.tuned.closed_set import ClosedSet
from fcsolve.engine.tuned.kernel.layout import Pass
from fcsolve.engine.tuned.tuning import UNLIMITED
from fcsolve.proofs.making import proof_of
from tests.engine.close_calls import proving_pass
from tests.engine.mutants import MUTANTS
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


def complaint(board, won, method):
    """What is wrong with the answer of one pass, if anything. With no weights, tuning cannot change its path."""
    searcher = proving_pass(board.rules, method=method)
    passes = searcher.state.passes[: searcher.state.pass_count]
    searcher.follow([Pass(kind=each.kind, budget=UNLIMITED, light_ranks=each.light_ranks) for each in passes])
    try:
        verdict = decide_with(searcher, board).verdict
    except (RuntimeError, IndexError) as error:
        if searcher.state.transfer_count:
            return f"its win cannot be played: {error}"
        raise
    if verdict == "unsolvable" and not won:
        return first_fault(board, proof_of(ClosedSet(searcher), board.rules))
    return (
        None
        if won and verdict == ("undecided" if method in ("pooled", "light") else "solvable")
        else f"it answers {verdict}"
    )


if __name__ == "__main__":
    complaints = (complaint(*case, MUTANTS[name].method) for name in sys.argv[1:] for case in WITNESSES[name])
    print(next(filter(None, complaints), ""))
