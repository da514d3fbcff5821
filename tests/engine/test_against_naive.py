"""The engine beside a solver that tries every single move."""

from collections import Counter
from functools import lru_cache

import pytest

from fcsolve import Board, Rules, deal, verify
from fcsolve.engine.deciding.boards import decide
from fcsolve.engine.tuned.boards import decide_with
from fcsolve.engine.tuned.kernel.layout import COMPLETE
from fcsolve.engine.tuned.tuning import UNLIMITED, plan_for
from fcsolve.game.rules import CELL_COUNTS, CLASSIC
from tests.engine.close_calls import FAMILIES, close_calls, proving_pass, with_cells
from tests.support.naive import can_be_won

VERDICTS = {True: "solvable", False: "unsolvable"}


def replayed(result):
    """Its verdict, if the plain checker agrees."""
    assert verify(result.board, result.moves).won == (result.verdict == "solvable")
    return result.verdict


def by_rules(game, empty):
    """Sorted, since setting up for new rules costs more than a search."""
    return sorted(close_calls(game, empty).items(), key=lambda case: (case[0].rules.columns, case[0].rules.cells))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_the_stored_verdicts_are_the_naive_solvers(game, empty):
    for board, won in close_calls(game, empty).items():
        assert can_be_won(board) == won, board


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_the_engine_agrees(game, empty):
    for board, won in by_rules(game, empty):
        assert replayed(decide(board)) == VERDICTS[won], board


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_the_proving_pass_agrees_alone(game, empty):
    searcher_for = lru_cache(maxsize=1)(proving_pass)
    for method in ["exact"] if game == "bakers" else ["exact", "blurred", "local"]:
        for board, won in by_rules(game, empty):
            assert replayed(decide_with(searcher_for(board.rules, method=method), board)) == VERDICTS[won], board


@pytest.mark.parametrize("method", ["pooled", "light"])
@pytest.mark.parametrize("empty", ["kings", "none"])
def test_pooled_passes_prove_most_losses_and_nothing_else(empty, method):
    searcher_for, cases = lru_cache(maxsize=1)(proving_pass), by_rules("freecell", empty)
    found = Counter((won, decide_with(searcher_for(board.rules, method=method), board).verdict) for board, won in cases)
    assert set(found) <= {(True, "undecided"), (False, "undecided"), (False, "unsolvable")}
    assert found[False, "unsolvable"] > 2 * found[False, "undecided"]


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_each_family_has_losses_and_wins_that_need_every_cell(game, empty):
    cases = close_calls(game, empty)
    lost = [board for board, won in cases.items() if not won]
    barely_won = [
        board for board in lost if board.rules.cells < 10 and cases.get(with_cells(board, board.rules.cells + 1))
    ]
    assert len(cases) / 4 < len(lost) < len(cases) * 3 / 4
    assert len(barely_won) >= len(cases) / 15


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_every_plan_ends_in_a_complete_pass_with_no_budget(game, empty):
    for cells in (0, 4, 10):
        last = plan_for(Rules(game, cells=cells, empty=empty))[-1]
        assert (last.kind, last.budget) == (COMPLETE, UNLIMITED)


def features(board, won):
    rules, exposed = board.rules, [column[-1] for column in board.columns if column]
    no_room = all(board.cells) and all(board.columns)
    lone_card = any(len(column) == 1 for column in board.columns)
    twins = len({(card[0], card[1] in "DH") for card in exposed}) < len(exposed) and rules.build == "colour"
    named = {"no room": no_room, "lone card": lone_card, "lone card, no room": lone_card and no_room, "twins": twins}
    return [(name, won) for name, holds in named.items() if holds]


def test_the_positions_cover_every_size_of_table_and_the_awkward_cases():
    cases = {board: won for family in FAMILIES for board, won in close_calls(*family).items()}
    assert len(cases) > 2_000
    for verdict in VERDICTS:
        assert {board.rules.cells for board, won in cases.items() if won == verdict} == set(CELL_COUNTS)
        assert {board.rules.columns for board, won in cases.items() if won == verdict} == set(CLASSIC["columns"])
    found = Counter(feature for case in cases.items() for feature in features(*case))
    assert len(found) == 8
    assert min(found.values()) >= 30, found


def test_the_naive_solver_knows_a_win_a_loss_and_its_limit():
    def board(cells):
        columns = ["JS QS KS", "KC", "", ""]
        return Board(columns, [], {"C": 12, "D": 13, "H": 13, "S": 10}, Rules(cells=cells, columns=4, empty="none"))

    assert can_be_won(board(2)) is True
    assert can_be_won(board(1)) is False
    assert can_be_won(deal(1), 10) is None
