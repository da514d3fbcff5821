"""Lays out many decks for the tuned kernel, which by itself deals only by rows."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fcsolve.engine.core.numbering import CARD_NUMBERS
from fcsolve.engine.orders import INDICES
from fcsolve.engine.tuned.kernel.layout import END_OF_PILE
from fcsolve.engine.tuned.translation import board_bytes
from fcsolve.game.cards import DECK
from fcsolve.game.games import GAMES, Layout
from fcsolve.game.layouts import lay_out
from fcsolve.game.rules import Rules

# Sort a deck by these keys, which bring only its aces or its aces and twos to the front.
# Then each of its places leads to the same place on the table as that place of `DECK` does.
_SORT_KEYS: dict[Layout, NDArray[np.generic]] = {
    "low cards first": np.minimum(INDICES, 8),
    "aces home": INDICES >= 4,
    "beak": INDICES >= 4,
}
_NUMBERS = np.array([CARD_NUMBERS[card] for card in DECK], np.uint8)


def laid_out(decks: NDArray[np.uint8], rules: Rules) -> bytes:
    """The `board_bytes` of each deal."""
    keys = _SORT_KEYS.get(GAMES[rules.game].layout)
    if keys is None:
        return b"".join(board_bytes(lay_out([DECK[index] for index in deck], rules)) for deck in decks.tolist())
    cards = _NUMBERS[np.take_along_axis(decks, keys[decks].argsort(kind="stable"), axis=1)]
    ends = np.full((len(decks), 1), END_OF_PILE, np.uint8)
    return np.hstack([cards, ends])[:, _places(rules)].tobytes()


@lru_cache(maxsize=32)
def _places(rules: Rules) -> list[int]:
    """For each byte of a board, its place in the sorted deck; or the place after the last, where a pile ends."""
    codes = [*_NUMBERS.tolist(), END_OF_PILE]
    return [codes.index(code) for code in board_bytes(lay_out(DECK, rules))]
