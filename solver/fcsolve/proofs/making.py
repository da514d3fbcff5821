"""Writes down the positions that a lost search has stored."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from fcsolve.engine.core.numbering import CARD_NAMES
from fcsolve.engine.deciding.sweeper import Sweeper
from fcsolve.engine.tuned.closed_set import AT_HOME, ClosedSet, PositionRows
from fcsolve.engine.tuned.searcher import Searcher
from fcsolve.formats.arguments import BoardLike, as_board
from fcsolve.game.board import Board
from fcsolve.game.errors import InputError, check_kind
from fcsolve.game.limits import DEFAULT_LIMITS, Limits, as_limits
from fcsolve.game.replay import verify
from fcsolve.game.result import Result
from fcsolve.game.rules import Rules
from fcsolve.proofs.files import MOST_POSITIONS, PROOF_FILE, Proof, save_proof
from fcsolve.proofs.game import Game
from fcsolve.proofs.members import Blurring
from fcsolve.proofs.positions import COLOUR, HEIGHTS, PAIRS, SUITS, SYMBOL, Symbols, spell
from fcsolve.saving import FilePath, check_writable

if TYPE_CHECKING:
    from fcsolve.engine.general.boards import Decider, Member

_PLAIN = np.array([ord(SYMBOL[name]) for name in CARD_NAMES], np.uint8)
_BLURRED = np.array([ord(SYMBOL[name[0] + COLOUR[name[1]]]) for name in CARD_NAMES], np.uint8)
_HEIGHTS = np.frombuffer(HEIGHTS.encode(), np.uint8)


def write_proof(board: BoardLike, path: FilePath, *, limits: Limits = DEFAULT_LIMITS, force: bool = False) -> Result:
    """Decide `board` and, only if it is unsolvable, write the proof. A win is the first found, and is not shortened.

    With `force` the proof may replace a file that is no proof, though never the board's own.
    """
    source = board if isinstance(board, os.PathLike) else None
    board, limits = as_board(board), as_limits(limits)
    check_kind("path", path, str | os.PathLike, "a file's name")
    check_kind("force", force, bool, "True or False")
    check_writable(path, PROOF_FILE, source, force=force)
    result, proof = prove(board, limits)
    if proof:
        save_proof(path, board, proof, force=force)
    return result


def prove(board: Board, limits: Limits = DEFAULT_LIMITS) -> tuple[Result, Proof | None]:
    sweeper = Sweeper(board.rules, limits)
    result = sweeper.decide(board)
    if result.verdict == "solvable" and not verify(board, result.moves).won:
        raise RuntimeError("the checker rejected the win that was found")
    if result.verdict != "unsolvable":
        return result, None
    if isinstance(prover := sweeper.prover, Searcher):
        return result, proof_of(ClosedSet(prover), board.rules)
    return result, general_proof_of(prover, board.rules)


def proof_of(found: ClosedSet, rules: Rules) -> Proof:
    """From the tuned search. Positions that differ only by blurred twins become one line."""
    _check_size(found.size)
    blurred = [pair for pair, (card, _) in PAIRS.items() if card in found.blurred]
    lines = sorted({line for rows in found for line in _lines(rows, rules)})
    kind = "pooled" if found.is_pooled else "local" if found.is_local else "plain"
    return Proof(rules, blurred, lines, kind, found.light_ranks)


def general_proof_of(decider: "Decider", rules: Rules) -> Proof:
    _check_size(decider.searcher.state.stored)
    blurred = sorted(decider.blurred(), key=SYMBOL.__getitem__)
    form = Blurring(Game(rules), blurred).form
    lines = sorted(form(_symbols(member, rules)) for member in decider.closed_set())
    return Proof(rules, blurred, lines, "pooled" if decider.is_pooled else "general")


def _check_size(positions: int) -> None:
    if positions > MOST_POSITIONS:
        raise InputError(
            f"the board is unsolvable, but its proof has {positions:,} positions; the limit is {MOST_POSITIONS:,}"
        )


def _symbols(member: "Member", rules: Rules) -> Symbols:
    def spelt(cards: Iterable[str]) -> str:
        return "".join(map(SYMBOL.__getitem__, cards))

    home = "".join(HEIGHTS["".join(member.home).count(suit)] for suit in SUITS)
    return home, spelt(member.parked), [*map(spelt, member.columns), *[""] * (rules.columns - len(member.columns))]


def _lines(rows: PositionRows, rules: Rules) -> Iterator[str]:
    for line in _unsorted_lines(rows):
        home, *columns = line.split(" ")
        yield spell((home[:4], home[4:], columns + [""] * (rules.columns - len(columns))))


def _unsorted_lines(rows: PositionRows) -> list[str]:
    """The foundations and parked cards, then a space and the cards of each column. Zero bytes are padding."""
    place, above, is_blurred = rows
    count, at_home = len(place), place == AT_HOME
    symbols = np.where(is_blurred, _BLURRED, _PLAIN) * ~at_home
    ordered = np.sort((place.astype(np.int32) << 8) - above + 127 << 8 | symbols, axis=1)
    begins_column = (np.diff(ordered >> 16, prepend=AT_HOME) != 0) & (ordered >= 0)
    cards = np.stack([begins_column * ord(" "), ordered & 0xFF], axis=2).astype(np.uint8).reshape(count, -1)
    heights = _HEIGHTS[at_home.reshape(count, -1, 4).sum(axis=1)]
    ends = np.full((count, 1), ord("\n"), np.uint8)
    return np.hstack([heights, cards, ends]).tobytes().translate(None, b"\0").decode().splitlines()
