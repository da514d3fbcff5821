"""Finds the cards on each line in one spelling, and the labels and notes that only the lines around give away."""

import re
from dataclasses import replace
from itertools import islice, takewhile

from fcsolve.formats.reader.grid import CardLine
from fcsolve.formats.reader.lines import MAX_LINES, Kind, TextLine, names_pile
from fcsolve.formats.spellings import USUAL_SPELLING, Spelling, Token, find_cards, find_foundations, find_rest
from fcsolve.game.cards import DECK, Card, rank_of, suit_of
from fcsolve.game.errors import InputError
from fcsolve.game.rules import CELL_COUNTS

MAX_CARDS = 10 * len(DECK)
AREAS = (Kind.CELLS, Kind.FOUNDATIONS)

_MAX_WORDS = 50_000
_SOLUTION = re.compile(r"solv|solution|\bmoves?\b|undecided|\bwon\b|winnable", re.IGNORECASE)


def scan(line: TextLine, spelling: Spelling) -> CardLine:
    if line.kind in (Kind.BLANK, Kind.RULER, Kind.HEADING):
        return CardLine(line, [], [])
    row = CardLine(line, *find_rest(line.text, list(islice(find_cards(line.text, spelling), MAX_CARDS + 1))))
    if line.kind is Kind.CELLS and row.words and spelling != USUAL_SPELLING:
        return min(row, scan(line, USUAL_SPELLING), key=lambda attempt: len(attempt.words))
    return row


def scan_board(lines: list[TextLine], spelling: Spelling) -> list[CardLine]:
    """The lines up to a verdict or solution that follows a whole board, as in a solver's output."""
    rows: list[CardLine] = []
    cards = words = labels = 0
    for line in lines:
        if cards >= len(DECK) and line.kind is Kind.PLAIN and _SOLUTION.search(f"{line.label} {line.text}"):
            break
        rows.append(row := scan(line, spelling))
        if line.kind is Kind.FOUNDATIONS:
            cards += sum(heights(find_foundations(line.text, spelling)[0]).values())
        elif not is_prose(row):
            cards += len(row.cards)
        words += len(row.words) + len(row.tokens)
        labels += line.kind in AREAS or line.index is not None
        if cards > MAX_CARDS:
            raise InputError(f"the input holds over {MAX_CARDS} cards; give one board of 52 cards")
        if words > _MAX_WORDS or labels > MAX_CARDS or len(rows) > MAX_LINES:
            raise InputError("the input holds too much other text; give one board of 52 cards")
    return rows


def heights(home: list[Card]) -> dict[str, int]:
    return {suit_of(card): rank_of(card) for card in sorted(home, key=rank_of)}


def is_prose(row: CardLine) -> bool:
    """Cards turn up in titles by chance: "As seen on screen"."""
    return len(row.words) >= max(len(row.cards), 1)


def with_bare_labels(rows: list[CardLine], spelling: Spelling) -> list[CardLine]:
    """Where most lines of cards start with a word or number, as a spreadsheet's do, those are labels."""
    ends = [_end_of_bare_label(row) for row in rows]
    with_cards = [index for index, row in enumerate(rows) if row.line.kind is Kind.PLAIN and row.cards]
    if sum(bool(ends[index] and rows[index].words) for index in with_cards) <= max(len(with_cards) / 2, 1):
        return rows
    return [scan(row.line.labelled(end), spelling) if end else row for row, end in zip(rows, ends, strict=True)]


def _end_of_bare_label(row: CardLine) -> int:
    if row.line.kind is not Kind.PLAIN or row.line.label is not None:
        return 0
    first_card = next((token.start for token in row.tokens if token.card), len(row.line.text))
    words = [word for word in row.words if word.start < first_card]
    if not words:
        return zero.end() if (zero := re.match(r"\W*0+\b", row.line.text)) else 0
    if not row.cards:
        is_label = len(words) == 1 and bool(re.fullmatch(r"[A-Za-z]?[0-9]{0,2}", words[0].text))
    else:
        is_label = len(words) <= 2 and (words == row.words or len(row.cards) > 2 or words[-1].text.isdecimal())
    return words[-1].start + len(words[-1].text) if is_label else 0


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


def with_named_places(row: CardLine) -> CardLine:
    """In "a  9C c  d  ♣  2♦ ♥  ♠", an empty cell shows its letter and an empty foundation its suit."""
    is_named = row.words and all(re.fullmatch("[a-j♣♦♥♠]", word.text) for word in row.words)
    if not (is_named and row.cards and row.line.kind is Kind.PLAIN):
        return row
    marks = [Token(None, word.start, word.start + 1) for word in row.words]
    return CardLine(row.line, sorted(row.tokens + marks, key=lambda token: token.start), [])


def without_note(row: CardLine) -> CardLine:
    """The line up to its first word. A lone card must be set off from that, or it is itself a word."""
    if row.line.kind is not Kind.PLAIN or not row.words:
        return row
    text = row.line.text[: row.words[0].start]
    kept = CardLine(replace(row.line, text=text), [token for token in row.tokens if token.end <= len(text)], [])
    is_set_off = len(kept.cards) > 1 or (kept.cards and re.search(r'([,;|\t]|  )[ "]*$|^  ', text))
    return kept if is_set_off else row._replace(tokens=[])
