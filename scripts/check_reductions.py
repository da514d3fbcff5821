"""Compares each reduction of the deciding search with a search that lacks it, on many deals.

An unsound reduction may lose only one deal in a hundred thousand, which is more than the tests can try.
"""

import sys
from collections import Counter
from typing import Literal, TypeAlias

import click

from fcsolve.engine.core.numbering import CARDS
from fcsolve.engine.outcomes import SOLVABLE, UNDECIDED, UNSOLVABLE
from fcsolve.engine.tuned import tuning
from fcsolve.engine.tuned.batch import TunedSweeper
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules

Method: TypeAlias = Literal["exact", "blurred", "local", "pooled", "light"]

FIRST_DEAL = 500_000_001
LIMITS = Limits(max_states=30_000)

# The reductions to try under each set of rules, and its share of the deals.
TRIALS: dict[Rules, tuple[list[Method], float]] = {
    Rules(cells=0): (["blurred", "local"], 5),
    Rules(cells=1): (["blurred", "local"], 0.5),
    Rules(cells=3, columns=5): (["blurred", "local"], 1),
    Rules(cells=4, columns=6, empty="kings"): (["local", "pooled", "light"], 0.25),
    Rules(cells=6, columns=5, empty="none"): (["local", "pooled", "light"], 0.25),
    Rules(cells=2, empty="kings"): (["local", "pooled", "light"], 0.25),
}


def sweeper_by(method: Method, rules: Rules, limits: Limits) -> TunedSweeper:
    """With one kind of pass alone. Pooled ones, with light ranks or none, can only say "unsolvable"."""
    pooled = {"pooled": [tuning.pooled_pass(0)], "light": [*map(tuning.pooled_pass, (11, 10, 9, 8, 6, 4))]}
    plan = pooled.get(method) or tuning.plan_for(rules)[-1:]
    sweeper = TunedSweeper(rules, limits, plan)
    sweeper.state.told_apart = (1 << CARDS) - 1 if method == "exact" else 0
    sweeper.state.local_from = -1 if method == "local" else tuning.UNLIMITED
    return sweeper


@click.command(help=__doc__)
@click.option("--deals", default=200_000, show_default=True, help="About how many for each set of rules.")
def main(deals: int) -> None:
    differences = 0
    for rules, (methods, share) in TRIALS.items():
        numbers = range(FIRST_DEAL, FIRST_DEAL + round(deals * share))
        exact = sweeper_by("exact", rules, LIMITS).decide_deals(numbers).verdicts
        for method in methods:
            pairs = Counter(zip(exact, sweeper_by(method, rules, LIMITS).decide_deals(numbers).verdicts, strict=True))
            different = pairs[SOLVABLE, UNSOLVABLE] + pairs[UNSOLVABLE, SOLVABLE]
            won = pairs[SOLVABLE, SOLVABLE] + pairs[SOLVABLE, UNDECIDED]
            click.echo(
                f"{rules.title}, {method}: of {len(numbers):,} deals, {won:,} wins are kept, "
                f"{pairs[UNSOLVABLE, UNSOLVABLE]:,} losses agree, and {different} verdicts differ"
            )
            differences += different
    sys.exit(differences > 0)


if __name__ == "__main__":
    main()
