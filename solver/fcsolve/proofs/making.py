"""Writes down the positions that a lost search has stored."""

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcsolve.engine.core.numbering import CARD_NAMES, CARD_NUMBERS
from fcsolve.engine.decide.boards import decide_with
from fcsolve.engine.decide.kernel.layout import CARDS, Node, Search
from fcsolve.engine.decide.searcher import Searcher
from fcsolve.game.board import Board
from fcsolve.game.errors import InputError
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.result import Result
from fcsolve.game.rules import Rules
from fcsolve.proofs.files import MOST_POSITIONS, Proof, save_proof
from fcsolve.proofs.positions import COLOUR, HEIGHTS, PAIRS, SYMBOL, spell
from fcsolve.saving import FilePath, check_writable

_NODES_AT_ONCE = 4096
_PARKED = 64  # and above: the places of parked cards
_CARDS = np.arange(CARDS, dtype=np.int8)
_PLAIN = np.array([ord(SYMBOL[name]) for name in CARD_NAMES], np.uint8)
_BLURRED = np.array([ord(SYMBOL[name[0] + COLOUR[name[1]]]) for name in CARD_NAMES], np.uint8)
_HEIGHTS = np.frombuffer(HEIGHTS.encode(), np.uint8)


def write_proof(board: Board, path: FilePath, *, limits: Limits = DEFAULT_LIMITS) -> Result:
    """Decide `board` and, only if it is unsolvable, write the proof. A win is the first found, in single cards."""
    check_writable(path)
    result, proof = prove(board, limits)
    if proof:
        save_proof(path, board, proof)
    return result


def prove(board: Board, limits: Limits = DEFAULT_LIMITS) -> tuple[Result, Proof | None]:
    searcher = Searcher(board.rules, limits)
    result = decide_with(searcher, board)
    return result, closed_set(searcher.state, board.rules) if result.verdict == "unsolvable" else None


def closed_set(search: Search, rules: Rules) -> Proof:
    """Of a search that has just been lost. Nodes that differ only by blurred twins become one line."""
    if search.stored > MOST_POSITIONS:
        raise InputError(
            f"the board is unsolvable, but its proof has {search.stored:,} positions; the limit is {MOST_POSITIONS:,}"
        )
    blurred = [pair for pair, (card, _) in PAIRS.items() if search.blurred >> CARD_NUMBERS[card] & 1]
    return Proof(rules, blurred, sorted(set(_lines(search))))


def _lines(search: Search) -> Iterator[str]:
    for first in range(1, search.stored + 1, _NODES_AT_ONCE):
        for line in _unsorted_lines(*_read_nodes(search, first, min(_NODES_AT_ONCE, search.stored + 1 - first))):
            home, *columns = line.split(" ")
            yield spell((home[:4], home[4:], columns + [""] * (search.columns - len(columns))))


def _read_nodes(search: Search, first: int, count: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """For each node and card: its place, how many cards lie on it, and whether it may be blurred there.

    Nothing else here knows the layout of a node. A place is the root of a column, negative for home, or parked.
    """
    memory = ctypes.string_at(ctypes.addressof(search.nodes[first]), count * ctypes.sizeof(Node))
    nodes = np.frombuffer(memory, np.dtype(Node))
    sets = (search.blurred & ~nodes["anchored"] & ~nodes["home"]).astype("<i8").view(np.uint8).reshape(count, 8)
    return nodes["place"][:, :CARDS], nodes["above"][:, :CARDS], np.unpackbits(sets, 1, CARDS, "little")


def _unsorted_lines(place: NDArray[Any], above: NDArray[Any], may_blur: NDArray[Any]) -> list[str]:
    """The foundations and parked cards, then a space and the cards of each column. Zero bytes are padding."""
    count, at_home = len(place), place < 0
    symbols = np.where(may_blur & may_blur[:, _CARDS ^ 1], _BLURRED, _PLAIN) * ~at_home
    spaced = np.stack([(place == _CARDS) * np.uint8(ord(" ")), symbols], axis=2).view(np.uint16)[:, :, 0]
    order = (np.where(place < _PARKED, place, -1).astype(np.int32) << 8) - above
    cards = (np.sort(order << 16 | spaced, axis=1) & 0xFFFF).astype(np.uint16).view(np.uint8)
    heights = _HEIGHTS[at_home.reshape(count, -1, 4).sum(axis=1)]
    ends = np.full((count, 1), ord("\n"), np.uint8)
    return np.hstack([heights, cards, ends]).tobytes().translate(None, b"\0").decode().splitlines()
