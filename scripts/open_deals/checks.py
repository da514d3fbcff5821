"""Tests the verdicts of a list in three ways: by proofs, by disguised boards and against later published verdicts."""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from fcsolve import Board, InputError, Rules, deal, verdicts
from scripts.losses.evidence import Settled, proof_name, read_settled, settle, write_settled
from scripts.open_deals.deciding import RISING_LIMITS, Decided

SEED = 1
PROVED, LARGEST, DISGUISED = 200, 3, 5_000


class Agreement(NamedTuple):
    check: str
    cells: int
    deals: int
    failed: list[int]


class Prover:
    """Makes and checks proofs, and notes each in `table`. It skips those noted there, unless `kept` lacks the file."""

    def __init__(self, table: Path, kept: Path | None) -> None:
        self._table, self._kept = table, kept
        self.noted = {(row.cells, row.deal): row for row in (read_settled(table) if table.exists() else [])}

    def prove(self, cells: int, number: int) -> Settled:
        is_lacking = self._kept and not (self._kept / proof_name(cells, number)).exists()
        if (cells, number) not in self.noted or is_lacking:
            self.noted[cells, number] = settle(cells, number, self._table.parent, self._kept)
            write_settled(self._table, self.noted.values())
        return self.noted[cells, number]

    def prove_sample(self, decided: Decided) -> list[Settled]:
        sample = _sample(decided.deals("unsolvable"), PROVED)
        return [self.prove(decided.source.cells, number) for number in tqdm(sample, unit="proof", disable=None)]

    def prove_largest(self, decided: Decided) -> list[Settled]:
        """A proof has no more positions than its search, so go down the searches until none can give a larger one."""
        largest: list[Settled] = []
        for number in sorted(decided.deals("unsolvable"), key=decided.positions.__getitem__, reverse=True):
            if len(largest) == LARGEST and decided.positions[number] <= largest[-1].size:
                break
            try:
                largest.append(self.prove(decided.source.cells, number))
            except InputError as refusal:  # the checker cannot hold it
                tqdm.write(f"Deal {number}: {refusal}")
            largest = sorted(largest, key=lambda row: (row.verdict == "unsolvable", -row.size))[:LARGEST]
        return largest


def of_proofs(check: str, proofs: list[Settled]) -> Agreement:
    return Agreement(check, proofs[0].cells, len(proofs), unproved(proofs))


def unproved(proofs: list[Settled]) -> list[int]:
    return [row.deal for row in proofs if row.verdict != "unsolvable"]


def search_disguised(decided: Decided) -> Agreement:
    rules, chance = Rules(cells=decided.source.cells), random.Random(SEED)
    sample = _sample(decided.deals("unsolvable"), DISGUISED)
    boards = [disguised(deal(number, rules), chance) for number in sample]
    found = verdicts(boards, limits=RISING_LIMITS[-1])
    failed = [number for number, verdict in zip(sample, found, strict=True) if verdict != "unsolvable"]
    return Agreement("seeded losses, lost again with the suits and columns permuted", rules.cells, len(sample), failed)


def disguised(board: Board, chance: random.Random) -> Board:
    """The same opening, with other suits that keep the colours apart, and the columns in another order."""
    suits = "CSDH"
    while suits == "CSDH":
        suits = "".join(suit for colour in chance.sample(["CS", "DH"], 2) for suit in chance.sample(colour, 2))
    renamed = str.maketrans("CSDH", suits)
    columns = chance.sample(board.columns, len(board.columns))
    return Board([[card.translate(renamed) for card in column] for column in columns], rules=board.rules)


def compare_with_later(decided: Decided, later: Mapping[int, str]) -> Agreement:
    failed = [number for number, verdict in later.items() if decided.verdicts[number] != verdict]
    won = sum(verdict == "solvable" for verdict in later.values())
    check = f"the same verdict as Fish later found ({won:,} won, {len(later) - won:,} lost)"
    return Agreement(check, decided.source.cells, len(later), failed)


def _sample(deals: list[int], size: int) -> list[int]:
    return random.Random(SEED).sample(deals, min(size, len(deals)))
