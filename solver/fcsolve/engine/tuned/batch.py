"""Has the tuned kernel decide many deals, without Python between them."""

import threading
from array import array
from collections.abc import Sequence

from fcsolve.engine.outcomes import SOLVABLE, UNDECIDED, UNSOLVABLE, Outcomes
from fcsolve.engine.tuned.kernel import layout
from fcsolve.engine.tuned.kernel.layout import OUT_OF_MEMORY
from fcsolve.engine.tuned.searcher import Searcher
from fcsolve.engine.tuned.translation import board_bytes
from fcsolve.game.board import Board
from fcsolve.game.deals import check_deal_number
from fcsolve.game.games import GAMES
from fcsolve.game.layouts import cards_dealt_to_cells

VERDICT_OF_ENDING = bytes({layout.LOST: UNSOLVABLE, layout.WON: SOLVABLE}.get(end, UNDECIDED) for end in range(256))


class TunedSweeper(Searcher):
    """One for each thread. The limits are for each deal, and every win is replayed by the compiled checker."""

    def decide_deals(self, numbers: Sequence[int], stop: threading.Event | None = None) -> Outcomes:
        cards_dealt_to_cells(self.rules)  # refuses rules that cannot be dealt
        if GAMES[self.rules.game].layout != "rows":
            from fcsolve.engine.orders import microsoft_orders

            return self.decide_orders(microsoft_orders(numbers), stop)
        if isinstance(numbers, range) and numbers.step == 1 and numbers:
            check_deal_number(numbers[0])
            check_deal_number(numbers[-1])
            self.state.first_job = numbers[0]
            return self._sweep(layout.DEAL_RANGE, len(numbers), stop)
        check_deal_number(min(numbers, default=1))
        check_deal_number(max(numbers, default=1))
        self.state.deals = array("q", numbers)
        return self._sweep(layout.DEAL_LIST, len(numbers), stop)

    def decide_orders(self, orders: bytes, stop: threading.Event | None = None) -> Outcomes:
        from fcsolve.engine.orders import as_decks
        from fcsolve.engine.tuned.layouts import laid_out  # NumPy is slow to import

        cards_dealt_to_cells(self.rules)
        decks, is_by_rows = as_decks(orders), GAMES[self.rules.game].layout == "rows"
        self.state.cards = bytearray(orders if is_by_rows else laid_out(decks, self.rules))
        return self._sweep(layout.CARD_ORDERS if is_by_rows else layout.BOARDS, len(decks), stop)

    def decide_boards(self, boards: Sequence[Board], stop: threading.Event | None = None) -> Outcomes:
        """Only their cards count. They must fit this search's cells and columns, with the ace as the base."""
        self.state.cards = bytearray().join(map(board_bytes, boards))
        return self._sweep(layout.BOARDS, len(boards), stop)

    def _sweep(self, source: int, jobs: int, stop: threading.Event | None) -> Outcomes:
        endings, states = self.run(source, jobs, stop)
        self.tidy()
        starved = [job for job in range(jobs) if endings[job] == OUT_OF_MEMORY] if OUT_OF_MEMORY in endings else []
        return Outcomes(endings.translate(VERDICT_OF_ENDING), states, starved)
