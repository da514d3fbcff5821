"""The published lists of open deals, and the stored surveys that decide them."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from fcsolve import Limits, Rules, run_survey
from scripts.lists import numbers

RISING_LIMITS = (Limits(max_states=1_000_000), Limits(max_states=30_000_000), Limits(max_memory=16 * 2**30))


class OpenList(NamedTuple):
    """`impossible` counts the deals that the same sweep found lost. It found all the rest winnable."""

    cells: int
    file: str
    impossible: int


OPEN_LISTS = (
    OpenList(0, "freecell-0cells-open-march-2021.txt", 8_571_181_674),
    OpenList(3, "freecell-3cells-open-2018.txt", 55_946_300),
)


class Decided(NamedTuple):
    """For each deal of a list, its verdict and the positions of its last search."""

    source: OpenList
    verdicts: Mapping[int, str]
    positions: Mapping[int, int]

    def deals(self, verdict: str) -> list[int]:
        return sorted(number for number, found in self.verdicts.items() if found == verdict)


def decide(source: OpenList, lists: Path, work: Path) -> Decided:
    """Run the list's survey, or go on with it."""
    deals, folder = numbers(lists / source.file), work / f"open-{source.cells}-cells"
    for limits in RISING_LIMITS:
        survey = run_survey(deals, Rules(cells=source.cells), out=folder, limits=limits, progress=True)
    table = survey.to_arrow().to_pydict()
    verdicts, positions = (dict(zip(table["deal"], table[name], strict=True)) for name in ("verdict", "states"))
    return Decided(source, verdicts, positions)
