import gzip
import json
import random

import pytest

pytest.importorskip("matplotlib")

from click.testing import CliRunner

from fcsolve import Rules, check_proof, deal, verdict
from scripts import impossible_deals
from scripts.losses.evidence import read_settled
from scripts.open_deals import __main__ as open_deals
from scripts.open_deals import checks
from scripts.open_deals.deciding import OPEN_LISTS, Decided


def run(script, folder, *more):
    return CliRunner().invoke(script.main, ["--lists", folder, "--out", folder / "out", *more], catch_exceptions=False)


@pytest.fixture
def small_lists(tmp_path):
    """With no cells 164 and 892 can be won. With three, 169 and 178 cannot."""
    for source, deals in zip(OPEN_LISTS, ("1 2 164 892", "1 2 169 178"), strict=True):
        (tmp_path / source.file).write_text(deals)
    (tmp_path / "undecided.tsv").write_text("cells\tdeal\tsource\n0\t2\tx\n0\t1\tx\n1\t3\tx\n")
    (tmp_path / "freecell-0cells-decided-since.tsv").write_text("deal\tverdict\n1\tunsolvable\n164\tsolvable\n")
    return tmp_path


def run_open_deals(folder, *more):
    return run(open_deals, folder, "--work", folder / "work", *more)


def test_open_deals_are_decided_counted_and_proved(small_lists):
    out = small_lists / "out"
    assert run_open_deals(small_lists).exit_code == 0
    assert gzip.decompress((out / "winnable-0-cells.txt.gz").read_bytes()) == b"164\n892\n"
    assert "| 0 | 18,752,915 | 8,571,181,676 | 0 |" in (out / "README.md").read_text()
    proved = [(row.cells, row.deal) for row in read_settled(out / "proofs.csv") if row.verdict == "unsolvable"]
    assert proved == [(0, 1), (0, 2), (1, 3), (3, 169), (3, 178)]


def test_only_the_proofs_that_are_missing_are_made_again(small_lists, monkeypatch):
    kept = small_lists / "proofs"
    run_open_deals(small_lists, "--proofs", kept)
    (kept / "loss-3-1-cells.gz").unlink()
    made, settle = [], checks.settle
    monkeypatch.setattr(checks, "settle", lambda *arguments: made.append(arguments[:2]) or settle(*arguments))
    run_open_deals(small_lists, "--proofs", kept)
    assert made == [(1, 3)]
    assert check_proof(deal(3, Rules(cells=1)), kept / "loss-3-1-cells.gz").valid


def test_open_deals_fails_on_a_verdict_that_differs_from_a_later_one(small_lists):
    (small_lists / "freecell-0cells-decided-since.tsv").write_text("deal\tverdict\n164\tunsolvable\n")
    result = run_open_deals(small_lists)
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (1, "Error: these deals failed a check: [164]")


def test_a_false_loss_fails_both_the_proofs_and_the_second_search(tmp_path):
    false = Decided(OPEN_LISTS[0], {1: "unsolvable", 164: "unsolvable"}, {1: 1, 164: 2})
    prover = checks.Prover(tmp_path / "proofs.csv", None)
    assert checks.of_proofs("", prover.prove_sample(false)).failed == [164]
    assert checks.search_disguised(false).failed == [164]


def test_a_disguised_board_has_other_suits_and_the_same_verdict():
    chance = random.Random(1)
    for number in range(1, 41):
        board = deal(number, Rules(cells=1))
        other = checks.disguised(board, chance)
        assert set(other.columns) != set(board.columns)
        assert verdict(other) == verdict(board)


@pytest.mark.parametrize(("listed", "not_confirmed"), [("11982\n146692\n", []), ("1\n11982\n", [1])])
def test_impossible_deals_fails_on_a_deal_that_can_be_won(tmp_path, listed, not_confirmed):
    (tmp_path / "freecell-4cells-impossible.txt").write_text(listed)
    (tmp_path / "freecell-4cells-hardest-nine.tsv").write_text("deal\tstates\n11982\tNA\n")
    assert run(impossible_deals, tmp_path).exit_code == len(not_confirmed)
    assert json.loads((tmp_path / "out" / "summary.json").read_text())["not_confirmed"] == not_confirmed
