"""Finds the column that each card of a row stands in: by fields, by marks for gaps, or by alignment."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, compress, count, pairwise, product
from math import gcd
from typing import NamedTuple, TypeAlias

from fcsolve.formats.reader.lines import Ruler, TextLine
from fcsolve.formats.spellings import Token, Word
from fcsolve.game.cards import Card

Span: TypeAlias = tuple[int, int]
Measure: TypeAlias = Callable[[str], int]
Slots: TypeAlias = list[list[int]]  # for each row, a column for each of its tokens or cards

_SEPARATORS = "|;,\t"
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


def cell_slots(row: CardLine, grids: list[tuple[int, int]]) -> list[Card | None]:
    """The cells on a line, with None for the empty ones. A grid is where the first would end, and the step."""
    if fields := _by_fields([row]):
        return _filled(row, fields[0])
    for first, pitch in grids if len(row.cards) == len(row.tokens) else []:
        if all(end >= first and not (end - first) % pitch for _, end in row.spans()):
            return _filled(row, [(end - first) // pitch for _, end in row.spans()])
    return [token.card for token in row.tokens]


def slots_above(top: CardLine, rows: list[CardLine], places: int, columns: int) -> list[Card | None]:
    """What stands in each of the `places` of a line above the table, going by the columns under it if need be."""
    below = (rows or [top])[0]
    if fields := _by_fields([below, top]) or _by_fields([top]):
        first, own = fields[0], fields[-1]
    elif len(top.tokens) >= places or (len(top.tokens) > len(top.cards) and not has_wide_gaps([top])):
        return [token.card for token in top.tokens]
    else:
        first, own = _paced([below.spans(), top.spans()], below.line.margin, _pitch([below.spans()], top))
    margin = min(max(first[-1] + 1 - columns, 0), first[0], own[0])
    return _filled(top, [slot - margin for slot in own])


def _filled(row: CardLine, slots: list[int]) -> list[Card | None]:
    held = {slot: token.card for slot, token in zip(slots, row.tokens, strict=True)}
    return [held.get(slot) for slot in range(max(held, default=-1) + 1)]


def has_marked_gaps(rows: Sequence[CardLine]) -> bool:
    """Whether a mark or an empty field lies between some neighbouring cards, but not between all."""
    slots = _of_cards(rows, _by_fields(rows) or _by_count(rows))
    is_indented = any(not any(token.card for token in row.tokens[:2]) for row in rows)  # one mark may be a bullet
    return is_indented or len({right - left for row in slots for left, right in pairwise(row)}) > 1


def has_ragged_gaps(rows: Sequence[CardLine]) -> bool:
    """Spaces that only line the cards up are no gaps."""
    slots = next(placements(rows, [], None))[0] if has_wide_gaps(rows) else []
    return any(row != slots[0][: len(row)] for row in slots)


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
    return not rows or bool(_by_fields(rows) or _by_edges(rows, [], len, None))


def placements(rows: Sequence[CardLine], rulers: list[Ruler], top: CardLine | None) -> Iterator[tuple[Slots, bool]]:
    """The ways to put the cards of the rows into columns, most trustworthy first, and whether each is exact."""
    fields, anchors = _by_fields(rows), [list(ruler) for ruler in reversed(rulers)]
    # Commas may also just punctuate cards that spaces line up.
    if not rows or (fields and (not has_wide_gaps(rows) or _skips_fields(fields))):
        yield _of_cards(rows, fields or []), True
    for marks, guide, measure in product([*anchors, []], [top, None] if top else [None], _MEASURES):
        if slots := _by_edges(rows, marks, measure, guide):
            yield _of_cards(rows, slots), True
    if fields or not has_wide_gaps(rows) or len({len(row.tokens) for row in rows}) == 1:
        yield _of_cards(rows, fields or _by_count(rows)), True
    else:
        # Rough alignment: by what each token stands under, and by how wide the gaps are.
        spans = [row.spans() for row in rows]
        marks, paced = (anchors or spans)[0], _paced(spans, rows[0].line.margin, _pitch(spans))
        columns = range(len(marks)) if anchors else _paced([marks], rows[0].line.margin, _pitch([marks]))[0]
        yield _of_cards(rows, [[columns[_nearest(span, marks)] for span in row] for row in spans]), False
        yield _of_cards(rows, paced), False


def _of_cards(rows: Sequence[CardLine], slots: Slots) -> Slots:
    pairs = (zip(row.tokens, places, strict=True) for row, places in zip(rows, slots, strict=True))
    return [[place for token, place in row if token.card] for row in pairs]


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


def _by_edges(rows: Sequence[CardLine], marks: list[Span], measure: Measure, top: CardLine | None) -> Slots | None:
    """Tokens whose left or right edges are exactly those of the ruler's marks, or else of the first row's."""
    spans = [row.spans(measure) for row in rows]
    columns = range(len(marks)) or _paced(spans[:1], rows[0].line.margin, _pitch(spans[:1], top))[0]
    for side in (0, 1):
        column_at = dict(zip((span[side] for span in marks or spans[0]), columns, strict=True))
        if all(span[side] in column_at for row in spans for span in row):
            return [[column_at[span[side]] for span in row] for row in spans]
    return None


def _nearest(span: Span, marks: list[Span]) -> int:
    return min(range(len(marks)), key=lambda index: abs(sum(marks[index]) - sum(span)))


def _pitch(rows: list[list[Span]], top: CardLine | None = None) -> int:
    """The distance from one column to the next. Sparse rows show only multiples of it."""
    seen = [*rows, top.spans()] if top else rows
    pairs = [pair for row in seen for pair in pairwise(row)]
    exact = max(gcd(*(right[side] - left[side] for left, right in pairs)) for side in (0, 1))
    if exact > max(end - start for row in seen for start, end in row):
        return exact
    steps = sorted(max(right[0] - left[0], right[1] - left[1]) for row in rows for left, right in pairwise(row))
    close = [step for step in steps if step < 1.7 * steps[0]]
    return close[len(close) // 2] if close else 4


def _paced(rows: list[list[Span]], margin: int, pitch: int) -> Slots:
    """Columns by distance alone: a wide space stands for as many as it has room for."""

    def steps(left: Span, right: Span) -> int:
        return round(min(right[0] - left[0], right[1] - left[1], key=abs) / pitch)

    origin = rows[0][0]
    starts = [max(max(origin[0] - margin, 0) // pitch + steps(origin, row[0]), 0) for row in rows]
    gaps = [[max(steps(left, right), 1) for left, right in pairwise(row)] for row in rows]
    return [list(accumulate(row, initial=start)) for row, start in zip(gaps, starts, strict=True)]


def regroup(rows: list[CardLine]) -> list[list[Card]]:
    """Cut cards that come in one stream, on one line or one to a line, wherever the separator is not the usual one."""
    cards, text = [card for row in rows for card in row.cards], ""
    for row in rows:
        edges = [0, *(edge for token in row.tokens if token.card for edge in token[1:]), None]
        text += "\0".join(row.line.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)) + "\n"
    between = text.split("\0")[1:-1]
    usual = max(between, key=between.count, default="")
    # Fewer spaces than usual only make room for a ten.
    is_break = [gap.replace(" ", "") != usual.replace(" ", "") or len(gap) > len(usual) for gap in between]
    cuts = [0, *compress(count(1), is_break), len(cards)]
    return [cards[start:end] for start, end in pairwise(cuts)]
