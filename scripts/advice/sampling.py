"""Seeded samples of deals, and estimates from them with 95% intervals."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import correlation, fmean, linear_regression, stdev
from typing import TypedDict

from tqdm import tqdm

from fcsolve import Board, Limits, Rules, deal
from fcsolve.analysis.difficulty import ORDINARY_DEALS
from fcsolve.engine.decide.boards import judge
from fcsolve.survey.results import Z_95, wilson_interval

LIMITS = Limits(max_states=20_000_000)


class Estimate(TypedDict):
    value: float
    low: float
    high: float
    n: int


def sample(name: str, size: int, rules: Rules | str = "freecell") -> Iterator[tuple[int, Board]]:
    """Numbered deals, seeded by `name`. The number also seeds the simulated player, so deals share no luck."""
    for number in tqdm(Random(name).sample(ORDINARY_DEALS, size), desc=name, disable=None):
        yield number, deal(number, rules)


def is_winnable(board: Board) -> bool:
    """No figure may rest on an undecided position, so one stops the run."""
    verdict = judge(board, LIMITS)
    if verdict == "undecided":
        raise RuntimeError(f"undecided within {LIMITS}: {board}")
    return verdict == "solvable"


def share(hits: Sequence[bool]) -> Estimate:
    return _estimate(fmean(hits), *wilson_interval(sum(hits), len(hits)), len(hits))


def mean(values: Sequence[float]) -> Estimate:
    """Of one value for each deal, since games on the same deal are not independent."""
    return _normal(fmean(values), stdev(values) / sqrt(len(values)), len(values))


def difference(values: Sequence[float], controls: Sequence[float]) -> Estimate:
    """Paired, deal by deal."""
    return mean([value - control for value, control in zip(values, controls, strict=True)])


def slope(causes: Sequence[float], effects: Sequence[float]) -> Estimate:
    """By least squares, with White's standard error."""
    line, centre = linear_regression(causes, effects), fmean(causes)
    scores = (
        (cause - centre) * (effect - line.intercept - line.slope * cause)
        for cause, effect in zip(causes, effects, strict=True)
    )
    error = sqrt(sum(score**2 for score in scores)) / sum((cause - centre) ** 2 for cause in causes)
    return _normal(line.slope, error, len(causes))


def explained(causes: Sequence[float], effects: Sequence[float]) -> float:
    """The share of the variance of `effects` that a straight line in `causes` explains."""
    return round(correlation(causes, effects) ** 2, 4)


def _normal(value: float, error: float, size: int) -> Estimate:
    return _estimate(value, value - Z_95 * error, value + Z_95 * error, size)


def _estimate(value: float, low: float, high: float, size: int) -> Estimate:
    return {"value": round(value, 6), "low": round(low, 6), "high": round(high, 6), "n": size}
