"""One reader for boards as people bring them. Its stages, each a module:

structured   rewrite JSON and Python lists as lines
lines        take off labels and comments; notice rulers
scanning     find the cards on each line, in one of the spellings
labels       find the labels that only their context shows
sheet        sort the lines into foundations, cells and the table
layouts      decide whether the table's lines are columns, rows (see grid) or the deck
faults       say what is missing, doubled or unreadable
"""

from os import PathLike

from fcsolve.formats.files import check_size, decode, read_text
from fcsolve.formats.reader.faults import check_cells, describe_faults
from fcsolve.formats.reader.layouts import LAYOUTS, arrange
from fcsolve.formats.reader.lines import split_lines, unindent
from fcsolve.formats.reader.sheet import Sheet, read_sheet
from fcsolve.formats.reader.structured import as_lines
from fcsolve.formats.spellings import SPELLINGS
from fcsolve.formats.text import clean
from fcsolve.game.board import Board
from fcsolve.game.deals import check_dealing
from fcsolve.game.errors import InputError
from fcsolve.game.rules import Rules, as_rules


def read_board(
    source: str | bytes | PathLike[str],
    rules: Rules | str = "freecell",
    *,
    layout: str | None = None,
    dealing: str = "pysolfc",
) -> Board:
    """The position that a text, bytes or a `Path` show. Raises `InputError` if there is not exactly one.

    `layout` says what the lines of cards are: "columns", "rows", or the "deck" in dealing order.
    Left out, it is worked out from the text. `dealing` is as in `deal`, and applies to a deck.
    """
    rules = as_rules(rules)
    if layout not in (None, *LAYOUTS):
        raise InputError(f"the layout is 'columns', 'rows' or 'deck', not {layout!r}")
    check_dealing(dealing)
    if isinstance(source, PathLike):
        source = read_text(source)
    check_size(len(source), "the input")
    text = clean(source if isinstance(source, str) else decode(source))
    sheet = _best_sheet(text)
    if not sheet.is_sound:
        raise InputError(describe_faults(sheet, rules, layout, text))
    reading = arrange(sheet, rules, layout, dealing)
    check_cells(sheet, rules)
    return Board(reading.columns, reading.cells, sheet.foundations, rules)


def _best_sheet(text: str) -> Sheet:
    """The text in the spelling that gives a whole deck, or else in the one that comes nearest."""
    lines = split_lines(as_lines(unindent(text)))
    sheets = []
    for spelling in SPELLINGS:
        sheet = read_sheet(lines, spelling)
        if sheet.is_sound:
            return sheet
        sheets.append(sheet)
    return max(sheets, key=lambda sheet: (bool(sheet.places), len(sheet.places) - len(sheet.unreadable)))
