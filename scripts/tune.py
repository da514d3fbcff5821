"""Tunes the weights of one pass of the deciding search, and writes them to its column of weights.tsv.

    python -m scripts.tune freecell/rough --generations 300 --seed 1

It starts from the weights in the file. The cost is counted, not timed, so a seed always gives the same result.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import click
import cma
import numpy as np

from fcsolve.engine.outcomes import SOLVABLE, UNDECIDED
from fcsolve.engine.tuned import tuning
from fcsolve.engine.tuned.batch import TunedSweeper
from fcsolve.engine.tuned.tuning import Weights
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules

TRAINING_DEALS = range(1_000_000_000, 2_000_000_000)  # apart from those of every benchmark

# What the parts of the search cost, in microseconds, by a profile.
PER_POSITION_SCORED, PER_LEAP_TAKEN, PER_LEAP_QUEUED = 0.12, 0.08, 0.015

LARGE_WEIGHTS = ("room_", "new_room", "margin", "cutoff", "dealt", "blocks", "cheat", "alone", "same_", "on_", "again")
SMALL_WEIGHTS = ("card_out", "new_card_out", "rank_gap", "buries_low", "own_rank", "free_build", "covers_low")

TRAINING_RULES = {
    "freecell": [Rules()],
    "three-cells": [Rules(cells=3)],
    "two-cells": [Rules(cells=2), Rules(columns=6)],
    "one-cell": [Rules(cells=1)],
    "wide": [Rules(cells=2, columns=10, empty="none"), Rules(cells=0, columns=13, empty="kings")],
    "bakers": [Rules("bakers")],
    "bakers-kings": [Rules("bakers-kings")],
    "seahaven": [Rules("seahaven")],
    "eight-off": [Rules("eight-off")],
}


class Trial:
    """Measures weights on the deals of one game that the earlier passes do not win, but that can be won."""

    def __init__(self, rules: Rules, name: str, patience: int, deals: Sequence[int]) -> None:
        passes = {title: weights for title, weights in tuning.read_weights().items() if tuning.is_for(title, rules)}
        earlier = tuning.plan_for(rules)[: list(passes).index(name)]
        self._name, self._patience = name, patience if name.endswith("complete") else passes[name]["lazy"]
        self._sweeper = TunedSweeper(rules, Limits(max_states=self._patience))
        if earlier:
            verdicts = TunedSweeper(rules, plan=earlier).decide_deals(deals).verdicts
            deals = [deal for deal, verdict in zip(deals, verdicts, strict=True) if verdict != SOLVABLE]
        verdicts = TunedSweeper(rules, Limits(max_states=4 * patience)).decide_deals(deals).verdicts
        self.deals = [deal for deal, verdict in zip(deals, verdicts, strict=True) if verdict == SOLVABLE]

    def cost(self, weights: Weights, deals: Sequence[int], penalty: float) -> float:
        """Microseconds a deal, with `penalty` more for each position of the patience where a deal outlasts it."""
        sweeper = self._sweeper
        sweeper.follow([tuning.make_pass(self._name, weights)])
        sweeper.state.scored = sweeper.state.leaps_taken = sweeper.state.leaps_queued = 0
        failures = sweeper.decide_deals(deals).verdicts.count(UNDECIDED)
        return (
            PER_POSITION_SCORED * sweeper.state.scored
            + PER_LEAP_TAKEN * sweeper.state.leaps_taken
            + PER_LEAP_QUEUED * sweeper.state.leaps_queued
            + penalty * self._patience * failures
        ) / len(deals)


def optimise(start: Weights, trials: list[Trial], generations: int, batch: int, penalty: float, seed: int) -> Weights:
    """CMA-ES, with every candidate of a generation measured on the same fresh batch of deals."""
    names = [name for name in start if name not in ("budget", "lazy")]
    units = np.array([3 if n.startswith(LARGE_WEIGHTS) else 0.4 if n.startswith(SMALL_WEIGHTS) else 1 for n in names])

    def weights_at(point: np.ndarray) -> Weights:
        return {**start, **{name: round(value) for name, value in zip(names, point * units, strict=True)}}

    chance = random.Random(seed)
    average = np.array([start[name] for name in names]) / units
    options = {"popsize": 48, "CMA_diagonal": True, "minstd": 1.0, "seed": seed, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(average, 4, options)
    for _ in range(generations):
        trial = chance.choice(trials)
        deals = chance.sample(trial.deals, min(batch, len(trial.deals)))
        points = strategy.ask()
        strategy.tell(points, [trial.cost(weights_at(point), deals, penalty) for point in points])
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
@click.option("--patience", default=3_000, show_default=True, help="Positions for a pass that has no budget.")
@click.option("--penalty", default=0.6, show_default=True, help="Microseconds for each of them, where a pass fails.")
@click.option("--seed", default=1, type=click.IntRange(1), show_default=True)
def main(name: str, generations: int, batch: int, deals: int, patience: int, penalty: float, seed: int) -> None:
    start = tuning.read_weights()[name]
    drawn = random.Random(seed).sample(TRAINING_DEALS, deals)
    trials = [Trial(rules, name, patience, drawn) for rules in TRAINING_RULES[name.partition("/")[0]]]
    tuned = optimise(start, trials, generations, batch, penalty, seed)
    before, after = (sum(trial.cost(weights, trial.deals, penalty) for trial in trials) for weights in (start, tuned))
    click.echo(f"{name}: the cost went from {before:.2f} to {after:.2f} on {len(trials[0].deals):,} deals")
    if after < before:
        write_weights({**tuning.read_weights(), name: tuned})


if __name__ == "__main__":
    main()
