"""The look of every plot. Needs matplotlib, from the extra `fcsolve[plot]`.

with figure(path) as fig:
    fig.subplots().plot(x, y)
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler  # type: ignore[attr-defined,unused-ignore]

from fcsolve.saving import write_bytes

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
GREY = "#6B6B6B"
COLOURS = (BLUE, RED, GREEN, ORANGE, PURPLE, SKY, GREY)
MARKERS = ("o", "s", "^", "D", "v", "P", "X")

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "figure.facecolor": "white",
    "font.size": 9.5,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "lines.markersize": 5,
    "svg.hashsalt": "fcsolve",
}


@contextmanager
def figure(path: Path, width: float = 7.5, height: float = 4.0) -> Iterator[Figure]:
    """A figure of that size in inches, saved to `path` (.png or .svg) when the block ends."""
    with matplotlib.rc_context(_STYLE):
        drawing = Figure(figsize=(width, height), layout="constrained")
        yield drawing
        image = io.BytesIO()
        # Without a date, the same data give the same file.
        drawing.savefig(image, format=path.suffix[1:], dpi=130, metadata={"Date": None})
    write_bytes(path, image.getvalue())
