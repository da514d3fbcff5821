"""What a survey found."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fcsolve.game.result import Verdict
from fcsolve.game.rules import Rules
from fcsolve.survey.statistics import wilson_interval

DEALS_KEPT = 1000


@dataclass(frozen=True, kw_only=True)
class Tally:
    """The counts under one rule set. `first_deals` gives each verdict's lowest deals, up to 1,000."""

    rules: Rules
    solvable: int
    unsolvable: int
    undecided: int
    first_deals: Mapping[Verdict, tuple[int, ...]] = field(repr=False, hash=False)

    @property
    def deals(self) -> int:
        return self.solvable + self.unsolvable + self.undecided

    @property
    def rate(self) -> float:
        """The share of all the deals that was won. If some are undecided, the true share lies within `bounds`."""
        return self.bounds[0]

    @property
    def bounds(self) -> tuple[float, float]:
        """The rate if every undecided deal is lost, and if every one is won."""
        if not self.deals:
            return 0.0, 1.0
        return self.solvable / self.deals, (self.solvable + self.undecided) / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, wide enough to hold however the undecided deals come out."""
        return wilson_interval(self.solvable, self.deals, self.undecided)


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """FreeCell against Baker's Game on the same deals: how many were won in both, in one and in neither.

    `undecided` counts the deals that are undecided in either game.
    """

    freecell: Rules
    bakers: Rules
    both: int
    only_freecell: int
    only_bakers: int
    neither: int
    undecided: int


@dataclass(frozen=True, kw_only=True)
class Survey:
    """One tally for each rule set. `title` says which deals were surveyed.

    `missing` counts the verdicts that an unfinished stored survey still lacks.
    """

    title: str
    results: tuple[Tally, ...]
    comparisons: tuple[Comparison, ...]
    missing: int = 0
