"""Tells cells from foundations by where they stand.

The cards alone cannot: a two in a cell looks like a foundation if its ace is hidden, and an ace may be in either.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from fcsolve.formats.pictures.arrangement import Arrangement, fullest_row, is_one_row, odd_gaps
from fcsolve.formats.pictures.marks import Mark
from fcsolve.game.cards import SUITS, Card
from fcsolve.game.rules import Rules

HOMES = len(SUITS)


def cards_at_home(
    spare: Mapping[Card, Mark], tops: Collection[Card], table: Arrangement, rules: Rules
) -> set[Card] | None:
    """Those of the `tops` that are on foundations: all but aces in cells. None if the places do not bear them out."""
    must = {card for card in tops if rules.heights[card] > 1}
    zones = ({card for card, mark in spare.items() if mark in zone} for zone in _zones([*spare.values()], table, rules))
    fitting = [zone for zone in zones if must <= zone <= set(tops) and len(spare) - len(zone) <= rules.cells]
    # Nobody parks an ace, and it changes no verdict. But the deal may have put one in a cell.
    if set(tops) in fitting and not rules.dealt_to_cells:
        return set(tops)
    return fitting[0] if fitting and all(zone == fitting[0] for zone in fitting) else None


def stand_as_dealt(cards: Collection[Mark], pitch: float) -> bool:
    """Whether they are in neighbouring cells, or in every other one. An ace that has gone home breaks the line."""
    corners = sorted((complex(mark.left, mark.top) for mark in cards), key=lambda corner: corner.real + corner.imag)
    steps = [later - earlier for earlier, later in pairwise(corners)]
    if len(steps) == 1:
        across, down = abs(steps[0].real) / pitch, abs(steps[0].imag) / pitch
        return (across < 1.1 and down < 0.2) or (across < 0.2 and down < 2)
    return all(abs(step - steps[0]) < 0.2 * pitch for step in steps)


def _zones(cards: list[Mark], table: Arrangement, rules: Rules) -> Iterator[list[Mark]]:
    """Each set of places that could be the foundations."""
    marks = sorted({*cards, *table.places}, key=lambda mark: mark.left)
    is_row = is_one_row(marks)
    is_whole = len(marks) == HOMES + rules.cells
    if is_row and is_whole:
        breaks = odd_gaps(marks)
        if breaks != [2, len(marks) - 2]:
            yield from (marks[:HOMES], marks[-HOMES:])
        if rules.columns > 8 and breaks not in ([HOMES], [rules.cells]):
            yield marks[:2] + marks[-2:]
    elif is_whole and len(cells := fullest_row(marks)) == rules.cells > HOMES:
        yield [mark for mark in marks if mark not in cells]
    elif is_row and (rules.cells, rules.columns) == (HOMES, len(table.columns)) == (HOMES, 8):
        yield [mark for mark in marks if mark.left < table.middle]
        yield [mark for mark in marks if mark.left > table.middle]
    else:
        for line in (marks, *[sorted(marks, key=lambda mark: mark.top)] * (not is_row)):
            for count in range(HOMES + 1):
                ends = line[:count], line[len(line) - count :]
                yield from (it for it in ends if all(a.left - b.left < HOMES * table.pitch for a in it for b in it))
        if rules.columns > 8:
            yield [mark for mark in marks if abs(mark.left - table.middle) > 2.7 * table.pitch]


def cell_order(held: Mapping[Card, Mark], home: Collection[Mark], table: Arrangement, count: int) -> list[Card | None]:
    """Each card in its own cell if the row shows which that is, and otherwise from the first on."""
    cards = {mark: card for card, mark in held.items()}
    if len(row := table.places) == HOMES + count:
        for cells in (row[:count], row[HOMES:], row[2:-2]):
            if set(cards) <= set(cells) and not set(home) & set(cells):
                return [cards.get(mark) for mark in cells]
    return [cards[mark] for mark in sorted(cards, key=lambda mark: (round(mark.left / mark.width), mark.y))]
