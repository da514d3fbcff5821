"""Tunes the weights of one pass of the deciding search, and writes them to its column of weights.tsv.

    python -m scripts.tune colour/1 --generations 300 --seed 1

It starts from the weights in the file. The cost is counted, not timed, so a seed always gives the same result.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click
import cma
import numpy as np

from fcsolve.engine.decide import tuning
from fcsolve.engine.decide.batch import SOLVABLE, Sweeper
from fcsolve.engine.decide.tuning import Plan, Weights
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules

TRAINING_DEALS = range(1_000_000_000, 2_000_000_000)  # apart from those of every benchmark

# What the parts of the search cost, in microseconds, by a profile.
PER_POSITION, PER_STEP_TAKEN, PER_STEP_QUEUED = 0.13, 0.08, 0.01
PER_POSITION_AFTER_FAILURE = 0.35  # a deal that outlasts the budget is charged this for each position of it again

LARGE_WEIGHTS = ("room_", "margin", "cutoff", "dealt", "blocks", "cheat_toll", "alone_step", "same_")
SMALL_WEIGHTS = ("step_toll", "card_out", "rank_gap", "buries_low", "own_rank", "free_build", "covers_low")


class Family(NamedTuple):
    games: list[Rules]
    patience: int  # how many positions its complete pass is given in training


FAMILIES = {
    "colour": Family([Rules()], 3000),
    "tight": Family([Rules(cells=2)], 2500),
    "suit": Family([Rules("bakers")], 500),
    "kings": Family([Rules("seahaven"), Rules("bakers-kings")], 1000),
}


class Trial:
    """Measures weights on deals of one game that can be won, but that the earlier passes do not win."""

    def __init__(self, rules: Rules, earlier: Plan, budget: int, deals: Sequence[int]) -> None:
        if earlier:
            missed = Sweeper(rules, Limits(max_states=sum(weights["budget"] for weights in earlier)))
            deals = [d for d, v in zip(deals, missed.decide_deals(deals).verdicts, strict=True) if v != SOLVABLE]
        verdicts = Sweeper(rules, Limits(max_states=10 * budget + 10_000)).decide_deals(deals).verdicts
        self.deals = [deal for deal, verdict in zip(deals, verdicts, strict=True) if verdict == SOLVABLE]
        self._budget = budget
        self._sweeper = Sweeper(rules, Limits(max_states=budget))
        self._complete = tuning.plan_for(rules)[-1]

    def cost(self, weights: Weights, deals: Sequence[int]) -> float:
        """Microseconds a deal."""
        searcher = self._sweeper.searcher
        searcher.follow([weights, self._complete] if "budget" in weights else [weights])
        searcher.state.steps_taken = searcher.state.steps_queued = 0
        verdicts, states, _ = self._sweeper.decide_deals(deals)
        failures = len(deals) - verdicts.count(SOLVABLE)
        return (
            PER_POSITION * sum(states)
            + PER_STEP_TAKEN * searcher.state.steps_taken
            + PER_STEP_QUEUED * searcher.state.steps_queued
            + PER_POSITION_AFTER_FAILURE * self._budget * failures
        ) / len(deals)


def optimise(start: Weights, trials: list[Trial], generations: int, batch: int, seed: int) -> Weights:
    """CMA-ES, with every candidate of a generation measured on the same fresh batch of deals."""
    names = [name for name in start if name != "budget"]
    units = np.array([3 if n.startswith(LARGE_WEIGHTS) else 0.4 if n.startswith(SMALL_WEIGHTS) else 1 for n in names])

    def weights_at(point: np.ndarray) -> Weights:
        return {**start, **{name: round(value) for name, value in zip(names, point * units, strict=True)}}

    chance = random.Random(seed)
    average = np.array([start[name] for name in names]) / units
    options = {"popsize": 64, "CMA_diagonal": True, "minstd": 0.6, "seed": seed, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(average, 3, options)
    for _ in range(generations):
        trial = chance.choice(trials)
        deals = chance.sample(trial.deals, min(batch, len(trial.deals)))
        points = strategy.ask()
        strategy.tell(points, [trial.cost(weights_at(point), deals) for point in points])
        average += (strategy.mean - average) / 10  # the mean itself jumps with each batch
    return weights_at(average)


def write_weights(passes: dict[str, Weights]) -> None:
    names = dict.fromkeys(name for weights in passes.values() for name in weights)
    rows = [[name, *(str(weights.get(name, tuning.UNUSED)) for weights in passes.values())] for name in names]
    Path(tuning.WEIGHTS_FILE).write_text("".join("\t".join(row) + "\n" for row in [["weight", *passes], *rows]))


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(tuning.read_weights())))
@click.option("--generations", default=200, show_default=True)
@click.option("--batch", default=100, show_default=True, help="Deals for each candidate.")
@click.option("--deals", default=20_000, show_default=True, help="Deals to draw the batches from.")
@click.option("--seed", default=1, type=click.IntRange(1), show_default=True)
def main(name: str, generations: int, batch: int, deals: int, seed: int) -> None:
    family_name, _, number = name.partition("/")
    family = FAMILIES[family_name]
    *earlier, start = tuning.plan_for(family.games[0])[: int(number)]
    drawn = random.Random(seed).sample(TRAINING_DEALS, deals)
    trials = [Trial(rules, earlier, start.get("budget", family.patience), drawn) for rules in family.games]
    tuned = optimise(start, trials, generations, batch, seed)
    before, after = (sum(trial.cost(weights, trial.deals) for trial in trials) for weights in (start, tuned))
    click.echo(f"{name}: the cost went from {before:.2f} to {after:.2f} on {len(trials[0].deals):,} deals")
    if after < before:
        write_weights({**tuning.read_weights(), name: tuned})


if __name__ == "__main__":
    main()
