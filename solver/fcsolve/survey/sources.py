"""Where a survey's deals come from.

A source is a sequence of deals, and a survey takes a span of its places. The places are cut
into blocks on a fixed grid, so a deal falls in the same block however the span is extended.
"""

import hashlib
import logging
import operator
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from fcsolve.formats.deal_lists import LONGEST_LIST
from fcsolve.game.deals import LAST_DEAL, check_deal_number
from fcsolve.game.errors import InputError

BLOCK_SIZE = 100_000
LAST_SEED = 2**63 - 1

Identity: TypeAlias = dict[str, int | str]


@dataclass(frozen=True)
class Source(ABC):
    places: range

    @property
    @abstractmethod
    def identity(self) -> Identity:
        """What fixes the deal at every place."""

    def deals_at(self, places: range) -> Sequence[int]:
        """The numbers of the deals at these places, ascending."""
        return places

    def blocks(self) -> Iterator[tuple[int, Sequence[int]]]:
        """Each block's index and deals."""
        for index in block_indices(self.places):
            start = index * BLOCK_SIZE + 1
            yield index, self.deals_at(range(max(start, self.places.start), min(start + BLOCK_SIZE, self.places.stop)))


class Numbered(Source):
    @property
    def identity(self) -> Identity:
        return {"kind": "numbered"}


@dataclass(frozen=True)
class Listed(Source):
    deals: Sequence[int]

    @property
    def identity(self) -> Identity:
        digest = hashlib.sha256()
        for number in self.deals:
            digest.update(b"%d\n" % number)
        return {"kind": "list", "sha256": digest.hexdigest()}

    def deals_at(self, places: range) -> Sequence[int]:
        return self.deals[places.start - 1 : places.stop - 1]


@dataclass(frozen=True)
class Sample(Source):
    population: range
    seed: int

    @property
    def identity(self) -> Identity:
        return {"kind": "sample", "first": self.population[0], "last": self.population[-1], "seed": self.seed}

    def deals_at(self, places: range) -> Sequence[int]:
        from fcsolve.survey.random_deals import sampled_deals

        return sampled_deals(self.population, self.seed, places)


@dataclass(frozen=True)
class Shuffles(Source):
    seed: int

    @property
    def identity(self) -> Identity:
        return {"kind": "shuffles", "seed": self.seed}


def block_indices(places: range) -> range:
    return range((places[0] - 1) // BLOCK_SIZE, (places[-1] - 1) // BLOCK_SIZE + 1)


def describe(identity: Identity, spans: Iterable[range]) -> str:
    """The deals in words, such as "deals 1-32,000"."""
    spans = list(spans)
    count = sum(map(len, spans))
    match identity:
        case {"kind": "sample", "first": first, "last": last, "seed": seed}:
            return f"a sample of {count:,} from deals {first:,}-{last:,} (seed {seed})"
        case {"kind": "shuffles", "seed": seed}:
            return f"{count:,} random shuffle{'s' * (count > 1)} (seed {seed})"
        case {"kind": "list"}:
            return f"a list of {count:,} deal{'s' * (count > 1)}"
    ranges = (f"{span[0]:,}-{span[-1]:,}" if len(span) > 1 else f"{span[0]:,}" for span in spans)
    return f"deal{'s' * (count > 1)} {' and '.join(ranges)}"


def choose_source(deals: Iterable[int] | None, sample: int | None, shuffles: int | None, seed: int) -> Source:
    seed = whole_number("the seed", seed, 0, LAST_SEED)
    if shuffles is not None:
        if deals is not None or sample is not None:
            raise InputError("random shuffles cannot be combined with numbered deals or a sample")
        return Shuffles(range(1, whole_number("the number of shuffles", shuffles, 1, LAST_DEAL) + 1), seed)
    if not isinstance(deals, Iterable) or isinstance(deals, str | bytes):
        raise InputError(f"a survey needs deal numbers, such as range(1, 32001), not {deals!r}")
    if not (isinstance(deals, range) and deals.step == 1 and deals):
        if sample is not None:
            raise InputError("a sample is drawn from a range of deals, not from a list")
        return _listed(deals)
    check_deal_number(deals[0])
    check_deal_number(deals[-1])
    if sample is None:
        return Numbered(deals)
    return Sample(range(1, whole_number("the size of the sample", sample, 1, len(deals)) + 1), deals, seed)


def whole_number(what: str, value: int, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not lowest <= value <= highest:
        raise InputError(f"{what} must be a whole number from {lowest:,} to {highest:,}, not {value!r}")
    return operator.index(value)


def _listed(deals: Iterable[int]) -> Listed:
    numbers = [whole_number("a deal", number, 1, LAST_DEAL) for number in islice(deals, LONGEST_LIST + 1)]
    if not numbers:
        raise InputError("there are no deals to survey")
    if len(numbers) > LONGEST_LIST:
        raise InputError(f"a list may hold {LONGEST_LIST:,} deals at most; survey a range instead")
    distinct = array("q", sorted(set(numbers)))
    if repeats := len(numbers) - len(distinct):
        logging.getLogger("fcsolve").warning("Each deal counts once; repeats in the list: %s.", f"{repeats:,}")
    return Listed(range(1, len(distinct) + 1), distinct)
