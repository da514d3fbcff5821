"""What the plots of advice share."""

from collections.abc import Iterable, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from fcsolve.survey.reporting.plots import COLOURS, MARKERS
from scripts.advice.sampling import Estimate

OUTCOMES = {"player": "Games won by the simulated player", "two cells": "Deals winnable with 2 cells"}


def draw_estimates(
    axes: Axes, places: Sequence[float], estimates: Iterable[Estimate], label: str, series: int, line: str = "-"
) -> None:
    """In percent, with their intervals."""
    points = list(estimates)
    below = [100 * (point["value"] - point["low"]) for point in points]
    above = [100 * (point["high"] - point["value"]) for point in points]
    values = [100 * point["value"] for point in points]
    style = MARKERS[series] + line
    axes.errorbar(
        places, values, [below, above], fmt=style, color=COLOURS[series], label=label, ms=4, lw=1.2, capsize=2
    )


def as_percent(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter())
