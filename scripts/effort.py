"""How many positions the searches of a study took, in figures and as a curve."""

from collections.abc import Sequence
from statistics import median, quantiles

from matplotlib.axes import Axes


def effort_of(states: Sequence[int]) -> dict[str, int]:
    return {
        "fewest": min(states),
        "median": round(median(states)),
        "99th percentile": round(quantiles(states, n=100, method="inclusive")[-1]),
        "most": max(states),
        "in all": sum(states),
    }


def draw_effort(axes: Axes, states: Sequence[int], colour: str, style: str = "-", label: str | None = None) -> None:
    axes.plot(sorted(states), range(len(states), 0, -1), style, color=colour, label=label)
    axes.set(xscale="log", yscale="log", xlabel="positions searched", ylabel="deals that took at least so many")
