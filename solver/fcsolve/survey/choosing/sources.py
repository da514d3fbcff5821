"""Where a survey's deals come from.

A source is a sequence of deals, and a survey takes a span of its places. The places are cut
into blocks on a fixed grid, so a deal falls in the same block however the span is extended.
"""

import hashlib
import logging
import operator
from array import array
from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

from fcsolve.formats.board_lists import MOST_BOARDS, TOO_MANY_BOARDS
from fcsolve.formats.deal_lists import LONGEST_LIST, TOO_LONG
from fcsolve.game.board import Board
from fcsolve.game.deals import LAST_DEAL, check_deal_number
from fcsolve.game.errors import InputError, check_kind, shown
from fcsolve.game.rules import Rules

BLOCK_SIZE = 100_000
LAST_SEED = 2**63 - 1
LAST_NUMBER = {"microsoft": LAST_DEAL, "pysolfc": 9 * 10**18}  # PySolFC's go on, but a column has 64 bits

Identity: TypeAlias = dict[str, int | str]


@dataclass(frozen=True)
class Source:
    """Numbered deals, whose places are their numbers. `manner` has the numbering and the dealing, if unusual."""

    places: range
    manner: dict[str, Any] = field(default_factory=dict, kw_only=True)

    @cached_property
    def identity(self) -> Identity:
        """What fixes the deal at every place."""
        return self._kind() | self.manner

    def _kind(self) -> Identity:
        return {"kind": "numbered"}

    def deals_at(self, places: range) -> Sequence[int]:
        """The numbers of the deals at these places, ascending."""
        return places

    def dealer_fields(self, numbers: Iterable[int]) -> dict[str, Any]:
        """What a `Dealer` needs for these deals."""
        return self.manner

    def blocks(self) -> Iterator[tuple[int, Sequence[int]]]:
        """Each block's index and deals."""
        for index in block_indices(self.places):
            start = index * BLOCK_SIZE + 1
            yield index, self.deals_at(range(max(start, self.places.start), min(start + BLOCK_SIZE, self.places.stop)))


@dataclass(frozen=True)
class Listed(Source):
    deals: Sequence[int]

    def _kind(self) -> Identity:
        return {"kind": "list", "sha256": _digest(self.deals)}

    def deals_at(self, places: range) -> Sequence[int]:
        return self.deals[places.start - 1 : places.stop - 1]


@dataclass(frozen=True)
class Sample(Source):
    population: range
    seed: int

    def _kind(self) -> Identity:
        return {"kind": "sample", "first": self.population[0], "last": self.population[-1], "seed": self.seed}

    def deals_at(self, places: range) -> Sequence[int]:
        from fcsolve.survey.choosing.random_deals import sampled_deals

        return sampled_deals(self.population, self.seed, places)


@dataclass(frozen=True)
class Shuffles(Source):
    seed: int

    def _kind(self) -> Identity:
        return {"kind": "shuffles", "seed": self.seed}

    def dealer_fields(self, numbers: Iterable[int]) -> dict[str, Any]:
        return self.manner | {"shuffle_seed": self.seed}


@dataclass(frozen=True)
class Boards(Source):
    packed: Sequence[str]

    def _kind(self) -> Identity:
        return {"kind": "boards", "sha256": _digest(self.packed)}

    def dealer_fields(self, numbers: Iterable[int]) -> dict[str, Any]:
        return {"boards": {int(number): self.packed[number - 1] for number in numbers}}


def _digest(lines: Sequence[object]) -> str:
    digest = hashlib.sha256()
    for start in range(0, len(lines), 10_000):
        digest.update("\n".join([*map(str, lines[start : start + 10_000]), ""]).encode())
    return digest.hexdigest()


def block_indices(places: range) -> range:
    return range((places[0] - 1) // BLOCK_SIZE, (places[-1] - 1) // BLOCK_SIZE + 1)


def describe(identity: Identity, spans: Iterable[range]) -> str:
    """The deals in words, such as "deals 1-32,000"."""
    spans = list(spans)
    count = sum(map(len, spans))
    whose, s = "PySolFC " * ("numbering" in identity), "s" * (count > 1)
    match identity:
        case {"kind": "sample", "first": first, "last": last, "seed": seed}:
            words = f"a sample of {count:,} from {whose}deals {first:,}-{last:,} (seed {seed})"
        case {"kind": "shuffles", "seed": seed}:
            words = f"{count:,} random shuffle{s} (seed {seed})"
        case {"kind": "list"}:
            words = f"a list of {count:,} {whose}deal{s}"
        case {"kind": "boards"}:
            words = f"{count:,} board{s}"
        case _:
            ranges = (f"{span[0]:,}-{span[-1]:,}" if len(span) > 1 else f"{span[0]:,}" for span in spans)
            words = f"{whose}deal{s} {' and '.join(ranges)}"
    return words + ", as KPat deals" * ("dealing" in identity)


def choose_deals(deals: Any, sample: int | None, shuffles: int | None, seed: int, manner: dict[str, Any]) -> Source:
    seed, last = whole_number("the seed", seed, 0, LAST_SEED), LAST_NUMBER[manner.get("numbering", "microsoft")]
    if shuffles is not None:
        if deals is not None or sample is not None or "numbering" in manner:
            raise InputError("random shuffles cannot be combined with numbered deals, a numbering or a sample")
        count = whole_number("the number of shuffles", shuffles, 1, LAST_DEAL)
        return Shuffles(range(1, count + 1), seed, manner=manner)
    if not isinstance(deals, Iterable) or isinstance(deals, str | bytes):
        raise InputError(f"a survey needs deal numbers, such as range(1, 32001), or boards, not {shown(deals)}")
    if not (isinstance(deals, range) and deals.step == 1 and deals):
        if sample is not None:
            raise InputError("a sample is drawn from a range of deals, not from a list")
        distinct = _distinct_deals(deals, last)
        return Listed(range(1, len(distinct) + 1), distinct, manner=manner)
    check_deal_number(deals[0], last)
    check_deal_number(deals[-1], last)
    if sample is None:
        return Source(deals, manner=manner)
    count = whole_number("the size of the sample", sample, 1, len(deals))
    return Sample(range(1, count + 1), deals, seed, manner=manner)


def choose_boards(boards: Iterable[Board], rule_sets: Sequence[Rules], own_rules: bool) -> Source:
    """Every board must fit every rule set. With `own_rules`, it must have that one already."""
    from fcsolve.survey.choosing.dealers import packed

    tightest = {rules.columns: rules for rules in sorted(rule_sets, key=lambda rules: -rules.cells)}.values()
    kept: list[str] = []
    for place, board in enumerate(islice(boards, MOST_BOARDS + 1), 1):
        check_kind(f"board {place:,}", board, Board, "a Board")
        if own_rules and board.rules != rule_sets[0]:
            raise InputError(f"board {place:,} has other rules than the first ({board.rules.title}); name the rules")
        try:
            for rules in tightest:
                if rules != board.rules:
                    board.with_rules(rules)
        except InputError as error:
            raise InputError(f"board {place:,}: {error}") from None
        kept.append(packed(board))
    if not 0 < len(kept) <= MOST_BOARDS:
        raise InputError(TOO_MANY_BOARDS if kept else "there are no boards to survey")
    return Boards(range(1, len(kept) + 1), kept)


def whole_number(what: str, value: int, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not lowest <= value <= highest:
        raise InputError(f"{what} must be a whole number from {lowest:,} to {highest:,}, not {shown(value)}")
    return operator.index(value)


def _distinct_deals(deals: Iterable[int], last: int) -> Sequence[int]:
    import numpy as np

    counted = deals[: LONGEST_LIST + 1] if isinstance(deals, range) else deals  # `len` overflows on a huge range
    if isinstance(counted, Sized) and len(counted) > LONGEST_LIST:
        raise InputError(TOO_LONG)
    if not (isinstance(deals, array) and deals.typecode == "q"):
        deals = array("q", (whole_number("a deal", number, 1, last) for number in islice(deals, LONGEST_LIST + 1)))
    if not 0 < len(deals) <= LONGEST_LIST:
        raise InputError(TOO_LONG if deals else "there are no deals to survey")
    ascending = np.sort(np.frombuffer(deals, np.int64))
    distinct = array("q", ascending[np.append(True, ascending[1:] != ascending[:-1])].tobytes())
    check_deal_number(distinct[0], last)
    check_deal_number(distinct[-1], last)
    if repeats := len(deals) - len(distinct):
        logging.getLogger("fcsolve").warning("Each deal counts once; repeats in the list: %s.", f"{repeats:,}")
    return distinct
