"""One line for each deal and rule set, written as the blocks come."""

import csv
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain, repeat

from fcsolve.engine.decide.batch import VERDICTS
from fcsolve.game.rules import Rules
from fcsolve.saving import FilePath, writing
from fcsolve.survey.chunks import Block, Chunk, with_values
from fcsolve.survey.measures import VERDICT, columns_of, plain_value

_DEALS_AT_ONCE = 2000


@contextmanager
def csv_writer(
    path: FilePath, rule_sets: Sequence[Rules], measures: Sequence[str]
) -> Iterator[Callable[[Block], None]]:
    """A function that writes a block. The file gets its name only when it is whole."""
    wide = any(rules != Rules(rules.game, cells=rules.cells) for rules in rule_sets)
    header = ["deal", "game", "cells", "verdict", "states", *["columns", "empty"] * wide, *columns_of(measures)]

    def write_rows(rows: Iterable[Iterable[object]]) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        if write:
            write(text.getvalue().encode())
        else:
            sys.stdout.write(text.getvalue())

    def write_block(block: Block) -> None:
        chunks = {rules: with_values(chunk, block, rules) for rules, chunk in block[VERDICT].items()}
        for start in range(0, len(chunks[rule_sets[0]].deals), _DEALS_AT_ONCE):
            some = slice(start, start + _DEALS_AT_ONCE)
            games = [_rows(rules, chunk.select(some), wide) for rules, chunk in chunks.items()]
            write_rows(chain.from_iterable(zip(*games, strict=True)))

    with nullcontext() if path in ("-", "/dev/stdout") else writing(path) as write:
        write_rows([header])
        yield write_block


def _rows(rules: Rules, chunk: Chunk, wide: bool) -> Iterator[Iterable[object]]:
    verdicts = [VERDICTS[code] for code in chunk.verdicts.tolist()]
    usual = chunk.deals.tolist(), repeat(rules.game), repeat(rules.cells), verdicts, chunk.states.tolist()
    values = [map(plain_value, repeat(column), numbers.tolist()) for column, numbers in chunk.values.items()]
    return zip(*usual, *[repeat(rules.columns), repeat(rules.empty)] * wide, *values, strict=False)
