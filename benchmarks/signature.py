"""Counts of positions on fixed deals. A refactoring keeps them; a change to the search must state the new ones."""

import sys

from fcsolve import Rules
from fcsolve.engine.decide.batch import SOLVABLE, Sweeper

DEALS = range(1, 1001)

# The deals won, and the positions searched.
EXPECTED = {
    Rules(): (1000, 39_986),
    Rules(cells=2): (788, 584_121),
    Rules(columns=6): (649, 973_076),
    Rules("bakers"): (766, 189_271),
    Rules("bakers-kings"): (326, 587_224),
    Rules("eight-off"): (998, 45_946),
    Rules("seahaven"): (901, 352_587),
}


def check() -> int:
    """Exits on a difference. Returns the total of positions."""
    differences = []
    for rules, expected in EXPECTED.items():
        verdicts, states, _ = Sweeper(rules).decide_deals(DEALS)
        found = (verdicts.count(SOLVABLE), sum(states))
        if found != expected:
            differences.append(f"{rules.title}: {found} won and searched, but benchmarks/signature.py says {expected}")
    if differences:
        sys.exit("\n".join(differences))
    return sum(positions for _, positions in EXPECTED.values())
