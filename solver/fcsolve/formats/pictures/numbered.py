"""Settles doubtful cards by the number of the deal, which the clear ones give away.

That holds for the cards that have not moved, so also in a game in progress. A card that does not fit the one beneath
it was dealt there, and so were all that lie under it.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import product, starmap

from fcsolve.formats.pictures.marks import Mark
from fcsolve.formats.pictures.naming import MARGIN, surprise
from fcsolve.game.cards import DECK, RANKS, SUITS, Card
from fcsolve.game.identify import deal_like
from fcsolve.game.rules import Rules
from fcsolve.game.table import Position

_RULED_OUT = 4 * MARGIN


def settled_marks(position: Position, marks: Mapping[Card, Mark], doubts: Collection[Card]) -> dict[Mark, Mark]:
    """For each doubtful mark that the deal settles, one that leaves no doubt."""
    options = _options(marks, doubts)
    unmoved = [_unmoved(column, options, position.rules) for column in position.columns]
    known = [[None if card in doubts else card for card in column] for column in unmoved]
    if not any(None in column for column in known) or not (deal := deal_like(known, position.rules)):
        return {}
    pairs = (pair for piles in zip(unmoved, deal.columns, strict=True) for pair in zip(*piles, strict=False))
    named = {marks[read]: card for read, card in pairs if read in doubts}
    # Another rank means that a card was missed or imagined, so that the rest are at the wrong depths.
    if any(mark.costs[RANKS.index(card[0])] > MARGIN for mark, card in named.items()):
        return {}
    return {mark: _showing(mark, card) for mark, card in named.items()}


def _options(marks: Mapping[Card, Mark], doubts: Collection[Card]) -> dict[Card, list[Card]]:
    """What each card of the reading may truly be."""
    options = {card: [card] for card in marks}
    for card in marks.keys() & doubts:
        costs = {other: surprise(marks[card], other) for other in DECK if other in doubts or other not in marks}
        options[card] = [other for other, cost in costs.items() if cost < costs[card] + MARGIN]
    return options


def _unmoved(column: Sequence[Card], options: Mapping[Card, list[Card]], rules: Rules) -> Sequence[Card]:
    for count in range(len(column), 1, -1):
        if not any(starmap(rules.builds_on, product(options[column[count - 1]], options[column[count - 2]]))):
            return column[:count]
    return ()


def _showing(mark: Mark, card: Card) -> Mark:
    return mark._replace(chance=1, costs=tuple(_RULED_OUT * (sign not in card) for sign in (*RANKS, *SUITS)))
