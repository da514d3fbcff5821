"""What is committed in results/open-deals."""

from fcsolve import Rules, deal, read_moves, verify
from scripts import lists
from scripts.losses.evidence import read_settled, solution_name
from tests.support.outside import ROOT, shared

RESULTS = ROOT / "results" / "open-deals"


def test_the_committed_solutions_win():
    wins = [row for row in read_settled(RESULTS / "verdicts.csv") if row.verdict == "solvable"]
    assert len(wins) == 3
    for row in wins:
        board = deal(row.deal, Rules(cells=row.cells))
        assert verify(board, read_moves(board, (RESULTS / solution_name(row.cells, row.deal)).read_text())).won


def test_every_open_deal_has_a_committed_verdict():
    decided = [(row.cells, row.deal) for row in read_settled(RESULTS / "verdicts.csv") if row.verdict != "undecided"]
    assert decided == sorted(lists.open_deals(shared("truth")))
