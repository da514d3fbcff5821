"""Sorts the lines of a text into foundations, cells, the table, and prose around them."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from fcsolve.formats.reader.grid import CardLine, cell_slots
from fcsolve.formats.reader.labels import (
    CELLS_IN_FRAME,
    names_pile,
    under_headings,
    with_bare_labels,
    with_cells_above_ruler,
)
from fcsolve.formats.reader.lines import Kind, TextLine, ruler_marks
from fcsolve.formats.reader.scanning import heights, is_prose, scan_board
from fcsolve.formats.spellings import Spelling, Word, find_foundations
from fcsolve.game.cards import DECK, Card, card_of, suit_of


@dataclass
class Sheet:
    """What a text holds when it is read in one spelling."""

    table: list[CardLine] = field(default_factory=list)  # with the blank lines that may be empty columns
    ruler: TextLine | None = None
    cells: list[Card | None] = field(default_factory=list)
    cell_lines: list[CardLine] = field(default_factory=list)
    home: list[Card] = field(default_factory=list)
    unreadable: list[tuple[TextLine, Word]] = field(default_factory=list)
    skipped: list[CardLine] = field(default_factory=list)

    @cached_property
    def foundations(self) -> dict[str, int]:
        return heights(self.home)

    @cached_property
    def places(self) -> dict[Card, list[str]]:
        """Where in the text each card is."""
        places: dict[Card, list[str]] = {}
        for card in self._cards_at_home():
            places.setdefault(card, []).append("the foundations")
        for card in filter(None, self.cells):
            places.setdefault(card, []).append("the cells")
        for count, row in enumerate(self.table, 1):
            for card in row.cards:
                places.setdefault(card, []).append(f"line {row.line.number}" if row.line.number else f"list {count}")
        return places

    @property
    def is_sound(self) -> bool:
        """Whether it holds each card once, and nothing unreadable."""
        is_deck = len(self.places) == len(DECK) and all(len(places) == 1 for places in self.places.values())
        return is_deck and not self.unreadable

    def _cards_at_home(self) -> list[Card]:
        """A foundation is given by its top card alone, or by every card."""
        cards = []
        for suit, height in self.foundations.items():
            listed = [card for card in self.home if suit_of(card) == suit]
            cards += listed if len(listed) > 1 else [card_of(rank + 1, suit) for rank in range(height)]
        return cards


def read_sheet(lines: list[TextLine], spelling: Spelling) -> Sheet:
    rows = scan_board(lines, spelling)
    rows = with_bare_labels(rows, spelling)
    rows = under_headings(rows, spelling)
    rows = with_cells_above_ruler(rows)
    sheet = Sheet()
    for index, row in enumerate(rows):
        if row.line.kind is Kind.FOUNDATIONS:
            _add_foundations(sheet, row, spelling)
        elif row.line.kind is Kind.CELLS:
            _add_cells(sheet, row, rows[:index], rows[index + 1 :])
        else:
            _add_to_table(sheet, row, rows[index - 1] if index else None)
    sheet.table = _without_empty_titles(sheet.table)
    return sheet


def _add_foundations(sheet: Sheet, row: CardLine, spelling: Spelling) -> None:
    cards, words = find_foundations(row.line.text, spelling)
    if words and not cards:
        sheet.skipped.append(row._replace(words=words))
        return
    sheet.home += cards
    sheet.unreadable += [(row.line, word) for word in words]


def _add_cells(sheet: Sheet, row: CardLine, before: list[CardLine], after: list[CardLine]) -> None:
    row = row._replace(words=[word for word in row.words if not re.fullmatch("[a-j]", word.text)])
    if is_prose(row):
        sheet.skipped.append(row)
        return
    sheet.unreadable += [(row.line, word) for word in row.words]
    sheet.cell_lines.append(row)
    margin = row.line.margin
    ruler = next((other.line for other in after if other.line.kind is Kind.RULER), None)
    if row.line.label is None and ruler:
        # fc-solve underlines each row of four cells.
        margin = ruler_marks(ruler)[0][0] - 1
        earlier = sum(other.line.kind is Kind.RULER and "-" in other.line.text for other in before)
        sheet.cells += [None] * (earlier * CELLS_IN_FRAME - len(sheet.cells))
    sheet.cells += cell_slots(row, margin)


def _add_to_table(sheet: Sheet, row: CardLine, previous: CardLine | None) -> None:
    kind = row.line.kind
    has_begun = any(other.cards for other in sheet.table)
    if kind is Kind.BLANK:
        follows_title = previous is not None and previous.line.kind is Kind.PLAIN and is_prose(previous)
        if not follows_title:
            sheet.table.append(row)
    elif kind is Kind.PLAIN and not is_prose(row):
        sheet.unreadable += [(row.line, word) for word in row.words]
        if len(row.tokens) > 1 and not row.cards and row.line.label is None:
            # Perhaps an empty column, perhaps the outlines of empty cells.
            sheet.table.append(row._replace(line=replace(row.line, kind=Kind.BLANK)))
        elif row.tokens or row.line.label is not None:
            sheet.table.append(row)
    else:
        if not has_begun:
            sheet.table = [other for other in sheet.table if other.line.kind is not Kind.BLANK]
        if kind is Kind.PLAIN:
            sheet.skipped.append(row)
        elif kind is Kind.RULER and not has_begun:
            sheet.ruler = row.line


def _without_empty_titles(table: list[CardLine]) -> list[CardLine]:
    """Without cards, "Column 3:" is an empty column, but "Game 3:" is a title."""
    labels = {row.line.label for row in table if row.cards}
    is_numbered = any(row.line.index is not None for row in table if row.cards)

    def is_title(row: CardLine) -> bool:
        label = row.line.label
        if row.cards or not label or label in labels or (len(label) == 1 and None not in labels):
            return False
        return not (names_pile(row.line) and (is_numbered or not labels))

    return [row for row in table if not is_title(row)]
