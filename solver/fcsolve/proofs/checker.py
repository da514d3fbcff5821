"""Confirms that a set of positions is closed, holds the start and holds no win. It uses nothing of the engine."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from fcsolve.game.board import Board
from fcsolve.proofs.files import Proof, read_proof
from fcsolve.proofs.positions import PAIRS, SYMBOL, WON, Position, parse, position_of, spell
from fcsolve.proofs.steps import Game
from fcsolve.saving import FilePath

_MOST_TIDYINGS = 200_000  # for one step; giving up can only reject
_PROGRESS_EVERY = 2_000


@dataclass(frozen=True)
class ProofCheck:
    """Whether a proof of so many `positions` shows that the board is lost; if not, `reason` says why."""

    valid: bool
    positions: int
    reason: str | None = None


def check_proof(board: Board, path: FilePath, *, progress: Callable[[int, int], object] | None = None) -> ProofCheck:
    """Check that the proof in a file shows `board` to be lost. A file that is no proof raises `InputError`.

    `progress` is called now and then with the number of positions checked, and the number in all.
    """
    proof = read_proof(path)
    reason = next(faults(board, proof, progress), None)
    return ProofCheck(reason is None, len(proof.lines), reason)


def faults(board: Board, proof: Proof, progress: Callable[[int, int], object] | None = None) -> Iterator[str]:
    rules, stated = board.rules, proof.rules
    if any(getattr(rules, name) != getattr(stated, name) for name in ("by_suit", "cells", "columns", "empty")):
        yield f"it is a proof for {stated.title}, not for {rules.title}"
    game = Game(rules)
    members = _Members(game, proof)
    if not members.cover(position_of(board)):
        yield "the start is not in the set"
    for number, line in enumerate(proof.lines, 1):
        position = parse(line)
        if position[0] == WON:
            yield f"position {number:,} is a win"
        if not all(map(members.cover, game.steps(position))):
            yield f"a step from position {number:,} leaves the set"
        if progress and number % _PROGRESS_EVERY == 0:
            progress(number, len(proof.lines))


class _Members:
    def __init__(self, game: Game, proof: Proof) -> None:
        self._game, self._lines = game, frozenset(proof.lines)
        self._pairs = [(SYMBOL[pair], *(SYMBOL[card] for card in PAIRS[pair])) for pair in proof.blurred]
        self._loose = cache(self._find_loose)

    def cover(self, position: Position) -> bool:
        """Whether some member is at least as near to a win as all that `position` stands for."""
        return spell(position) in self._lines or self._cover_tidied(position, set())

    def _cover_tidied(self, position: Position, tried: set[str]) -> bool:
        """Any series of tidyings will do, so the proof's maker may choose among them as it likes."""
        for tidied in self._game.tidyings(position):
            line = spell(tidied)
            if line in self._lines:
                return True
            if line not in tried and len(tried) < _MOST_TIDYINGS:
                tried.add(line)
                if self._cover_tidied(tidied, tried):
                    return True
        return spell(self._blur(position)) in self._lines

    def _blur(self, position: Position) -> Position:
        """Blur the listed pairs whose cards are both loose. Blurring any pair is sound: it only adds positions."""
        home, parked, columns = position
        loose = parked + "".join(map(self._loose, columns))
        for blurred, first, second in self._pairs:
            if first in loose and second in loose:
                parked = parked.replace(first, blurred).replace(second, blurred)
                columns = [column.replace(first, blurred).replace(second, blurred) for column in columns]
        return home, parked, columns

    def _find_loose(self, column: str) -> str:
        """The run on top, without its base unless that is the root."""
        for level in range(len(column) - 1, 0, -1):
            if column[level] not in self._game.takes[column[level - 1]]:
                return column[level + 1 :]
        return column
