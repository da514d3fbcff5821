"""Sorts the lines of a text into foundations, cells, the table, and prose around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from fcsolve.formats.reader import scanning
from fcsolve.formats.reader.grid import CardLine, cell_slots
from fcsolve.formats.reader.lines import Kind, TextLine, names_pile, ruler_marks
from fcsolve.formats.reader.scanning import is_prose
from fcsolve.formats.spellings import Spelling, Word, count_cards, find_foundations, rank_named
from fcsolve.game.cards import DECK, RANKS, SUITS, Card, card_of, suit_of

_FC_SOLVE_CELLS = _FC_SOLVE_STEP = 4  # cells to a line in its display, and characters to a cell


@dataclass
class Sheet:
    """What a text holds when it is read in one spelling."""

    table: list[CardLine] = field(default_factory=list)  # with the blank lines that may be empty columns
    rulers: list[TextLine] = field(default_factory=list)
    cells: list[Card | None] = field(default_factory=list)
    cell_places: int = 0  # how many cells it shows, full or marked as empty
    home: list[Card] = field(default_factory=list)
    unreadable: list[tuple[TextLine, Word]] = field(default_factory=list)
    skipped: list[CardLine] = field(default_factory=list)
    top: CardLine | None = None  # the line without a label that was taken for cells and foundations
    is_on_screen: bool = False  # whether spaces stand for that line's empty places

    @cached_property
    def heights(self) -> dict[str, int]:
        return scanning.heights(self.home)

    @property
    def held(self) -> list[Card]:
        return [card for card in self.cells if card]

    @cached_property
    def places(self) -> dict[Card, list[str]]:
        """Where in the text each card is."""
        places: dict[Card, list[str]] = {}
        for suit, height in self.heights.items():  # given by its top card alone, or by every card
            listed = [card for card in self.home if suit_of(card) == suit]
            for card in listed if len(listed) > 1 else [rank + suit for rank in RANKS[:height]]:
                places.setdefault(card, []).append("the foundations")
        for card in self.held:
            places.setdefault(card, []).append("the cells")
        for count, row in enumerate(self.table, 1):
            for card in row.cards:
                places.setdefault(card, []).append(f"line {row.line.number}" if row.line.number else f"list {count}")
        return places

    @property
    def is_sound(self) -> bool:
        """Whether it holds each card once, and nothing unreadable."""
        # Where everything is home, other cards tell of a board that was not understood.
        is_goal = sum(self.heights.values()) == len(DECK) and sum(count_cards(r.line.text) for r in self.skipped) > 2
        is_deck = len(self.places) == len(DECK) and all(len(places) == 1 for places in self.places.values())
        return is_deck and not self.unreadable and not is_goal


def read_sheets(lines: list[TextLine], spelling: Spelling) -> Iterator[Sheet]:
    """The sheet as it stands; then, if there are words among its cards, with those taken for notes."""
    rows = scanning.with_bare_labels(scanning.scan_board(lines, spelling), spelling)
    rows = [scanning.with_named_places(row) for row in scanning.under_headings(rows, spelling)]
    yield _sorted(rows, spelling)
    if any(row.cards and row.words for row in rows):
        yield _sorted([scanning.without_note(row) for row in rows], spelling)


def _sorted(rows: list[CardLine], spelling: Spelling) -> Sheet:
    sheet, ranks = Sheet(), []
    # In fc-solve's display, whose cells have no label, all that is above the last ruler is in the cells.
    is_framed = any(row.line.kind is Kind.CELLS and row.line.label is None for row in rows)
    frame = max((index for index, row in enumerate(rows) if is_framed and _is_dashes(row)), default=0)
    for index, row in enumerate(rows):
        if row.line.kind is Kind.FOUNDATIONS:
            ranks += _add_foundations(sheet, row, spelling)
        elif row.line.kind is Kind.CELLS or (index < frame and row.line.kind is Kind.PLAIN and row.cards):
            _add_cells(sheet, row, rows[:index], rows[index + 1 :])
        else:
            _add_to_table(sheet, row, rows[index - 1] if index else None)
    sheet.table = _without_empty_titles(sheet.table)
    return _with_absent_cards_home(sheet, ranks) if any(ranks) and not sheet.home else sheet


def _add_foundations(sheet: Sheet, row: CardLine, spelling: Spelling) -> list[int]:
    """Returns the heights that the line gives without their suits."""
    cards, words = find_foundations(row.line.text, spelling)
    if words and not cards:
        sheet.skipped.append(row._replace(words=words))
        return [rank_named(word.text, spelling) for word in words]
    sheet.home += cards
    sheet.unreadable += [(row.line, word) for word in words]
    return []


def _with_absent_cards_home(sheet: Sheet, ranks: list[int]) -> Sheet:
    """For "Aces: 3 0 2 A", if the cards that are absent agree."""
    absent = [[rank + suit for rank in RANKS if rank + suit not in sheet.places] for suit in SUITS]
    if sorted(len(cards) for cards in absent if cards) != sorted(filter(None, ranks)):
        return sheet
    return replace(sheet, home=[card_of(len(cards), suit_of(cards[0])) for cards in absent if cards])


def _add_cells(sheet: Sheet, row: CardLine, before: list[CardLine], after: list[CardLine]) -> None:
    row = row._replace(words=[word for word in row.words if not re.fullmatch("[a-j]", word.text)])
    if is_prose(row):
        sheet.skipped.append(row)
        return
    sheet.unreadable += [(row.line, word) for word in row.words]
    sheet.cell_places += len(row.tokens)
    margin = row.line.margin
    ruler = next((other.line for other in after if _is_dashes(other)), None)
    if row.line.label is None and ruler:
        # fc-solve underlines each row of four cells.
        margin = min(ruler_marks(ruler))[0] - 1
        earlier = sum(map(_is_dashes, before))
        sheet.cells += [None] * (earlier * _FC_SOLVE_CELLS - len(sheet.cells))
    # Cards one space apart start after their label, or under those of a longer label.
    starts = [other.line.margin for other in before + after if other.line.kind is Kind.FOUNDATIONS] + [margin]
    grids = [(margin + _FC_SOLVE_STEP, _FC_SOLVE_STEP)] + [(at + 3, 3) for at in starts if 0 <= at - margin < 9]
    sheet.cells += cell_slots(row, grids) or [None] * (row.line.index is not None)


def _is_dashes(row: CardLine) -> bool:
    return row.line.kind is Kind.RULER and "-" in row.line.text


def _add_to_table(sheet: Sheet, row: CardLine, previous: CardLine | None) -> None:
    kind = row.line.kind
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
        if not any(other.cards for other in sheet.table):
            sheet.table = [other for other in sheet.table if other.line.kind is not Kind.BLANK]
        if kind is Kind.RULER:
            sheet.rulers.append(row.line)
        else:
            (sheet.table if kind is Kind.HEADING else sheet.skipped).append(row)


def _without_empty_titles(table: list[CardLine]) -> list[CardLine]:
    """Without cards, "Column 3:" is an empty column, but "Game 3:" is a title."""
    labels = {row.line.label for row in table if row.cards}
    is_numbered = any(row.line.index is not None for row in table if row.cards)

    def is_title(row: CardLine) -> bool:
        label = row.line.label
        if row.line.kind is Kind.HEADING:
            return label not in labels or is_numbered
        if row.cards or not label or label in labels:
            return False
        return not (names_pile(row.line) and (is_numbered or not labels))

    return [row for row in table if not is_title(row)]
