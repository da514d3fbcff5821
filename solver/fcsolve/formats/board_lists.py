"""Many boards in one file: JSON Lines, or boards in any form with a line `---` between them."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from fcsolve.formats.files import MEGABYTE, read_text
from fcsolve.formats.game_names import game_named_in
from fcsolve.game.board import Board
from fcsolve.game.errors import InputError
from fcsolve.game.rules import GAMES, Rules
from fcsolve.saving import FilePath

MOST_BOARDS = 500_000
LARGEST_FILE = 200 * MEGABYTE
TOO_MANY_BOARDS = f"a survey may hold {MOST_BOARDS:,} boards at most"

# A spreadsheet pads the line with separators, and a word processor makes one long dash of it.
_DIVIDER = re.compile(r"""(?m)^[ \t\xa0\ufeff"']*+(?:---|—-?)[ \t\xa0",;]*+$""")
_ONCE_A_BOARD = ("\n{", "\n[[", '"foundations"')  # quick to count
_SOMETHING = re.compile(r"[^\s,;]")
_SKIPPED = r"(?:[\s,\]\ufeff]|(?:#|//|```).*+)*+"
_BEFORE_JSON = re.compile(rf"{_SKIPPED}(?:\[\s*+(?=\{{|\[\s*+\[)|(?=\{{|\[\s*+\[))")  # which may open a list of boards
_BETWEEN_JSON = re.compile(_SKIPPED)
_NEXT_JSON = re.compile(r"\n(?=\{|\[\[)|\Z")


def read_boards(
    path: FilePath, rules: Rules, *, layout: str | None = None, dealing: str = "pysolfc"
) -> Iterator[Board]:
    """The file's boards in order. A bad one is named by its place and its line."""
    text = read_text(path, LARGEST_FILE)
    is_surely_long = any(text.count(mark) > MOST_BOARDS for mark in _ONCE_A_BOARD)
    if is_surely_long or len(spans := list(islice(_spans(text), MOST_BOARDS + 1))) > MOST_BOARDS:
        raise InputError(TOO_MANY_BOARDS)
    if spans and rules.game == "freecell" and (game := game_named_in(text[: spans[0][1]])):
        message = f"The file mentions {GAMES[game].title} but is read as FreeCell; --game {game} changes that."
        logging.getLogger("fcsolve").warning(message)
    for place, (start, end) in enumerate(spans, 1):
        try:
            yield _read_one(text[start:end], rules, layout, dealing)
        except InputError as error:
            line = text.count("\n", 0, start) + 1
            hint = "; or put a line --- between the boards" if "more than one board" in str(error) else ""
            raise InputError(f"board {place:,}, from line {line:,} of the file: {error}{hint}") from None


def _spans(text: str) -> Iterator[tuple[int, int]]:
    if (opening := _BEFORE_JSON.match(text)) and not _DIVIDER.search(text):
        yield from _json_spans(text, opening.end())
        return
    start = 0
    for divider in _DIVIDER.finditer(text):
        if _SOMETHING.search(text, start, divider.start()):
            yield start, divider.start()
        start = divider.end() + 1
    if _SOMETHING.search(text, start):
        yield start, len(text)


def _json_spans(text: str, start: int) -> Iterator[tuple[int, int]]:
    """One value after another, on lines of their own or not. What is no JSON is left to the reader."""
    decoder = json.JSONDecoder()
    while (start := next(_BETWEEN_JSON.finditer(text, start)).end()) < len(text):
        try:
            end = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            end = next(_NEXT_JSON.finditer(text, start)).start()
        yield start, end
        start = end


def _read_one(text: str, rules: Rules, layout: str | None, dealing: str) -> Board:
    """Our own JSON needs none of the reader's care, which takes far longer."""
    from fcsolve.formats.reader import read_board

    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        fields = json.loads(text)
        if layout is None:
            return Board(**fields.get("board", fields), rules=rules)
    return read_board(text, rules, layout=layout, dealing=dealing)
