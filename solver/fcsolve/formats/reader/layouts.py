"""Reads the table's lines as columns, as rows on a screen, or as the deck in dealing order.

A layout that cannot hold the cards raises `InputError`. One that can says what it had to pass over, for `choice`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise

from fcsolve.formats.reader import grid
from fcsolve.formats.reader.grid import CardLine
from fcsolve.formats.reader.lines import COLUMN_WORDS, ROW_WORDS, Kind, TextLine, ruler_marks
from fcsolve.formats.reader.sheet import Sheet
from fcsolve.formats.spellings import Token
from fcsolve.game.cards import DECK, KING, SUITS, Card
from fcsolve.game.deals import dealt_heights, lay_out
from fcsolve.game.errors import InputError
from fcsolve.game.rules import COLUMN_COUNTS, Rules

_MISALIGNED = "the cards do not line up (write - for each gap)"


@dataclass(frozen=True)
class Reading:
    layout: str
    sheet: Sheet
    rules: Rules
    columns: Sequence[Sequence[Card]]
    overlooks: bool = False  # it passes over something that may be there by chance, such as a blank line
    is_marked: bool = False  # the text is written as this layout usually is
    is_full: bool = True  # the text shows every column
    doubt: str | None = None  # why it cannot be taken without asking, unless it is a new deal

    @cached_property
    def is_fresh(self) -> bool:
        return [len(column) for column in self.columns] == dealt_heights(self.rules)

    @cached_property
    def is_reachable(self) -> bool:
        """Whether every card that lies higher than the deal reached was built there, as play demands."""
        tops = (column[height - 1 :] for column, height in zip(self.columns, dealt_heights(self.rules), strict=True))
        return all(_built(top, top[1:], self.rules) == len(top[1:]) for top in tops)


class Tableau:
    """The table of a sheet, with a method for each layout. A forced layout sets labels and doubts aside."""

    def __init__(self, sheet: Sheet, rules: Rules, dealing: str, is_forced: bool) -> None:
        self.sheet, self.rules, self.dealing, self.is_forced = sheet, rules, dealing, is_forced
        self.lines = _in_order(_stretches(sheet.table, rules))
        self.filled = [row for row in self.lines if row.cards]
        self.widths = [len(row.cards) for row in self.filled]
        self.has_begun = bool(sheet.home) or sum(self.widths) not in (len(DECK), sum(dealt_heights(rules)))
        self.has_short_top = sheet.top and not sheet.is_on_screen and len(sheet.top.tokens) < rules.cells + len(SUITS)
        self.has_colons = any(row.line.label == "" and row.line.index is None for row in self.lines)
        # Shorter rulers head the cells, or count the cards of a line.
        rulers = [marks for marks in map(ruler_marks, sheet.rulers) if len(marks) >= max(self.widths, default=1)]
        self.rulers = [marks for marks in rulers if max(marks.values()) + 1 == rules.columns]
        orders = [list(marks.values()) for marks in self.rulers or rulers]
        self.order = max(orders, key=lambda order: order != sorted(order), default=[])  # of the headed columns
        self.is_shuffled = self.order != sorted(self.order)

    def as_columns(self) -> Reading:
        wanted, piles = self.rules.columns, self._piles()
        if (shown := len(piles)) > wanted or self.is_shuffled:
            raise InputError(wrong_width(shown, self.rules) if shown > wanted else "the headings are out of order")
        is_named, has_gaps = self.has_colons or self._is_labelled(COLUMN_WORDS), grid.has_ragged_gaps(self.filled)
        doubt = "the lines are labelled as rows" if self._is_labelled(ROW_WORDS) else None
        if (has_gaps and _narrows(self.widths) and not is_named) or grid.has_marked_gaps(self.filled):
            doubt = None if self._is_labelled(COLUMN_WORDS) else "the lines have gaps in them"
        # One blank line may be there by chance, but several that make up the number of columns are meant.
        is_marked = shown == wanted and (is_named or piles.count([]) > 1)
        overlooks = bool(has_gaps or self.order or doubt)
        if self.sheet.top and not is_marked and not (shown == wanted and piles[-1]):
            overlooks |= self.sheet.is_on_screen or not self.sheet.home  # a screen has rows, or this has no top row
        # Editors drop blank lines at the end, and with them empty columns. They do not drop colons.
        may_omit = self.has_begun and not (self.has_colons or self.order or self.has_short_top)
        if shown < wanted and self.filled and not may_omit:
            doubt = wrong_width(shown, self.rules)
        columns, doubt = [*piles, *[[]] * (wanted - shown)], None if self.is_forced else doubt
        return Reading("columns", self.sheet, self.rules, columns, overlooks, is_marked, shown == wanted, doubt)

    def _piles(self) -> list[list[Card]]:
        """Each line is a pile. Blank lines are empty piles as far as piles are lacking, those between cards first."""
        lines, wanted = self.lines, self.rules.columns
        marked = [index for index, row in enumerate(lines) if row.line.kind is not Kind.BLANK]
        piles = {row.line.index: row.cards for row in lines if row.line.index is not None}
        if not marked or (len(piles) == len(lines) and max(piles) <= max(COLUMN_COUNTS)):  # "Column 3:" is the third
            return [piles.get(index, []) for index in range(min([*piles, 1]), max(piles, default=0) + 1)]
        runs = [range(above + 1, below) for above, below in pairwise(marked)]
        if runs and all(runs) and marked[-1] - marked[0] >= wanted:
            runs = [run[1::2] for run in runs]  # double spacing
        blanks = [*(index for run in runs for index in run), *range(marked[0]), *range(marked[-1] + 1, len(lines))]
        return [lines[index].cards for index in sorted(marked + blanks[: max(wanted - len(marked), 0)])]

    def as_rows(self) -> Reading:
        if not self.is_forced and self._is_labelled(COLUMN_WORDS):
            raise InputError("the lines are labelled as columns")
        if max(self.widths, default=0) > self.rules.columns:
            raise InputError(f"a line of {max(self.widths)} cards is too long")
        if self.is_shuffled and not self.rulers:
            raise InputError(wrong_width(max(self.order) + 1, self.rules))
        objections, rough = [], dict[str, Reading]()
        for slots, is_exact in grid.placements(self.filled, self.rulers, self.sheet.top):
            try:
                reading = self._stacked(slots)
                if is_exact or reading.is_fresh:
                    return reading
                rough.setdefault(str([*filter(None, reading.columns)]), reading)
            except InputError as objection:
                objections.append(str(objection))
        likely = [reading for reading in rough.values() if reading.is_reachable]
        # Careless spaces may mean nothing, but only if no play could have left such gaps in a new deal's shape.
        if _narrows(self.widths) and not likely:
            packed = self._stacked([list(range(width)) for width in self.widths])
            if packed.is_fresh:
                return replace(packed, overlooks=True)
        if len(likely or rough) != 1:
            raise InputError(_MISALIGNED if rough else objections[0])
        return next(iter(likely or rough.values()))

    def _stacked(self, slots: grid.Slots) -> Reading:
        """The columns that the rows make, under their headings. Room to spare on the left is a margin."""
        order = self.order if self.rulers else range(self.rules.columns)
        used = [slot for places in slots for slot in places]
        margin = max(max(used, default=0) + 1 - len(order), 0)
        if min(used, default=0) < margin or any(len(set(places)) < len(places) for places in slots):
            raise InputError(_MISALIGNED)
        columns: list[list[Card]] = [[] for _ in range(self.rules.columns)]
        for depth, (row, places) in enumerate(zip(self.filled, slots, strict=True)):
            for card, slot in zip(row.cards, places, strict=True):
                if len(column := columns[order[slot - margin]]) < depth:
                    where = f" on line {row.line.number}" if row.line.number else ""
                    raise InputError(f"{card}{where} has a gap above it")
                column.append(card)
        return self._weighed(Reading("rows", self.sheet, self.rules, columns, is_full=all(columns)))

    def _weighed(self, reading: Reading) -> Reading:
        heights = [len(column) for column in reading.columns]
        has_gaps = not _narrows(heights[next((index for index, height in enumerate(heights) if height), 0) :])
        is_marked = has_gaps or bool(self.rulers) or self.sheet.is_on_screen or self._is_labelled(ROW_WORDS)
        doubt = None
        if self.order and not self.rulers:
            doubt = wrong_width(max(self.order) + 1, self.rules)
        elif not (has_gaps or reading.is_fresh or self.is_forced) and self._may_have_lost_gaps(reading, is_marked):
            doubt = "gaps may have been lost (write - for each, or use --layout rows if there are none)"
        # No row is empty above another, or after a colon.
        shown = "".join("x" if row.cards else " " if row.line.kind is Kind.BLANK else "-" for row in self.lines)
        overlooks = "-" in shown or (" " in shown.strip() and "xx" in shown)
        is_marked &= has_gaps or not self.has_colons
        return replace(reading, overlooks=overlooks, is_marked=is_marked, doubt=doubt)

    def _may_have_lost_gaps(self, reading: Reading, is_marked: bool) -> bool:
        """Rows whose spaces ran together, as they do on a web page, make a board, but not the one that was meant."""
        if grid.is_rectangular(self.filled) and (reading.is_full or self.sheet.top):
            return False
        lines = [row.line for row in (*self.filled, self.sheet.top) if row] + self.sheet.rulers
        if any(
            re.search(r"  |[,;|\t]", line.text[line.margin :] if line.margin else f" {line.text}") for line in lines
        ):
            is_marked |= bool(self.sheet.top)
        elif (self.has_short_top and self.sheet.home) or self._broken_runs() > 1:
            return True
        return not (is_marked or (reading.is_reachable and grid.could_show_gaps(self.filled)))

    def _broken_runs(self) -> int:
        """How many more cards would lie on a card that takes them, if the rows had gaps."""
        pairs = pairwise(row.cards for row in self.filled)
        counts = [[_built(under, row, self.rules) for under in combinations(above, len(row))] for above, row in pairs]
        return sum(max(ways, default=0) - sum(ways[:1]) for ways in counts)

    def as_deck(self) -> Reading:
        """Unless forced: all the cards on one line, one to a line, or in lines too long to be anything else."""
        cards, rules, widths = [card for row in self.sheet.table for card in row.cards], self.rules, self.widths
        if self.has_begun or self.sheet.top or self.is_shuffled:
            raise InputError(f"only a new deal can be given in dealing order, and these are {len(cards)} cards")
        ends_in_cells = sum(dealt_heights(rules)) < len(cards) and not self.sheet.cell_places
        is_wrapped = min(widths[:-1], default=len(DECK)) > max(COLUMN_COUNTS) or max(widths) == 1
        if not (self.is_forced or is_wrapped or (ends_in_cells and set(widths[:-1]) == {rules.columns})):
            raise InputError("the lines are too short")
        if len(cards) < len(DECK):
            return Reading("deck", self.sheet, rules, [cards[first :: rules.columns] for first in range(rules.columns)])
        board = lay_out(cards, rules, self.dealing)
        overlooks = not is_wrapped and grid.has_ragged_gaps(self.filled)
        return Reading("deck", replace(self.sheet, cells=list(board.cells)), rules, board.columns, overlooks)

    def _is_labelled(self, words: str) -> bool:
        return any(row.line.label and re.fullmatch(words, row.line.label) for row in self.filled)


LAYOUTS = {"columns": Tableau.as_columns, "rows": Tableau.as_rows, "deck": Tableau.as_deck}


def wrong_width(count: int, rules: Rules) -> str:
    return f"the board has {count} column{'s' * (count != 1)}, but {rules.title} has {rules.columns}"


def _stretches(lines: list[CardLine], rules: Rules) -> list[CardLine]:
    """The lines; or, if their cards come in one stream with breaks in it, a line for each stretch."""
    widths = [len(row.cards) for row in lines if row.cards]
    is_stream = sum(widths) > KING and (len(widths) == 1 or max(widths) == 1)
    groups = grid.regroup(lines) if is_stream else []
    if not min(COLUMN_COUNTS) <= len(groups) <= max(COLUMN_COUNTS) + rules.columns:
        return lines
    line = TextLine(next(row.line.number for row in lines if row.cards), "")
    return [CardLine(line, [Token(card, 3 * i, 3 * i + 2) for i, card in enumerate(cards)], []) for cards in groups]


def _in_order(lines: list[CardLine]) -> list[CardLine]:
    """By their labels, if each has a number of its own."""
    rows = [row for row in lines if row.line.kind is not Kind.BLANK]
    numbered = {row.line.index: row for row in rows if row.line.index is not None}
    return [numbered[index] for index in sorted(numbered)] if rows and len(numbered) == len(rows) else lines


def _built(under: Sequence[Card], cards: Sequence[Card], rules: Rules) -> int:
    return sum(below in rules.parents.get(card, ()) for below, card in zip(under, cards, strict=False))


def _narrows(sizes: list[int]) -> bool:
    return sizes == sorted(sizes, reverse=True)
