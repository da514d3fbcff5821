"""Which marks hang in columns, and which places are left for cells and foundations."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from fcsolve.formats.pictures.marks import Mark, Sight, median

BLANK = 0.0  # the chance of a mark that only stands in a gap
_UNKNOWN = (math.log(13),) * 13 + (math.log(4),) * 4


class Arrangement(NamedTuple):
    """Faint marks and blanks are among these, in case a card is left over for them."""

    columns: list[list[Mark]]  # from the first that shows, to the last
    left: float  # of the first of them
    pitch: float
    spare: list[Mark]  # cards outside the columns
    places: list[Mark]  # those of them, and the slots, that stand in line

    def with_places(self, count: int) -> "Arrangement":
        """No more than so many: the cards, and then the likeliest slots."""
        kept = sorted(self.places, key=lambda mark: (not mark.costs, -mark.chance))[:count]
        return self._replace(places=[mark for mark in self.places if mark in kept])

    def without_empty_ends(self) -> "Arrangement":
        first, *_, last = sorted(2 * [index for index, column in enumerate(self.columns) if column])
        return self._replace(columns=self.columns[first : last + 1], left=self.left + first * self.pitch)

    def has_even_row(self) -> bool:
        """Whether the places stand side by side at equal distances, but for one gap."""
        return len(self.places) > 1 and is_one_row(self.places) and len(odd_gaps(self.places)) <= 1

    @property
    def middle(self) -> float:
        """Where the left edge of a card in the middle of the columns would be."""
        return self.left + self.pitch * (len(self.columns) - 1) / 2


class _Table:
    def __init__(self, sight: Sight) -> None:
        clear = [card for card in sight.cards if card.is_clear]
        self.unit, self.width = median(card.unit for card in clear), median(card.width for card in clear)
        self.inset = median(card.inset for card in clear) * self.width
        cards = [card for card in sight.cards if 0.67 < card.unit / self.unit < 1.5]
        # One card's own width is measured less well than that of all.
        self.cards = sorted((card._replace(inset=self.inset / card.width) for card in cards), key=lambda card: card.y)
        self.clear = [card for card in self.cards if card.is_clear]
        slots = [slot for slot in sight.slots if slot.x < sight.width - self.width / 2]  # not the last card's corner
        self.slots = [slot for slot in slots if 0.6 < slot.width / self.width < 1.45]
        self.chains = {card: self._chain(card) for card in self.clear}

    def _chain(self, head: Mark) -> list[Mark]:
        """A card is higher than it is wide, so one that is nearer than that lies on it."""
        chain = [head]
        for card in self.clear:
            gap = card.y - chain[-1].y
            if abs(card.x - head.x) < self.unit and gap > 0.55 * self.unit:
                if gap > self.width * (1.05 if chain[-1].uncovered > 0.5 else 3):
                    break
                chain.append(card)
        return chain

    def first_row(self) -> float:
        """The height from which most cards hang."""

        def hanging(head: Mark) -> float:
            gaps = _gaps(self.chains[head])
            return len(gaps) - 2 * (len(gaps) > 1 and gaps[0] > 1.5 * median(gaps[1:])) + 0.01

        rows = [[card for card in self.clear if abs(card.y - head.y) < 0.5 * self.unit] for head in self.clear]
        row = max(rows, key=lambda row: (sum(map(hanging, row)), row[0].y))
        # If some of the first row is faint, more hang from the second.
        above = [head for head, chain in self.chains.items() if chain[1:] and chain[1] in row and hanging(head) > 2]
        above = [head for head in above if hanging(head) > hanging(self.chains[head][1])]
        return median(card.y for card in (above if 2 * len(above) >= len(row) else row))

    def lanes(self, top: float) -> list[list[Mark]]:
        """The chains and slots that start at `top`, from left to right. A long chain may have lost its head."""
        chains = [
            chain
            for head, chain in self.chains.items()
            if head.y > top - 0.6 * self.unit and (len(chain) > 1 or head.y < top + self.width)
        ]
        slots = [[slot] for slot in self.slots if slot.chance > 0.3 and abs(slot.y + self.unit - top) < 1.3 * self.unit]
        lanes = _apart(sorted(chains, key=lambda chain: -sum(card.chance for card in chain)) + slots, 0.6 * self.width)
        # Some decks have a rank in the right corner too, which can look like a column that is too near the last.
        distances = _spacing(map(_left, lanes))
        lanes = _apart(lanes, min(self.width, 0.88 * median(distances or [0])))
        return sorted((lane for lane in lanes if len(lane) > 1 or not self._heads_a_side(lane[0])), key=_left)

    def _heads_a_side(self, head: Mark) -> bool:
        """Cells or foundations may stand one below another, beside the columns."""
        places = [*self.clear, *(slot for slot in self.slots if slot.is_clear)]
        return sum(abs(it.left - head.left) < self.unit and it.y > head.y + self.width for it in places) > 1

    def filled(self, lane: list[Mark], top: float, step: float) -> list[Mark]:
        """The lane with its faint marks, and with blanks where its spacing says that cards are missing."""
        if not lane[0].costs:
            return []
        x, gaps = median(card.x for card in lane), _gaps(lane)
        step = median(gaps) if len(gaps) > 2 else step
        end = lane[-1].y + 1.5 * step
        marks = [card for card in self.cards if abs(card.x - x) < self.unit and top - 0.6 * self.unit < card.y < end]
        ys = [top - step, *(card.y for card in lane), *[lane[-1].y + 2 * step] * (lane[-1].uncovered < 0.3)]
        for above, below in pairwise(ys):
            count = int((below - above) / step + 0.4)
            for y in (above + (below - above) * n / count for n in range(1, count)):
                if all(abs(card.y - y) > step / 2 for card in marks):
                    marks.append(lane[0]._replace(chance=BLANK, x=x, y=y, costs=_UNKNOWN))
        return sorted(marks, key=lambda card: card.y)

    def in_line(self, marks: Sequence[Mark], pitch: float) -> list[Mark]:
        """Those that stand in a row or a lane of about four likely ones, and overlap no likelier one."""

        def company(mark: Mark) -> float:
            row = [it for it in apart if abs(it.top - mark.top) < 1.2 * self.unit]
            lane = [it for it in apart if abs(it.left - mark.left) < self.unit]
            # The panes of a status bar look like slots, but no two are as near as columns are.
            is_bar = not any(it.costs for it in row) and min(_spacing(it.left for it in row), default=0) > 1.5 * pitch
            return max(sum(it.chance for it in line) for line in ([] if is_bar else row, lane))

        apart: list[Mark] = []
        for mark in sorted(marks, key=lambda mark: (mark.is_clear and bool(mark.costs), mark.chance), reverse=True):
            if all(max(abs(mark.left - it.left), abs(mark.top - it.top)) > 0.8 * self.width for it in apart):
                apart.append(mark)
        return [mark for mark in apart if company(mark) > 2.9]


def arrange(sight: Sight) -> Arrangement | None:
    if sum(card.is_clear for card in sight.cards) < 5 or not (table := _Table(sight)).clear:
        return None
    top = table.first_row()
    lanes = table.lanes(top)
    gaps = [gap for lane in lanes for gap in _gaps(lane)]
    if len(lanes) < 2 or not gaps:
        return None
    pitch, spaced = _evenly_spaced(lanes, table.width)
    columns = [table.filled(lane, top, median(gaps)) if lane else [] for lane in spaced]
    left, right = _left(spaced[0]), _left(spaced[-1])

    def is_outside(mark: Mark) -> bool:
        if mark.top < top - table.unit - 0.6 * table.width or not left - 0.8 * pitch < mark.left < right + 0.95 * pitch:
            return True
        return mark.top > max(lane[-1].top for lane in lanes) + table.width

    # Nothing lies on a card in a cell or on a foundation, which tells it from most words and buttons.
    outside = filter(is_outside, table.cards)
    spare = [card._replace(chance=card.chance * min(1, 0.35 + 2 * card.uncovered)) for card in outside]
    slots = [slot for slot in table.slots if is_outside(slot)]
    places = table.in_line([*(card for card in spare if card.chance > 0.3), *slots], pitch)
    return Arrangement(columns, left, pitch, spare, sorted(places, key=lambda mark: mark.left))


def fullest_row(places: Sequence[Mark]) -> list[Mark]:
    rows = ([it for it in places if abs(it.top - mark.top) < 2 * it.unit] for mark in places)
    return max(rows, key=len, default=[])


def is_one_row(places: Sequence[Mark]) -> bool:
    return len(fullest_row(places)) == len(places)


def odd_gaps(row: Sequence[Mark]) -> list[int]:
    """How many places stand to the left of each gap that is unlike the others."""
    gaps = _spacing(mark.left for mark in row)
    return [count for count, gap in enumerate(gaps, 1) if abs(gap - median(gaps)) > 0.1 * median(gaps)]


def _apart(lanes: list[list[Mark]], least: float) -> list[list[Mark]]:
    """Without those that are too near an earlier one."""
    kept: list[list[Mark]] = []
    for lane in lanes:
        kept += [lane] * all(abs(_left(lane) - _left(other)) > least for other in kept)
    return kept


def _evenly_spaced(lanes: list[list[Mark]], width: float) -> tuple[float, list[list[Mark]]]:
    """The pitch, and the lanes with an empty one for each gap. A lone card or slot that is out of step is no column."""
    distances = _spacing(map(_left, lanes))
    pitch = median(distance for distance in distances if distance < 1.5 * min(distances))
    if len(lanes) <= 5 and min(distances) > 2 * width:  # an endgame, where no two columns in sight are neighbours
        pitch = min(distances) / round(min(distances) / (1.17 * width))
    longest = lanes.index(max(lanes, key=len))
    sides = []
    for side in (lanes[longest::-1], lanes[longest:]):
        kept = side[:1]
        for lane in side[1:]:
            steps = abs(_left(lane) - _left(kept[-1])) / pitch
            is_stray_slot = not lane[0].costs and (steps > 1.5 or lane[0].chance < 0.85)
            if (len(lane) > 1 and steps > 0.8) or (abs(steps - round(steps)) < 0.15 and not is_stray_slot):
                kept += [*[[]] * (round(steps) - 1), lane]
        sides.append(kept)
    return pitch, sides[0][:0:-1] + sides[1]


def _left(lane: Sequence[Mark]) -> float:
    return median(mark.left for mark in lane)


def _spacing(lefts: Iterable[float]) -> list[float]:
    return [right - left for left, right in pairwise(sorted(lefts))]


def _gaps(lane: Sequence[Mark]) -> list[float]:
    return [below.y - above.y for above, below in pairwise(lane)]
