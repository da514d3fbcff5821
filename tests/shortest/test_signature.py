"""The positions searched on fixed deals. A refactoring keeps the numbers; a change to the search states new ones."""

import pytest

from fcsolve import deal
from fcsolve.engine.shortest.passes import Passes

# The cost of the cheapest win; the positions visited by a narrow pass, and by a complete one.
SIGNATURES = {
    ("freecell", "cards"): (20, 2_920, 108_339),
    ("freecell", "runs"): (18, 1_725, 108_118),
    ("bakers", "cards"): (22, 2_042, 7_905),
    ("seahaven", "runs"): (15, 2_292, 3_187),
}


def signature(game, counting):
    passes = Passes(deal(100_000_002, game), counting, 2**28)
    list(passes.run(0, 200, width=100))
    narrow, ceiling = passes.visited, sum(move.target != "home" for move in passes.win())
    list(passes.run(0, ceiling))
    return sum(move.target != "home" for move in passes.win()), narrow, passes.visited - narrow


@pytest.mark.parametrize("case", SIGNATURES, ids=" ".join)
def test_the_passes_visit_as_many_positions_as_before(case):
    assert signature(*case) == SIGNATURES[case]
