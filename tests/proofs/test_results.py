"""What is committed in results/open-deals."""

import gzip
import random

import pytest

from fcsolve import Rules, deal, verdicts
from scripts import lists
from scripts.open_deals.deciding import OPEN_LISTS
from scripts.open_deals.page import winnable_name
from tests.support.outside import ROOT, shared

RESULTS = ROOT / "results" / "open-deals"


def winnable(cells):
    return set(map(int, gzip.decompress((RESULTS / winnable_name(cells)).read_bytes()).split()))


@pytest.mark.parametrize("source", OPEN_LISTS, ids=lambda source: source.file)
def test_a_sample_of_each_list_has_the_committed_verdicts(source):
    listed, won = lists.numbers(shared("truth") / source.file), winnable(source.cells)
    assert won < set(listed)
    sample = random.Random(3).sample(listed, 60)
    found = verdicts(deal(number, Rules(cells=source.cells)) for number in sample)
    assert found == ["solvable" if number in won else "unsolvable" for number in sample]


def test_the_committed_verdicts_are_those_that_fish_found_later():
    later = lists.decided_since(shared("truth"))
    assert winnable(0) & later.keys() == {number for number, verdict in later.items() if verdict == "solvable"}


@pytest.mark.parametrize("page", [ROOT / "README.md", RESULTS / "README.md"], ids=["README", "results"])
def test_the_totals_are_those_of_the_files(page):
    published_wins = {0: 18_577_014, 3: 8_589_934_591 - 55_946_300 - 78_323}
    for cells, wins in published_wins.items():
        assert f"{wins + len(winnable(cells)):,}" in page.read_text("utf-8")
