"""Many boards in one file: JSON Lines, or boards in any form with a line `---` between them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from fcsolve.formats.files import MEGABYTE, read_text
from fcsolve.game.board import Board
from fcsolve.game.errors import InputError
from fcsolve.game.rules import Rules
from fcsolve.saving import FilePath

MOST_BOARDS = 500_000
LARGEST_FILE = 200 * MEGABYTE
TOO_MANY_BOARDS = f"a survey may hold {MOST_BOARDS:,} boards at most"

# A spreadsheet pads the line with separators, and a word processor makes one long dash of it.
_DIVIDER = re.compile(r"""(?m)^[ \t\xa0\ufeff"']*+(?:---|—-?)[ \t\xa0",;]*+$""")
_FILLED_LINE = re.compile(r"(?m)^[ \t\xa0\ufeff]*+(?!#|//|```).+")
_SOMETHING = re.compile(r"[^\s,;]")
_JSON_LINES = re.compile(r"(?:\s*+(?:#|//|```).*+)*+\s*+\{.*\},?[ \t]*+\n\s*+[^-—\s]")


def read_boards(
    path: FilePath, rules: Rules, *, layout: str | None = None, dealing: str = "pysolfc"
) -> Iterator[Board]:
    """The file's boards in order. A bad one is named by its place and its line."""
    text = read_text(path, LARGEST_FILE)
    spans = list(islice(_spans(text), MOST_BOARDS + 1))
    if len(spans) > MOST_BOARDS:
        raise InputError(TOO_MANY_BOARDS)
    for place, (start, end) in enumerate(spans, 1):
        try:
            yield _read_one(text[start:end], rules, layout, dealing)
        except InputError as error:
            line = text.count("\n", 0, start) + 1
            hint = "; if these are several boards, put a line --- between them" if _is_crowded(spans, text) else ""
            raise InputError(f"board {place:,}, from line {line:,} of the file: {error}{hint}") from None


def _spans(text: str) -> Iterator[tuple[int, int]]:
    if _JSON_LINES.match(text) and not _DIVIDER.search(text):
        yield from (line.span() for line in _FILLED_LINE.finditer(text))
        return
    start = 0
    for divider in _DIVIDER.finditer(text):
        if _SOMETHING.search(text, start, divider.start()):
            yield start, divider.start()
        start = divider.end() + 1
    if _SOMETHING.search(text, start):
        yield start, len(text)


def _read_one(text: str, rules: Rules, layout: str | None, dealing: str) -> Board:
    """Our own JSON needs none of the reader's care, which takes thirty times as long."""
    from fcsolve.formats.reader import read_board

    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        fields = json.loads(text)
        if layout is None:
            return Board(**fields.get("board", fields), rules=rules)
    return read_board(text, rules, layout=layout, dealing=dealing)


def _is_crowded(spans: list[tuple[int, int]], text: str) -> bool:
    """Whether the file is one piece that is long enough for two decks."""
    return len(spans) == 1 and len(text) > 2 * 2 * 52
