"""Decides many deals under one set of rules, without Python between them."""

import re
import threading
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from fcsolve.engine.core.numbering import CARDS
from fcsolve.engine.decide.kernel import layout
from fcsolve.engine.decide.searcher import Searcher
from fcsolve.engine.decide.translation import board_bytes
from fcsolve.engine.decide.tuning import Plan
from fcsolve.game.board import Board
from fcsolve.game.deals import cards_dealt_to_cells, check_deal_number
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.result import Verdict
from fcsolve.game.rules import Rules

UNSOLVABLE, SOLVABLE, UNDECIDED = range(3)
VERDICTS: tuple[Verdict, ...] = ("unsolvable", "solvable", "undecided")

_VERDICT_OF_ENDING = bytes({layout.LOST: UNSOLVABLE, layout.WON: SOLVABLE}.get(end, UNDECIDED) for end in range(256))


class Outcomes(NamedTuple):
    verdicts: bytearray
    states: "array[int]"
    out_of_memory: Sequence[int] = ()  # the indices of those that are undecided for want of it


class Sweeper:
    """One for each thread. The limits are for each deal, and every win is replayed by the compiled checker."""

    def __init__(self, rules: Rules, limits: Limits = DEFAULT_LIMITS, plan: Plan | None = None) -> None:
        self.rules = rules
        self.searcher = Searcher(rules, limits, plan)
        self.memory = self.searcher.memory  # the bytes that were granted

    def decide_deals(self, numbers: Sequence[int], stop: threading.Event | None = None) -> Outcomes:
        cards_dealt_to_cells(self.rules)  # refuses rules that cannot be dealt
        state = self.searcher.state
        if isinstance(numbers, range) and numbers.step == 1 and numbers:
            check_deal_number(numbers[0])
            check_deal_number(numbers[-1])
            state.first_job = numbers[0]
            return self._run(layout.DEAL_RANGE, len(numbers), stop)
        check_deal_number(min(numbers, default=1))
        check_deal_number(max(numbers, default=1))
        listed = array("q", numbers)
        state.deals = listed
        return self._run(layout.DEAL_LIST, len(listed), stop)

    def decide_orders(self, orders: bytes, stop: threading.Event | None = None) -> Outcomes:
        """`orders` has 52 bytes for each deal: indices into the deck, in the order in which they are dealt."""
        cards_dealt_to_cells(self.rules)
        listed = bytearray(orders)
        _check_orders(listed)
        self.searcher.state.cards = listed
        return self._run(layout.CARD_ORDERS, len(listed) // CARDS, stop)

    def decide_boards(self, boards: Sequence[Board], stop: threading.Event | None = None) -> Outcomes:
        if any(board.rules != self.rules for board in boards):
            raise ValueError(f"each board must be one of {self.rules.title}")
        self.searcher.state.cards = bytearray().join(map(board_bytes, boards))
        return self._run(layout.BOARDS, len(boards), stop)

    def _run(self, source: int, jobs: int, stop: threading.Event | None) -> Outcomes:
        endings, states = self.searcher.run(source, jobs, stop)
        self.searcher.tidy()
        starved = [found.start() for found in re.finditer(bytes([layout.OUT_OF_MEMORY]), endings)]
        return Outcomes(endings.translate(_VERDICT_OF_ENDING), states, starved)


def _check_orders(orders: bytearray) -> None:
    """The kernel checks no bounds, so it must only see whole decks."""
    import numpy as np

    decks = np.frombuffer(orders, np.uint8).reshape(-1, CARDS)
    if (np.sort(decks, kind="stable") != np.arange(CARDS, dtype=np.uint8)).any():
        raise ValueError("each order must hold every card once")
