"""Finds the labels that only the lines around them give away: bare ones, headings, and a place above a ruler."""

import re
from dataclasses import replace
from itertools import takewhile

from fcsolve.formats.reader.grid import CardLine
from fcsolve.formats.reader.lines import COLUMN_WORDS, ROW_WORDS, Kind, TextLine
from fcsolve.formats.reader.scanning import AREAS, is_prose, scan
from fcsolve.formats.spellings import Spelling, Word
from fcsolve.game.cards import DECK
from fcsolve.game.rules import CELL_COUNTS

CELLS_IN_FRAME = 4  # to a line, in fc-solve's display


def with_bare_labels(rows: list[CardLine], spelling: Spelling) -> list[CardLine]:
    """Where most lines of cards start with a word or number, as a spreadsheet's do, those are labels."""
    plain = [row for row in rows if row.line.kind is Kind.PLAIN and row.cards]
    labelled = [row for row in plain if _has_bare_label(row)]
    if len(labelled) < 2 or 2 * len(labelled) <= len(plain):
        return rows
    return [scan(_take_bare_label(row), spelling) if _has_bare_label(row) else row for row in rows]


def _has_bare_label(row: CardLine) -> bool:
    if row.line.kind is not Kind.PLAIN or row.line.label is not None:
        return False
    if not row.words:
        return bool(re.match(r"\W*0\b", row.line.text))
    first_card = next((token.start for token in row.tokens if token.card), None)
    if first_card is None:
        return len(row.words) == 1 and bool(re.fullmatch(r"[A-Za-z]?[0-9]{0,2}", row.words[0].text))
    return len(row.words) <= 2 and row.words[-1].start < first_card


def _take_bare_label(row: CardLine) -> TextLine:
    last = row.words[-1] if row.words else Word("0", row.line.text.index("0"))
    return row.line.labelled(last.start + len(last.text))


def under_headings(rows: list[CardLine], spelling: Spelling) -> list[CardLine]:
    """Let a label that stands alone on its line, such as "Cells:" or "Column 1:", own the lines below it."""
    joined: list[CardLine] = []
    index = 0
    while index < len(rows):
        row, index = rows[index], index + 1
        owned = _owned_by(row, rows, index) if _stands_alone(row) else []
        if owned and row.line.kind in AREAS and joined and _side_by_side(joined[-1], row):
            joined[-1:] = _split_between(joined[-1].line, row.line, owned[0].line, spelling)
        elif owned:
            text = " ".join(below.line.text for below in owned)
            joined.append(scan(replace(row.line, number=owned[0].line.number, text=text, margin=0), spelling))
        else:
            joined.append(row)
        index += len(owned)
    return joined


def _stands_alone(row: CardLine) -> bool:
    line = row.line
    is_pile = line.kind is Kind.PLAIN and line.index is not None and names_pile(line)
    return (is_pile or (line.kind in AREAS and line.label is not None)) and not row.tokens and not row.words


def names_pile(line: TextLine) -> bool:
    return bool(re.fullmatch(f"{COLUMN_WORDS}|{ROW_WORDS}|", line.label or ""))


def _owned_by(heading: CardLine, rows: list[CardLine], start: int) -> list[CardLine]:
    def is_content(row: CardLine) -> bool:
        is_bare = row.line.kind is Kind.PLAIN and row.line.label is None
        return is_bare and (bool(row.tokens) or heading.line.kind is Kind.FOUNDATIONS)

    block = list(takewhile(is_content, rows[start : start + len(DECK)]))
    if heading.line.kind is Kind.PLAIN:
        return block
    if start > 1 and _side_by_side(rows[start - 2], heading):
        return block[:1] if len(block) == 1 or any(len(row.tokens) > len(row.cards) for row in block[:1]) else []
    return block if _is_set_apart(block, rows[:start], rows[start + len(block) :]) else []


def _is_set_apart(block: list[CardLine], before: list[CardLine], after: list[CardLine]) -> bool:
    """fc-solve's bare "Freecells:" is followed by the columns, so it owns lines only if the table is elsewhere."""
    has_table = any(row.cards for row in before + after if row.line.kind is Kind.PLAIN)
    is_short = len(block) == 1 or (len(block) in CELL_COUNTS and all(len(row.cards) <= 1 for row in block))
    following = next((row.line for row in after if row.line.kind is not Kind.BLANK), None)
    is_closed = following is None or following.kind is not Kind.PLAIN or bool(following.label)
    return has_table and is_short and is_closed


def _side_by_side(left: CardLine, right: CardLine) -> bool:
    return left.line.number is not None and left.line.number == right.line.number and _stands_alone(left)


def _split_between(left: TextLine, right: TextLine, below: TextLine, spelling: Spelling) -> list[CardLine]:
    """Cut the line under "Cells      Foundations" before the first token that reaches the second label."""
    text = below.text.expandtabs()
    label_start = right.margin - len(right.label or "")
    tokens = scan(replace(below, text=text), spelling).tokens
    cut = next((token.start for token in tokens if token.end > label_start), len(text))
    halves = ((left, text[:cut]), (right, text[cut:]))
    return [scan(replace(line, number=below.number, text=half, margin=0), spelling) for line, half in halves]


def with_cells_above_ruler(rows: list[CardLine]) -> list[CardLine]:
    """A few cards above the last ruler, as in fc-solve's display, are in the cells."""
    ruler = max((index for index, row in enumerate(rows) if row.line.kind is Kind.RULER), default=0)
    above = [row for row in rows[:ruler] if row.line.kind is Kind.PLAIN and row.cards and not is_prose(row)]
    is_framed = any(row.line.kind is Kind.CELLS and row.line.label is None for row in rows[:ruler])
    is_small = len(above) == 1 and len(above[0].cards) <= CELLS_IN_FRAME
    if not is_framed and not (is_small and any(row.cards for row in rows[ruler:])):
        return rows
    in_cells = {id(row) for row in above}
    return [row._replace(line=replace(row.line, kind=Kind.CELLS)) if id(row) in in_cells else row for row in rows]
