"""Slices of what scripts/check_published.py runs whole."""

import shutil

import pytest
from click.testing import CliRunner

from fcsolve import Rules
from fcsolve.engine.outcomes import SOLVABLE, UNSOLVABLE
from fcsolve.engine.tuned import tuning
from fcsolve.engine.tuned.batch import TunedSweeper
from scripts import check_published
from scripts.lists import fewest_cells, impossible_with_four_cells
from scripts.losses.peer import OTHER_RULES
from tests.support.outside import program, shared


@pytest.mark.parametrize("cells", range(5))
def test_the_first_deals_match_the_list_of_fewest_cells(cells):
    row = check_published.with_few_cells(shared("truth"), cells, 600)
    assert (row.deals, row.undecided, row.different) == (600, 0, 0)


@pytest.mark.parametrize("cells", range(5))
def test_the_proving_pass_alone_wins_the_deals_that_need_every_cell(cells):
    rules = Rules(cells=cells)
    deals = [number for number, fewest in fewest_cells(shared("truth")).items() if fewest == cells][:60]
    verdicts = TunedSweeper(rules, plan=tuning.plan_for(rules)[-1:]).decide_deals(deals).verdicts
    assert list(verdicts) == [SOLVABLE] * 60


def test_11982_is_the_only_lost_deal_of_the_first_32000():
    verdicts = TunedSweeper(Rules()).decide_deals(range(1, 32_001)).verdicts
    assert {number: code for number, code in enumerate(verdicts, 1) if code != SOLVABLE} == {11982: UNSOLVABLE}


def test_impossible_deals_from_the_whole_range_are_lost():
    deals = impossible_with_four_cells(shared("truth"))[::500]
    assert list(TunedSweeper(Rules()).decide_deals(deals).verdicts) == [UNSOLVABLE] * 205


def test_the_nine_hardest_deals_take_under_200000_positions_each():
    row = check_published.hardest(shared("truth"))
    assert (row.deals, row.unsolvable) == (9, 9)


def test_bakers_game_loses_234_of_1000_deals_and_wins_the_narrow_three():
    first, narrow = check_published.bakers(1_000)
    assert (first.unsolvable, first.undecided) == (234, 0)
    assert (narrow.deals, narrow.different) == (3, 0)


def test_the_proving_pass_alone_wins_the_narrow_three():
    rules = Rules("bakers")
    verdicts = TunedSweeper(rules, plan=tuning.plan_for(rules)[-1:]).decide_deals([42108, 88603, 129680]).verdicts
    assert list(verdicts) == [SOLVABLE] * 3


@pytest.mark.parametrize("rules", OTHER_RULES, ids=lambda rules: rules.title)
def test_other_rules_match_fc_solve_where_it_finishes(rules):
    row = check_published.with_peer(program("fc-solve", "freecell-solver-bin"), rules, 25, 20_000)
    assert (row.undecided, row.different) == (0, 0)
    assert row.deals >= 5


def test_the_script_fails_on_a_list_that_differs(tmp_path, monkeypatch):
    program("fc-solve", "freecell-solver-bin")
    monkeypatch.setattr(check_published, "OTHER_RULES", [Rules("seahaven")])
    monkeypatch.setattr(check_published, "hardest_nine", lambda lists: [11982])
    shutil.copyfile(shared("truth/freecell-min-cells-32000.txt"), tmp_path / "freecell-min-cells-32000.txt")

    def run(impossible):
        (tmp_path / "freecell-4cells-impossible.txt").write_text(impossible)
        return CliRunner().invoke(check_published.main, ["--lists", tmp_path, "--last", "20", "--peer-deals", "2"])

    assert run("11982\n").exit_code == 0
    wrong = run("7\n11982\n")
    assert wrong.exit_code == 1
    assert "No agreement on: FreeCell\n" in wrong.output
