"""How the kernels number the cards: rank * 4 + suit, with ranks from 0. Twins differ in the last bit."""

from collections.abc import Iterable

from fcsolve.game.cards import RANKS, Card

SUIT_ORDER = "CSDH"
CARDS = 52
RANK = 4  # from one rank to the next

CARD_NAMES: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUIT_ORDER)
CARD_NUMBERS = {name: number for number, name in enumerate(CARD_NAMES)}


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBERS[card] for card in cards)
