"""One line for each deal and rule set, written as the blocks come."""

import csv
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain, repeat

from fcsolve.engine.decide.batch import VERDICTS
from fcsolve.game.rules import Rules
from fcsolve.saving import FilePath, writing
from fcsolve.survey.chunks import Chunk

_DEALS_AT_ONCE = 2000


@contextmanager
def csv_writer(path: FilePath, rule_sets: Sequence[Rules]) -> Iterator[Callable[[Mapping[Rules, Chunk]], None]]:
    """A function that writes a block. The file gets its name only when it is whole."""
    wide = any(rules != Rules(rules.game, cells=rules.cells) for rules in rule_sets)

    def write_rows(rows: Iterable[Iterable[object]]) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        write(text.getvalue().encode()) if write else sys.stdout.write(text.getvalue())

    def write_block(block: Mapping[Rules, Chunk]) -> None:
        for start in range(0, len(block[rule_sets[0]].deals), _DEALS_AT_ONCE):
            games = [_rows(rules, block[rules], slice(start, start + _DEALS_AT_ONCE), wide) for rules in rule_sets]
            write_rows(chain.from_iterable(zip(*games, strict=True)))

    with nullcontext() if path in ("-", "/dev/stdout") else writing(path) as write:
        write_rows([["deal", "game", "cells", "verdict", "states", *["columns", "empty"] * wide]])
        yield write_block


def _rows(rules: Rules, chunk: Chunk, rows: slice, wide: bool) -> Iterator[Iterable[object]]:
    verdicts = [VERDICTS[code] for code in chunk.verdicts[rows].tolist()]
    usual = chunk.deals[rows].tolist(), repeat(rules.game), repeat(rules.cells), verdicts, chunk.states[rows].tolist()
    return zip(*usual, *[repeat(rules.columns), repeat(rules.empty)] * wide, strict=False)
