"""One line for each deal and rule set, written as the blocks come."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TextIO

from fcsolve.engine.decide.batch import VERDICTS
from fcsolve.game.errors import InputError
from fcsolve.game.rules import Rules
from fcsolve.saving import FilePath
from fcsolve.survey.chunks import Chunk

STANDARD_OUTPUT = "-"
_DEALS_AT_ONCE = 2000


@contextmanager
def csv_writer(path: FilePath, rule_sets: Sequence[Rules]) -> Iterator[Callable[[Mapping[Rules, Chunk]], None]]:
    """A function that writes a block. The file gets its name only when it is whole."""
    wide = any(rules != Rules(rules.game, cells=rules.cells) for rules in rule_sets)

    def write(block: Mapping[Rules, Chunk]) -> None:
        for start in range(0, len(block[rule_sets[0]].deals), _DEALS_AT_ONCE):
            rows = slice(start, start + _DEALS_AT_ONCE)
            games = [_lines(rules, block[rules], rows, wide) for rules in rule_sets]
            with _explaining(path):
                file.write("".join(chain.from_iterable(zip(*games, strict=True))))

    with _opened(path) as file:
        file.write("deal,game,cells,verdict,states" + (",columns,empty\n" if wide else "\n"))
        yield write


def _lines(rules: Rules, chunk: Chunk, rows: slice, wide: bool) -> list[str]:
    middles = [f",{rules.game},{rules.cells},{VERDICTS[code]}," for code in range(len(VERDICTS))]
    end = f",{rules.columns},{rules.empty}\n" if wide else "\n"
    columns = chunk.deals[rows].tolist(), chunk.verdicts[rows].tolist(), chunk.states[rows].tolist()
    return [f"{deal}{middles[code]}{states}{end}" for deal, code, states in zip(*columns, strict=True)]


@contextmanager
def _opened(path: FilePath) -> Iterator[TextIO]:
    if path in (STANDARD_OUTPUT, "/dev/stdout"):
        yield sys.stdout
        return
    is_stream = os.path.exists(path) and not os.path.isfile(path)
    target = os.path.realpath(path)
    draft = path if is_stream else f"{target}.{os.getpid()}.partial"
    with _explaining(path):
        file = open(draft, "w", encoding="ascii", newline="")  # noqa: SIM115  (closing can fail too)
    try:
        yield file
        with _explaining(path):
            file.close()
            if not is_stream:
                os.replace(draft, target)
    finally:
        with suppress(OSError):
            file.close()
        if not is_stream:
            with suppress(OSError):
                os.unlink(draft)


@contextmanager
def _explaining(path: FilePath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {str(error.strerror).lower()}") from None
