"""Which card each mark is. Each card is there once, unless it lies under the top card of its foundation.

For given heights of the foundations this is a matching of cards to marks. Costs are in nats, counted from leaving
every mark out. A card is in doubt if a board that has it elsewhere costs less than MARGIN more than the best.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import pairwise
from operator import add
from typing import NamedTuple

from fcsolve.formats.pictures.arrangement import BLANK, Arrangement
from fcsolve.formats.pictures.marks import Mark
from fcsolve.formats.pictures.matching import cheapest
from fcsolve.game.cards import DECK, KING, RANKS, SUITS, Card
from fcsolve.game.rules import Rules

MARGIN = 5.0
_UNSEEN, _UNSEEN_TOP, _NEVER = 8.0, 6.0, 1e4
_MOST_MISFIT, _IN_LINE = 3.0, 3.0
_MOST_TRIES = 60  # of the foundations' heights

_Heights = tuple[int, ...]


class Naming(NamedTuple):
    marks: dict[Card, Mark | None]  # for each card that should be in sight
    heights: dict[str, int]  # an ace outside the columns counts as home
    doubts: set[Card]


def surprise(mark: Mark, card: Card) -> float:
    return mark.costs[RANKS.index(card[0])] + mark.costs[KING + SUITS.index(card[1])]


def name_cards(table: Arrangement, rules: Rules, dealt: int) -> Naming:
    """Cards beyond the first `dealt` of a column are expected to fit by the `rules`."""
    problem = _Problem(table, rules, dealt)
    tried: list[tuple[float, _Heights, dict[Card, int]]] = []
    is_settled = True
    for bound, heights in problem.heights_by_promise():
        if tried and bound > min(tried)[0] + MARGIN:
            break
        if not (is_settled := len(tried) < _MOST_TRIES):
            break
        total, chosen = problem.solve(problem.rows(heights))
        tried.append((total, heights, chosen))
    best, heights, chosen = min(tried)
    rivals = [other for total, _, other in tried if total < best + MARGIN] + problem.rivals(heights, best, chosen)
    where = problem.where
    doubts = {card for card in DECK for other in rivals if where(other.get(card)) != where(chosen.get(card))}
    marks = {card: [*problem.marks, None][index] for card, index in chosen.items()}
    if not is_settled:
        doubts |= {card for card, mark in marks.items() if mark in table.spare}
    return Naming(marks, dict(zip(SUITS, heights, strict=True)), doubts)


class _Problem:
    def __init__(self, table: Arrangement, rules: Rules, dealt: int) -> None:
        self.rules = rules
        hanging = [mark for column in table.columns for mark in column]
        self.marks, self.first_spare = hanging + table.spare, len(hanging)
        costs = {mark: {card: surprise(mark, card) for card in DECK} for mark in self.marks}
        for column in table.columns:
            for under, mark in pairwise([mark for mark in column if mark.is_clear][dealt - 1 :]):
                self._expect_fit(costs[mark], costs[under])
        astray = -_IN_LINE if table.places else 0  # where cells show, only a dragged card is anywhere else
        gains = [_gain(mark, _IN_LINE if mark in hanging or mark in table.places else astray) for mark in self.marks]
        self.costs = {
            card: [costs[it][card] - gain for it, gain in zip(self.marks, gains, strict=True)] for card in DECK
        }

    def _expect_fit(self, upper: dict[Card, float], lower: dict[Card, float]) -> None:
        on_lower, under_upper = dict.fromkeys(DECK, _MOST_MISFIT), dict.fromkeys(DECK, _MOST_MISFIT)
        least_upper, least_lower = min(upper.values()), min(lower.values())
        for card, parents in self.rules.parents.items():
            for parent in parents:
                on_lower[card] = min(on_lower[card], lower[parent] - least_lower)
                under_upper[parent] = min(under_upper[parent], upper[card] - least_upper)
        for card in DECK:
            upper[card] += on_lower[card]
            lower[card] += under_upper[card]

    def where(self, index: int | None) -> int | None:
        """Boards are the same if they differ only in the order of the places outside the columns."""
        return self.first_spare if index is not None and self.first_spare <= index < len(self.marks) else index

    def _suit_rows(self, suit: str, home: int) -> dict[Card, list[float]]:
        """What each mark costs for each card that should be in sight, and last what it costs to have none."""
        rows, first_spare = {}, self.first_spare
        for height in range(max(home, 1), KING + 1):
            row = self.costs[card := self.rules.card_at(height, suit)]
            if height == home:
                rows[card] = [*[_NEVER] * first_spare, *row[first_spare:], _UNSEEN_TOP + home / 2]
            elif height == 1:
                rows[card] = [*row[:first_spare], *[_NEVER] * (len(row) - first_spare), _UNSEEN]
            else:
                rows[card] = [*row, _UNSEEN]
        return rows

    def rows(self, heights: _Heights) -> dict[Card, list[float]]:
        return {card: row for pile in zip(SUITS, heights, strict=True) for card, row in self._suit_rows(*pile).items()}

    def solve(self, rows: dict[Card, list[float]]) -> tuple[float, dict[Card, int]]:
        total, chosen = cheapest(list(rows.values()))
        return total, dict(zip(rows, chosen, strict=True))

    def heights_by_promise(self) -> Iterator[tuple[float, _Heights]]:
        """With the least that each can cost: what it would if cards could share a mark, but paid a rent for it.

        Any rents give a true bound, once they are refunded. Half a mark's worth deters both sharing and leaving it.
        """
        rents = [max(0, -min(costs)) / 2 for costs in zip(*self.costs.values(), strict=True)] + [0]

        def least(suit: str, home: int) -> float:
            return sum(min(map(add, row, rents)) for row in self._suit_rows(suit, home).values())

        options = [sorted((least(suit, home), home) for home in range(KING + 1)) for suit in SUITS]
        waiting, met = [(sum(each[0][0] for each in options) - sum(rents), (0,) * len(SUITS))], set()
        while waiting:
            bound, picks = heapq.heappop(waiting)
            yield bound, tuple(each[pick][1] for each, pick in zip(options, picks, strict=True))
            for suit, pick in enumerate(picks):
                if pick < KING and (later := (*picks[:suit], pick + 1, *picks[suit + 1 :])) not in met:
                    met.add(later)
                    heapq.heappush(waiting, (bound + options[suit][pick + 1][0] - options[suit][pick][0], later))

    def rivals(self, heights: _Heights, best: float, chosen: dict[Card, int]) -> list[dict[Card, int]]:
        """For each card, the best matching that has it elsewhere, if that is within the margin."""
        rows, rivals = self.rows(heights), []
        floor = sum(map(min, rows.values()))
        for card, row in rows.items():
            place = self.where(chosen[card])
            barred = [_NEVER if self.where(index) == place else cost for index, cost in enumerate(row)]
            if floor - min(row) + min(barred) < best + MARGIN:
                total, other = self.solve(rows | {card: barred})
                rivals += [other] * (total < best + MARGIN)
        return rivals


def _gain(mark: Mark, for_its_place: float) -> float:
    """How much better it is to take the mark for a card than to leave it out."""
    if mark.chance == BLANK:
        return 0
    chance = min(mark.chance, 0.99)
    odds = math.log(chance / (1 - chance))
    return min(odds, 2 * odds) + for_its_place  # a true card is hardly ever faint
