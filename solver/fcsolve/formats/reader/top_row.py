"""Reads the cells and foundations where they have no label, as in the top row of every screen.

The cards that are absent say what is home: a card above the table is its foundation's top if nothing lower of its
suit is to be seen. That leaves only the aces, and which side the cells are on. Places on the line decide those.
"""

from collections.abc import Iterator
from dataclasses import replace

from fcsolve.formats.reader import grid
from fcsolve.formats.reader.grid import CardLine
from fcsolve.formats.reader.lines import names_pile
from fcsolve.formats.reader.sheet import Sheet
from fcsolve.game.cards import SUITS, Card, rank_of
from fcsolve.game.deals import dealt_heights
from fcsolve.game.rules import Rules

_PILES = len(SUITS)

Split = tuple[list[Card | None], list[Card]]  # the cells, and the foundations' top cards


def with_top_row(sheet: Sheet, rules: Rules) -> Iterator[Sheet]:
    """The sheet with its first line, its first two or its last taken off the table, as far as they can be."""
    filled = [row for row in sheet.table if row.cards]
    if not filled or sheet.cell_places or (filled[0].line.label and names_pile(filled[0].line)) or filled[0].line.index:
        return
    first, *rest = filled
    if sheet.home and not any(_is_between(first, ruler.number, rest) for ruler in sheet.rulers):
        return
    lowest = {card[1]: card for card in sorted(sheet.places, key=rank_of, reverse=True) if card[1] not in sheet.heights}

    def taken(rows: list[CardLine], splits: list[Split], is_on_screen: bool) -> list[Sheet]:
        may = {card for row in rows for card in row.cards} & set(lowest.values())
        must, table = {card for card in may if rank_of(card) > 1}, [row for row in sheet.table if row not in rows]
        return [
            replace(sheet, table=table, cells=cells, home=sheet.home + home, top=rows[0], is_on_screen=is_on_screen)
            for cells, home in sorted(splits, key=lambda split: -len(split[1]))  # an ace is sooner home than held
            if must <= set(home) <= may and len(cells) - cells.count(None) <= max(rules.cells, _PILES)
        ][:1]

    slots = grid.slots_above(first, rest, rules.cells + _PILES, rules.columns)
    has_spaces = None in slots and len(first.tokens) == len(first.cards)
    by_place = _by_place(slots, rules) if None in slots or len(slots) >= rules.cells + _PILES else []
    for found in taken([first], by_place, has_spaces) or taken([first], _by_order(slots), has_spaces):
        yield replace(found, cell_places=len(first.tokens) - _PILES if len(first.tokens) > rules.columns else 0)
    if rest and rest[0].line.label is None and _is_between(rest[0], (rest[0].line.number or 0) + 1, rest[1:]):
        pairs = ((first, rest[0]), (rest[0], first))
        yield from taken(
            [first, rest[0]], [([t.card for t in cells.tokens], home.cards) for cells, home in pairs], True
        )
    if [len(row.cards) for row in filled[:-1]] == dealt_heights(rules):  # as Patsolve writes a new deal
        yield from taken(rest[-1:], [([*rest[-1].cards], [])], False)


def _is_between(above: CardLine, number: int | None, below: list[CardLine]) -> bool:
    return bool(below) and (above.line.number or 0) < (number or 0) < (below[0].line.number or 0)


def _by_place(slots: list[Card | None], rules: Rules) -> list[Split]:
    """With the cells on the left, as Microsoft has them; on the right; or between the foundations, as in Seahaven."""
    starts = [0, max(_PILES, len(slots) - rules.cells)]
    starts += [(rules.columns - rules.cells) // 2] if rules.game == "seahaven" else []
    return [_split(slots, start, start + rules.cells) for start in starts]


def _by_order(slots: list[Card | None]) -> list[Split]:
    """For a line that leaves its empty places out."""
    cards: list[Card | None] = [card for card in slots if card]
    return [_split(cards, *ends) for cut in range(len(cards) + 1) for ends in ((0, cut), (cut, len(cards)))]


def _split(slots: list[Card | None], start: int, end: int) -> Split:
    return slots[start:end], [card for card in slots[:start] + slots[end:] if card]
