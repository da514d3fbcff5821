"""Decides whether the lines of the table are columns, rows as on screen, or the deck in dealing order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from fcsolve.formats.reader import grid
from fcsolve.formats.reader.grid import CardLine
from fcsolve.formats.reader.lines import COLUMN_WORDS, ROW_WORDS, Kind, TextLine, ruler_marks
from fcsolve.formats.reader.sheet import Sheet
from fcsolve.formats.spellings import Token
from fcsolve.game.cards import DECK, KING, Card
from fcsolve.game.deals import dealt_heights, lay_out
from fcsolve.game.errors import InputError
from fcsolve.game.rules import COLUMN_COUNTS, GAMES, Rules

LAYOUTS = ("columns", "rows", "deck")

Columns: TypeAlias = Sequence[Sequence[Card]]


class Fit(IntEnum):
    """How well a layout explains the text."""

    LOOSE = 0  # only with empty columns that the text does not show
    FULL = 1  # the text shows every column
    MARKED = 2  # labels, a ruler or gaps say so
    FRESH = 3  # it has the very shape of a new deal


class Reading(NamedTuple):
    layout: str
    columns: Columns
    cells: Sequence[Card | None]
    fit: Fit


@dataclass(frozen=True)
class _Tableau:
    sheet: Sheet
    lines: list[CardLine]
    rules: Rules
    dealing: str
    is_forced: bool

    @property
    def filled(self) -> list[CardLine]:
        return [row for row in self.lines if row.cards]

    @property
    def widths(self) -> list[int]:
        return [len(row.cards) for row in self.filled]

    @property
    def has_begun(self) -> bool:
        """Whether a move must have been made."""
        return bool(self.sheet.home) or sum(self.widths) not in (len(DECK), sum(dealt_heights(self.rules)))

    def is_labelled(self, words: str) -> bool:
        return any(re.fullmatch(words, row.line.label or "?") for row in self.filled)

    @property
    def has_colons(self) -> bool:
        """fc-solve starts each column with a colon."""
        return any(row.line.label == "" and row.line.index is None for row in self.lines)

    def reading(self, layout: str, columns: Columns, fit: Fit) -> Reading:
        is_fresh = [len(column) for column in columns] == dealt_heights(self.rules)
        return Reading(layout, columns, self.sheet.cells, Fit.FRESH if is_fresh else fit)


def arrange(sheet: Sheet, rules: Rules, layout: str | None, dealing: str = "pysolfc") -> Reading:
    """The one reading of the table under `layout`, or under whichever layout fits."""
    table = _Tableau(sheet, sheet.table if layout == "deck" else _lines_of(sheet, rules), rules, dealing, bool(layout))
    if layout:
        return _READERS[layout](table)
    if not table.filled or table.has_colons or table.is_labelled(COLUMN_WORDS):
        return _as_columns(table)
    readings, objections = [], []
    for name in LAYOUTS if _may_be_deck(table) else LAYOUTS[:2]:
        try:
            readings.append(_READERS[name](table))
        except InputError as objection:
            objections.append(f"as {name}, {objection}")
    return _choose(table, readings, objections)


def _choose(table: _Tableau, readings: list[Reading], objections: list[str]) -> Reading:
    best = max((reading.fit for reading in readings), default=Fit.LOOSE)
    likely = [reading for reading in readings if reading.fit == best]
    if best == Fit.FULL and not _shows_empty_columns(likely[0]):
        likely += [reading for reading in readings if reading.fit < best and _could_arise(reading, table.rules)]
    is_plausible = any(_is_plausible(reading, table) for reading in likely)
    if not is_plausible and (advice := _other_game(table)):
        raise InputError(advice)
    if not likely:
        raise InputError(f"the lines fit no layout: {'; '.join(objections)}")
    if len({tuple(map(tuple, reading.columns)) for reading in likely}) > 1:
        first, second = (reading.layout for reading in sorted(likely, key=lambda r: LAYOUTS.index(r.layout))[:2])
        raise InputError(
            f"the board is a legal position both as {first} and as {second}; "
            f"choose with --layout {first} or --layout {second}"
        )
    if not is_plausible:
        doubt = "as rows, gaps may have been lost (write - for each, or use --layout rows if there are none)"
        raise InputError(f"the layout is in doubt: {'; '.join([doubt, *objections])}")
    return likely[0]


def _shows_empty_columns(reading: Reading) -> bool:
    """One blank line may be there by chance, but several that make up the number of columns are meant."""
    return reading.layout == "columns" and sum(not column for column in reading.columns) > 1


def _is_plausible(reading: Reading, table: _Tableau) -> bool:
    """Rows that lost their gaps, as they do on a web page, still make a board, but not the one that was meant."""
    if reading.layout != "rows" or reading.fit >= Fit.MARKED:
        return True
    if reading.fit == Fit.FULL and grid.is_rectangular(table.filled):
        return True
    return grid.could_show_gaps(table.filled) and _could_arise(reading, table.rules)


def _could_arise(reading: Reading, rules: Rules) -> bool:
    """Whether every card that lies higher than the deal reached was built there."""
    tops = (column[height - 1 :] for column, height in zip(reading.columns, dealt_heights(rules), strict=True))
    return all(rules.builds_on(card, under) for top in tops for under, card in pairwise(top))


def _lines_of(sheet: Sheet, rules: Rules) -> list[CardLine]:
    """The table's lines; or, if its cards come in one stream with breaks in it, a line for each stretch."""
    widths = [len(row.cards) for row in sheet.table if row.cards]
    is_stream = sum(widths) > KING and (len(widths) == 1 or max(widths) == 1)
    groups = grid.regroup(sheet.table) if is_stream else []
    if not min(COLUMN_COUNTS) <= len(groups) <= max(COLUMN_COUNTS) + rules.columns:
        return sheet.table
    line = TextLine(next(row.line.number for row in sheet.table if row.cards), "")
    return [CardLine(line, [Token(card, 3 * i, 3 * i + 2) for i, card in enumerate(cards)], []) for cards in groups]


def _as_columns(table: _Tableau) -> Reading:
    wanted = table.rules.columns
    piles = _numbered_piles(table) or _piles(table)
    shown = len(piles)
    if shown > wanted or (shown < wanted and table.filled and not table.is_forced and not _may_omit_columns(table)):
        raise InputError(_wrong_width(shown, table))
    fit = Fit.FULL if shown == wanted else Fit.LOOSE
    reading = table.reading("columns", [*piles, *[[]] * (wanted - shown)], fit)
    if reading.fit < Fit.FRESH and not table.is_forced and not table.has_colons and not table.is_labelled(COLUMN_WORDS):
        return _weigh_columns(reading, table)
    return reading


def _may_omit_columns(table: _Tableau) -> bool:
    """Editors drop blank lines at the end, and with them empty columns. They do not drop colons."""
    return table.has_begun and not table.has_colons and table.sheet.ruler is None


def _weigh_columns(reading: Reading, table: _Tableau) -> Reading:
    narrows = all(upper >= lower for upper, lower in pairwise(table.widths))
    if table.is_labelled(ROW_WORDS):
        raise InputError("the lines are labelled as rows")
    if grid.has_marked_gaps(table.filled) or (narrows and _has_ragged_gaps(table)):
        raise InputError("the lines have gaps in them (--layout columns closes those)")
    filled = [bool(column) for column in reading.columns]
    if reading.fit == Fit.FULL and filled != sorted(filled, reverse=True) and filled[0]:
        return reading._replace(fit=Fit.MARKED)  # no row is empty above another
    return reading


def _has_ragged_gaps(table: _Tableau) -> bool:
    """Spaces that only line the cards up are no gaps."""
    if not grid.has_wide_gaps(table.filled):
        return False
    slots = next(grid.placements(table.filled, None), None)
    return slots is None or any(row != slots[0][: len(row)] for row in slots)


def _numbered_piles(table: _Tableau) -> list[list[Card]] | None:
    """Piles labelled "Column 3" go where their numbers say, even if out of order or with empty ones left out."""
    rows = [row for row in table.lines if row.line.kind is not Kind.BLANK]
    piles = {row.line.index: row.cards for row in rows if row.line.index is not None}
    if not piles or len(piles) < len(rows):
        return None
    first = min(*piles, 1)
    if max(piles) - first >= max(table.rules.columns, len(piles)):
        return None
    return [piles.get(index, []) for index in range(first, max(piles) + 1)]


def _piles(table: _Tableau) -> list[list[Card]]:
    """Each line is a pile. Blank lines are empty piles as far as piles are lacking, those between cards first."""
    lines = table.lines
    marked = [index for index, row in enumerate(lines) if row.line.kind is not Kind.BLANK]
    if not marked:
        return []
    runs = [range(above + 1, below) for above, below in pairwise(marked)]
    if runs and all(runs) and marked[-1] - marked[0] >= table.rules.columns:
        runs = [run[1::2] for run in runs]  # double spacing
    blanks = [*(index for run in runs for index in run), *range(marked[0]), *range(marked[-1] + 1, len(lines))]
    kept = marked + blanks[: max(table.rules.columns - len(marked), 0)]
    return [lines[index].cards for index in sorted(kept)]


def _as_rows(table: _Tableau) -> Reading:
    rows, ruler, wanted = table.filled, table.sheet.ruler, table.rules.columns
    columns = _stack(rows, [list(range(len(row.cards))) for row in rows], wanted, packed=True)
    if not isinstance(columns, str) and (reading := table.reading("rows", columns, Fit.LOOSE)).fit == Fit.FRESH:
        return reading
    if ruler and len(ruler_marks(ruler)) != wanted:
        raise InputError(_wrong_width(len(ruler_marks(ruler)), table))
    if not rows:
        return table.reading("rows", [[]] * wanted, Fit.FULL)
    objections = []
    for slots in grid.placements(rows, ruler):
        columns = _stack(rows, slots, wanted)
        if not isinstance(columns, str):
            return table.reading("rows", columns, _fit_of_rows(columns, table))
        objections.append(columns)
    if (widest := max(table.widths)) > wanted:
        is_regular = table.widths[0] == widest
        raise InputError(_wrong_width(widest, table) if is_regular else f"a line of {widest} cards is too long")
    raise InputError(objections[0] if objections else "the cards do not line up (write - for each gap)")


def _stack(rows: list[CardLine], slots: grid.Slots, wanted: int, packed: bool = False) -> list[list[Card]] | str:
    """The columns that the rows make, or why they make none. Room to spare on the left is a margin."""
    placed = [
        dict(zip(places, row.cards if packed else [token.card for token in row.tokens], strict=True))
        for row, places in zip(rows, slots, strict=True)
    ]
    used = [slot for row in placed for slot, card in row.items() if card]
    margin = max(max(used, default=0) + 1 - wanted, 0)
    if min(used, default=0) < margin or any(len(set(places)) < len(places) for places in slots):
        return "the cards do not line up (write - for each gap)"
    columns: list[list[Card]] = [[] for _ in range(wanted)]
    for depth, (row, cards) in enumerate(zip(rows, placed, strict=True)):
        for slot, card in cards.items():
            if card and len(columns[slot - margin]) < depth:
                return f"{card}{f' on line {row.line.number}' if row.line.number else ''} has a gap above it"
            if card:
                columns[slot - margin].append(card)
    return columns


def _fit_of_rows(columns: Columns, table: _Tableau) -> Fit:
    heights = [len(column) for column in columns]
    shown = heights[next(index for index, height in enumerate(heights) if height) :]
    has_gaps = shown != sorted(shown, reverse=True)
    if has_gaps or table.sheet.ruler or table.is_labelled(ROW_WORDS):
        return Fit.MARKED
    return Fit.FULL if all(heights) else Fit.LOOSE


def _may_be_deck(table: _Tableau) -> bool:
    """All the cards on one line, one to a line, or in lines too long to be anything else."""
    widths = table.widths
    if table.has_begun:
        return False
    ends_in_cells = sum(dealt_heights(table.rules)) < sum(widths) and not table.sheet.cell_lines
    is_wrapped = min(widths[:-1], default=len(DECK)) > max(COLUMN_COUNTS)
    return is_wrapped or max(widths) == 1 or (ends_in_cells and set(widths[:-1]) == {table.rules.columns})


def _as_deck(table: _Tableau) -> Reading:
    cards, rules = [card for row in table.lines for card in row.cards], table.rules
    if len(cards) == len(DECK):
        board = lay_out(cards, rules, table.dealing)
        return Reading("deck", board.columns, board.cells, Fit.FRESH)
    if table.has_begun:
        raise InputError(f"only a new deal can be given in dealing order, and these are {len(cards)} cards")
    return table.reading("deck", [cards[first :: rules.columns] for first in range(rules.columns)], Fit.FRESH)


def _other_game(table: _Tableau) -> str | None:
    """Advice for a new deal that has another number of columns."""
    widths = table.widths
    if table.sheet.home or not widths:
        return None
    counts = []
    if widths[0] - widths[-1] <= 1 and widths == sorted(widths, reverse=True):
        counts.append(len(widths))
    if len(set(widths[:-1])) == 1 and widths[-1] <= widths[0]:
        counts.append(widths[0])
    counts = [count for count in counts if count in COLUMN_COUNTS and count != table.rules.columns]
    if not counts or sum(widths) < len(DECK) - max(game.dealt_to_cells for game in GAMES.values()):
        return None
    seahaven = GAMES["seahaven"].columns
    advice = _wrong_width(seahaven if seahaven in counts else counts[0], table)
    return advice + (", or --layout deck if the cards are in dealing order" if sum(widths) == len(DECK) else "")


def _wrong_width(count: int, table: _Tableau) -> str:
    fixes = [f"--game {name}" for name, game in GAMES.items() if game.columns == count][:1]
    fixes += [f"--columns {count}"] if count in COLUMN_COUNTS else []
    advice = f"; use {' or '.join(fixes)}" if fixes else ""
    return (
        f"the board has {count} column{'s' * (count != 1)}, but {table.rules.title} has {table.rules.columns}{advice}"
    )


_READERS: dict[str, Callable[[_Tableau], Reading]] = {"columns": _as_columns, "rows": _as_rows, "deck": _as_deck}
