"""A chunk holds one rule set's results for one block of deals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fcsolve.game.limits import Limits


class Chunk(NamedTuple):
    """Ascending deals, their verdicts as `engine.batch` codes them, and the positions searched.

    Every undecided deal was tried with at least `limits`.
    """

    deals: NDArray[np.int64]
    verdicts: NDArray[np.uint8]
    states: NDArray[np.int64]
    limits: Limits

    def select(self, rows: NDArray[np.bool_]) -> "Chunk":
        if rows.all():
            return self
        return Chunk(self.deals[rows], self.verdicts[rows], self.states[rows], self.limits)


def lower_limits(one: Limits, other: Limits) -> Limits:
    """The lower of each limit."""
    pairs = {name: (value, getattr(other, name)) for name, value in vars(one).items()}
    lowest = {name: min((x for x in pair if x is not None), default=None) for name, pair in pairs.items()}
    return Limits(**lowest)  # type: ignore[arg-type]
