"""Every kernel gives the same answers with its bounds checked, and as plain Python."""

import sys

import pytest

from tests.support.command import process

PROGRAM = """
from fcsolve import *
from fcsolve.engine.tuned.batch import TunedSweeper
from fcsolve.engine.playout.games import play_games

def show(result):
    print(result.verdict, result.limit, result.states, result.lower_bound, result.moves)
"""

# The extremes of room, and limits that fill every buffer.
EVERY_CORNER = """
sizes = [(0, 13), (10, 4), (10, 13), (2, 8)]
for game in ("freecell", "bakers"):
    for rules in [Rules(game, cells=c, columns=n, empty=e) for c, n in sizes for e in ("any", "kings", "none")]:
        print(TunedSweeper(rules, Limits(max_states=5000)).decide_deals(range(1, 12)))
        print(play_games(deal(1, rules), 20))
        for counting in ("cards", "runs", "steps"):
            show(solve(deal(2, rules), counting=counting, limits=Limits(max_states=5000)))
for memory in (2**16, 100_000, 2**20, 2**22):
    print(TunedSweeper(Rules(cells=2), Limits(max_memory=memory)).decide_deals([*range(1, 40), 384243]))
    show(solve(deal(1), length="shortest", limits=Limits(max_memory=memory)))
for rule in ("safe", "raymond", "all", "none"):
    show(solve(deal(3), auto_home=rule, limits=Limits(max_states=20_000)))
print(analyse(deal(3, Rules(cells=1))))
"""

# Plain Python is some thousand times slower.
A_LITTLE = """
for rules in (Rules(), Rules("bakers"), Rules(cells=0)):
    print(TunedSweeper(rules, Limits(max_states=5000)).decide_deals(range(1, 3)))
print(play_games(deal(1), 1))
ending = Board([["JS", "KS", "QH"], ["JH", "QS", "KH"], [], []], [], dict(C=13, D=13, H=10, S=10), Rules(columns=4))
for counting in ("cards", "runs", "steps"):
    show(solve(ending, length="shortest", counting=counting))
show(solve(ending))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "work"),
    [("NUMBA_BOUNDSCHECK", EVERY_CORNER), ("NUMBA_DISABLE_JIT", A_LITTLE)],
    ids=["checked", "plain"],
)
def test_another_build_changes_no_answer(setting, work):
    command = [sys.executable, "-c", PROGRAM + work]
    other = process(command, **{setting: "1"})
    assert (other.status, other.err) == (0, "")
    assert other == process(command)
