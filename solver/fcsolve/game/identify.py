"""Finds the number of a deal from its cards, without trying the numbers one by one.

The order of the cards gives away each draw modulo the number of cards then left. When that number is
even, this tells whether the draw was odd, which depends only on bit 16 of the generator's state. The low
17 bits of every state depend only on the low 17 bits of the deal number. So the 26 even draws sift the
2^17 endings of the number, and the whole draws then sift the 2^15 numbers that share a surviving ending.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from fcsolve.game.board import Board
from fcsolve.game.cards import DECK, Card
from fcsolve.game.deals import BLOCKS, FIXED_DEALS, INCREMENT, MULTIPLIER, Block, fixed_order, microsoft_order
from fcsolve.game.errors import InputError
from fcsolve.game.layouts import DEALINGS, dealt_order, is_fresh, lay_out
from fcsolve.game.rules import Rules

_ENDINGS = 2**17
_LEAST_ODDS = 2**54  # against a deal fitting the clues by chance; there are 2**31 deals
_MOST_TRIED = 2**18


class Identity(NamedTuple):
    """`dealing` is None in games that deal nothing to the cells."""

    number: int
    dealing: str | None


class _Clue(NamedTuple):
    """From the state `multiplier * number + increment`, the generator drew card `pick` of the `left` ones."""

    multiplier: int
    increment: int
    left: int
    pick: int


def find_identity(board: Board) -> Identity | None:
    if not is_fresh(board):
        return None
    has_choice = any(board.cells)
    for dealing in DEALINGS if has_choice else DEALINGS[:1]:
        if (order := dealt_order(board, dealing)) is None:
            raise InputError(
                f"a deal of {board.rules.title} cannot be identified: its dealing loses the order of the cards"
            )
        if (number := _number_of(order)) is not None:
            return Identity(number, dealing if has_choice else None)
    return None


def deal_like(columns: Sequence[Sequence[Card | None]], rules: Rules) -> Board | None:
    """The Microsoft deal whose columns start like these, in which None is any card, if they are enough to tell."""
    for dealing in DEALINGS[: 1 + bool(rules.dealt_to_cells)] if rules.dealt_to_cells <= rules.cells else ():
        if dealt_order(unshuffled := lay_out(DECK, rules, dealing), dealing) is None:
            return None
        pairs = (pair for piles in zip(unshuffled.columns, columns, strict=True) for pair in zip(*piles, strict=False))
        known = {DECK.index(turn): card for turn, card in pairs if card}
        unknown = [card for card in DECK if card not in known.values()]
        fillers = iter(unknown)
        for number in _low_numbers_with([known.get(turn) or next(fillers) for turn in range(len(DECK))], unknown):
            dealt = microsoft_order(number)
            if all(dealt[turn] == card for turn, card in known.items()):
                return lay_out(dealt, rules, dealing)
    return None


def _low_numbers_with(order: Sequence[Card], unsure: Collection[Card]) -> list[int]:
    clues, block = list(_clues(order, unsure)), BLOCKS[0]
    if math.prod(clue.left for clue in clues) < _LEAST_ODDS:
        return []
    endings = _sift(range(_ENDINGS), _parities(clues), block)
    # Few clues leave many endings. Then only low numbers are tried, which are the ones that people play.
    stop = min(block.numbers.stop, _ENDINGS * (_MOST_TRIED // max(len(endings), 1)))
    return _sift((number for ending in endings for number in range(ending, stop, _ENDINGS)), clues, block)


def _parities(clues: Iterable[_Clue]) -> list[_Clue]:
    return [clue._replace(left=2, pick=clue.pick % 2) for clue in clues if clue.left % 2 == 0]


def _number_of(order: list[Card]) -> int | None:
    for number in FIXED_DEALS:
        if order == fixed_order(number):
            return number
    clues = list(_clues(order))
    for block in BLOCKS:
        endings = _sift(block.numbers[:_ENDINGS], _parities(clues), block)
        numbers = (number for ending in endings for number in range(ending, block.numbers.stop, _ENDINGS))
        if found := _sift(numbers, clues, block):
            return min(found)
    return None


def _clues(order: Sequence[Card], unsure: Collection[Card] = ()) -> Iterator[_Clue]:
    """An unsure card gives no clue, and nor does the one that takes its place in the deck."""
    deck, multiplier, increment, lost = list(DECK), 1, 0, set(unsure)
    for card in order:
        multiplier = MULTIPLIER * multiplier % 2**32
        increment = (MULTIPLIER * increment + INCREMENT) % 2**32
        pick = deck.index(card)
        if card in lost:
            lost.add(deck[-1])
        else:
            yield _Clue(multiplier, increment, len(deck), pick)
        deck[pick] = deck[-1]
        deck.pop()


def _sift(numbers: Iterable[int], clues: Iterable[_Clue], block: Block) -> list[int]:
    _, mask, offset = block
    for multiplier, increment, left, pick in clues:
        numbers = [n for n in numbers if (((multiplier * n + increment) >> 16 & mask) + offset) % left == pick]
    return list(numbers)
