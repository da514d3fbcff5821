"""The positions searched on fixed deals. A refactoring keeps the numbers; a change to the search states new ones."""

import pytest

from fcsolve import deal, solve

VISITS = {
    ("freecell", "cards"): 26_253,
    ("freecell", "runs"): 25_745,
    ("bakers", "cards"): 9_156,
    ("seahaven", "runs"): 4_438,
}


@pytest.mark.parametrize(("game", "counting"), VISITS)
def test_a_proof_visits_as_many_positions_as_before(game, counting):
    board = deal(100_000_002, game)
    first = solve(board, length="fast")
    proof = solve(board, length="shortest", counting=counting)
    assert proof.states - first.states == VISITS[game, counting]
