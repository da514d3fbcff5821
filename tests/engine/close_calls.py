"""Seeded small positions on the edge between won and lost, with the naive solver's verdicts.

That solver is slow, so they are kept in a file, made by `python -m tests.engine.close_calls`. A slow test checks it.
"""

import gzip
import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from random import Random

from fcsolve import Board, Limits, Rules
from fcsolve.engine.tuned.boards import decide_with
from fcsolve.game.rules import CELL_COUNTS, COLUMN_COUNTS, EMPTY_RULES
from scripts.check_reductions import sweeper_by
from tests.support.naive import can_be_won
from tests.support.positions import small_position

FAMILIES = [(game, empty) for game in ("freecell", "bakers") for empty in EMPTY_RULES]

_TRIES = {"freecell": 7, "bakers": 5}  # more of FreeCell's positions are too large for the naive solver
_ENGINE_LIMIT, _NAIVE_LIMIT = 80, 400
_FILE = Path(__file__).with_suffix(".json.gz")


def proving_pass(rules, max_states=None, method="blurred"):
    return sweeper_by(method, rules, Limits(max_states=max_states, max_memory=2**23))


def with_cells(board, cells):
    rules = board.rules
    return board.with_rules(Rules(rules.game, cells=cells, columns=rules.columns, empty=rules.empty))


@cache
def close_calls(game, empty):
    """Maps boards to whether they can be won."""
    cases = json.loads(gzip.decompress(_FILE.read_bytes()))[f"{game} {empty}"]
    return {
        Board(columns, cells, home, Rules(game, cells=len(cells), columns=len(columns), empty=empty)): won
        for columns, cells, home, won in cases
    }


def _found(family):
    """The engine helps to pick the boards, but has no say in the verdicts."""
    game, empty = family
    random = Random(f"{game} {empty}")
    boards = [board for columns in COLUMN_COUNTS for board in _candidates(random, game, empty, columns)]
    verdicts = {board: can_be_won(board, _NAIVE_LIMIT) for board in boards}
    known = {board: won for board, won in verdicts.items() if won is not None}
    return [(board.columns, board.cells, dict(board.foundations), won) for board, won in known.items()]


def _candidates(random, game, empty, columns):
    """The number of cards follows the edge: up after a win, down after a loss. Each board also tries the next cell."""
    rule_sets = [Rules(game, cells=cells, columns=columns, empty=empty) for cells in CELL_COUNTS]
    searchers = [proving_pass(rules, _ENGINE_LIMIT) for rules in rule_sets]
    cards = 3 * columns
    for cells, rules in enumerate(rule_sets):
        for _ in range(_TRIES[game] * (3 if columns <= 6 else 1)):
            board = small_position(random, rules, cards)
            verdict = decide_with(searchers[cells], board).verdict
            cards = min(cards + {"solvable": 2, "unsolvable": -1, "undecided": 0}[verdict], 52)
            if verdict == "undecided":
                continue
            yield board
            other = cells + (1 if verdict == "unsolvable" else -1)
            if sum(map(bool, board.cells)) <= other < len(rule_sets):
                neighbour = with_cells(board, other)
                if decide_with(searchers[other], neighbour).verdict != verdict:
                    yield neighbour


if __name__ == "__main__":
    with ProcessPoolExecutor(len(FAMILIES)) as processes:
        found = dict(zip(map(" ".join, FAMILIES), processes.map(_found, FAMILIES), strict=True))
    _FILE.write_bytes(gzip.compress(json.dumps(found).encode(), mtime=0))
