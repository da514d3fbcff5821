"""Finds the column that each card of a row stands in: by fields, by marks for gaps, or by alignment."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from fcsolve.formats.reader.lines import TextLine, ruler_marks
from fcsolve.formats.spellings import Token, Word
from fcsolve.game.cards import Card

Span: TypeAlias = tuple[int, int]
Measure: TypeAlias = Callable[[str], int]
Slots: TypeAlias = list[list[int]]  # for each row, the column of each token

_SEPARATORS = "|;,\t"
_FC_SOLVE_CELL_WIDTH = 4
# How the writer may have counted a card: as it is; with an emoji two places wide; or as if "10" were one place.
_MEASURES: tuple[Measure, ...] = (len, lambda card: len(card) + 1, lambda card: len(card.replace("10", "T")))


class CardLine(NamedTuple):
    line: TextLine
    tokens: list[Token]
    words: list[Word]

    @property
    def cards(self) -> list[Card]:
        return [token.card for token in self.tokens if token.card]

    def spans(self, measure: Measure = len) -> list[Span]:
        """Where the tokens stand, if `measure` gives the room that a card takes."""
        spans, drift = [], 0
        for card, start, end in self.tokens:
            left = len(self.line.text[:start].expandtabs()) + drift
            width = measure(self.line.text[start:end]) if card else end - start
            spans.append((left, left + width))
            drift += width - (end - start)
        return spans

    def fields(self, separator: str) -> list[int]:
        return [self.line.text.count(separator, 0, token.start) for token in self.tokens]


def cell_slots(row: CardLine, margin: int) -> list[Card | None]:
    """The cells on a line, with None for those that it leaves empty."""
    cards = [token.card for token in row.tokens]
    ends = [divmod(end - margin, _FC_SOLVE_CELL_WIDTH) for _, end in row.spans()]
    if fields := _by_fields([row]):
        slots = fields[0]
    elif all(cards) and all(place > 0 and not rest for place, rest in ends):
        slots = [place - 1 for place, _ in ends]
    else:
        return cards
    held = dict(zip(slots, cards, strict=True))
    return [held.get(slot) for slot in range(max(held, default=-1) + 1)]


def has_marked_gaps(rows: Sequence[CardLine]) -> bool:
    """Whether a mark or an empty field lies between some neighbouring cards, but not between all."""
    slots = _by_fields(rows) or _by_count(rows)
    steps = set()
    for row, places in zip(rows, slots, strict=True):
        filled = [place for token, place in zip(row.tokens, places, strict=True) if token.card]
        steps |= {right - left for left, right in pairwise(filled)}
    return len(steps) > 1


def has_wide_gaps(rows: Sequence[CardLine]) -> bool:
    """Whether some space between cards, or before a row, has room for another card."""
    spans = [row.spans() for row in rows if row.tokens]
    spaces = [right[0] - left[1] for row in spans for left, right in pairwise(row)]
    indents = [row[0][0] for row in spans]
    return any(max(sizes) - min(sizes) >= 2 for sizes in (spaces, indents) if sizes)


def is_rectangular(rows: Sequence[CardLine]) -> bool:
    """Whether every row shows every place, by a card, a mark or an empty field."""
    sizes = [{row.line.text.count(separator) for row in rows} for separator in _SEPARATORS]
    return any(len(size) == 1 and size != {0} for size in [*sizes, {len(row.tokens) for row in rows}])


def could_show_gaps(rows: Sequence[CardLine]) -> bool:
    """Whether the rows have fields or line up, so that a gap would be seen."""
    return bool(_by_fields(rows) or _by_edges(rows, None, len))


def placements(rows: Sequence[CardLine], ruler: TextLine | None) -> Iterator[Slots]:
    """The ways to put the tokens of the rows into columns, most trustworthy first."""
    fields, counted = _by_fields(rows), _by_count(rows)
    # Commas may also just punctuate cards that spaces line up.
    if fields and (not has_wide_gaps(rows) or _skips_fields(fields)):
        yield fields
    anchors = [ruler_marks(ruler)] if ruler else []
    yield from filter(None, (_by_edges(rows, marks, measure) for marks in [*anchors, None] for measure in _MEASURES))
    if fields:
        yield fields
    elif not has_wide_gaps(rows) or len({len(row.tokens) for row in rows}) == 1:
        yield counted
    else:
        yield from _by_distance(rows, anchors)


def _skips_fields(fields: Slots) -> bool:
    return any(right - left > 1 for row in fields for left, right in pairwise([fields[0][0] - 1, *row]))


def _by_count(rows: Sequence[CardLine]) -> Slots:
    return [list(range(len(row.tokens))) for row in rows]


def _by_fields(rows: Sequence[CardLine]) -> Slots | None:
    """The field that each token is in, if some separator gives each a field of its own."""
    for separator in _SEPARATORS:
        slots = [row.fields(separator) for row in rows]
        if any(separator in row.line.text for row in rows) and all(len(set(row)) == len(row) for row in slots):
            return slots
    return None


def _by_edges(rows: Sequence[CardLine], marks: list[Span] | None, measure: Measure) -> Slots | None:
    """Tokens whose left or right edges are exactly those of the ruler's marks, or else of the first row's."""
    spans = [row.spans(measure) for row in rows]
    for side in (0, 1):
        edges = [span[side] for span in marks or spans[0]]
        if all(span[side] in edges for row in spans for span in row):
            columns = range(len(edges)) if marks else _spread(spans[0], rows[0].line.margin)
            column_at = dict(zip(edges, columns, strict=True))
            return [[column_at[span[side]] for span in row] for row in spans]
    return None


def _by_distance(rows: Sequence[CardLine], anchors: list[list[Span]]) -> Iterator[Slots]:
    """For rough alignment. What each token stands under and how wide the gaps are must not tell different stories."""
    spans = [row.spans() for row in rows]
    first = _spread(spans[0], rows[0].line.margin)
    marks, columns = (anchors[0], list(range(len(anchors[0])))) if anchors else (spans[0], first)
    under = [[columns[_nearest(span, marks)] for span in row] for row in spans]
    pitch, origin = _pitch([span for span in spans if len(span) > 1]), spans[0][0][0]
    paced = [_pace(row, pitch, first[0] + round((row[0][0] - origin) / pitch)) for row in spans]
    sound = [slots for slots in (under, paced) if _hangs_together(slots)]
    if len(sound) < 2 or _relative(under) == _relative(paced):
        yield from sound or [paced]


def _relative(slots: Slots) -> Slots:
    return [[slots[0].index(slot) for slot in row] for row in slots]


def _hangs_together(slots: Slots) -> bool:
    return all(len(set(row)) == len(row) for row in slots) and all(set(b) <= set(a) for a, b in pairwise(slots))


def _nearest(span: Span, marks: list[Span]) -> int:
    return min(range(len(marks)), key=lambda index: abs(sum(marks[index]) - sum(span)))


def _spread(first_row: list[Span], margin: int) -> list[int]:
    """The columns of the first row, in which a wide space stands for empty columns."""
    pitch = _pitch([first_row])
    return _pace(first_row, pitch, max(first_row[0][0] - margin, 0) // pitch)


def _pitch(rows: list[list[Span]]) -> int:
    """The usual distance from one column to the next."""
    steps = sorted(max(right[0] - left[0], right[1] - left[1]) for row in rows for left, right in pairwise(row))
    close = [step for step in steps if step < 1.7 * steps[0]]
    return close[len(close) // 2] if close else 4


def _pace(row: list[Span], pitch: int, first: int) -> list[int]:
    columns = [first]
    for left, right in pairwise(row):
        distance = min(right[0] - left[0], right[1] - left[1])
        columns.append(columns[-1] + max(round(distance / pitch), 1))
    return columns


def regroup(rows: list[CardLine]) -> list[list[Card]]:
    """Cut cards that come in one stream, on one line or one to a line, wherever the separator is not the usual one."""
    cards: list[Card] = []
    separators: list[str] = []
    pending = ""
    for row in rows:
        position = 0
        for token in row.tokens:
            if token.card:
                cards.append(token.card)
                separators.append(pending + row.line.text[position : token.start])
                pending, position = "", token.end
        pending += row.line.text[position:] + "\n"
    usual = max(separators[1:], key=separators[1:].count, default="")
    # Fewer spaces than usual only make room for a ten.
    is_break = [text.replace(" ", "") != usual.replace(" ", "") or len(text) > len(usual) for text in separators]
    cuts = [0, *(index for index in range(1, len(cards)) if is_break[index]), len(cards)]
    return [cards[start:end] for start, end in pairwise(cuts)]
