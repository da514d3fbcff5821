"""One reader for boards as people bring them. Its stages, each a module:

structured   rewrite JSON, Python lists and spreadsheets as lines
lines        take off labels and comments; notice rulers
scanning     find the cards on each line in one spelling, and the labels and notes that only context shows
sheet        sort the lines into foundations, cells and the table
top_row      take cells and foundations that have no label off the table
layouts      read the table's lines as columns, as rows (see grid) and as the deck
choice       take the spelling and the reading that are meant, or ask
faults       say what is missing, doubled or unreadable, and draft the rest
"""

from os import PathLike

from fcsolve.formats.files import check_size, decode, read_text
from fcsolve.formats.kpat import is_saved_game, read_saved_game
from fcsolve.formats.reader.choice import best_sheet, choose
from fcsolve.formats.reader.faults import Draft, check_cells, describe_faults, draft_of
from fcsolve.formats.reader.layouts import LAYOUTS
from fcsolve.formats.reader.scanning import heights
from fcsolve.formats.text import clean
from fcsolve.game.board import Board
from fcsolve.game.deals import check_dealing
from fcsolve.game.errors import InputError, check_kind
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
    A KPat saved game gives the position in which it was saved, under its own rules if `rules` are FreeCell's.
    """
    rules = as_rules(rules)
    if layout not in [None, *LAYOUTS]:
        raise InputError(f"the layout is 'columns', 'rows' or 'deck', not {layout!r}")
    check_dealing(dealing)
    text = _text_of(source)
    if is_saved_game(text):
        return read_saved_game(text, **({} if rules == Rules() else rules.to_json())).position
    text = clean(text)
    sheet, is_sound = best_sheet(text, rules)
    if not is_sound:
        raise InputError(describe_faults(sheet, rules, layout, text))
    reading = choose(sheet, rules, layout, dealing)
    check_cells(reading.sheet, rules)
    return Board(reading.columns, reading.sheet.cells, heights(reading.sheet.home), rules)


def read_draft(source: str | bytes, rules: Rules) -> Draft:
    """The piles of a board even if it is faulty. Raises `InputError` only if there is no table to show."""
    text = _text_of(source)
    try:
        board = read_board(text, rules)
    except InputError as fault:
        return draft_of(best_sheet(clean(text), rules)[0], rules, str(fault))
    return Draft([[*column] for column in board.columns], [*board.cells])


def _text_of(source: str | bytes | PathLike[str]) -> str:
    check_kind("a board to read", source, str | bytes | bytearray | PathLike, "text, bytes or a Path")
    if isinstance(source, PathLike):
        source = read_text(source)
    check_size(len(source), "the input")
    return source if isinstance(source, str) else decode(source)
