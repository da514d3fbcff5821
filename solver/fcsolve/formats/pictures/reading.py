"""The board that a picture shows, and all that is in doubt about it. Only a reading without doubts gets a verdict."""

from dataclasses import replace
from typing import NamedTuple

from fcsolve.formats.boards import board_text
from fcsolve.formats.pictures import games, numbered, places
from fcsolve.formats.pictures.arrangement import BLANK, Arrangement, arrange, fullest_row, is_one_row
from fcsolve.formats.pictures.games import Question
from fcsolve.formats.pictures.marks import Mark, Sight
from fcsolve.formats.pictures.naming import Naming, name_cards, surprise
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK, Card
from fcsolve.game.errors import DoubtfulPictureError, InputError
from fcsolve.game.layouts import dealt_heights
from fcsolve.game.rules import COLUMN_COUNTS, Rules
from fcsolve.game.table import Position
from fcsolve.game.terms import Terms
from fcsolve.game.words import listed

_MOST_UNSEEN, _MOST_STRAYS = 5, 8
_FAINT, _MOST_SURPRISE = 0.3, 4.5
_NO_BOARD = "the picture shows no board: no columns of face-up cards, running downwards, were found in it"


class Reading(NamedTuple):
    position: Position  # without the cards that have no place
    terms: Terms
    marks: dict[Card, Mark]
    doubts: list[Card]
    unseen: list[Card]  # among the doubts
    question: Question | None

    @property
    def is_certain(self) -> bool:
        return not self.doubts and not self.question

    @property
    def trouble(self) -> str:
        unclear = [card for card in self.doubts if card not in self.unseen]
        parts = [
            f"{listed(cards)} {words}"
            for cards, words in ((unclear, "may be misread"), (self.unseen, "cannot be seen"))
            if cards
        ]
        return "; ".join([*parts, *[str(self.question)] * bool(self.question)])

    def board(self) -> Board:
        if not self.is_certain:
            raise DoubtfulPictureError(
                f"the reading is not certain: {self.trouble}", board_text(self.position), (*self.doubts,)
            )
        position = self.position
        return Board(position.columns, position.cells, position.foundations, position.rules)


def read_sight(sight: Sight, given: Terms) -> Reading:
    if not (table := arrange(sight)):
        raise InputError(_NO_BOARD)
    if (given.game or given.columns) and len(table.columns) > given.rules().columns:
        table = table.without_empty_ends()
    reading = _read(table, given, sight.width)
    for _ in range(2):  # cards that are settled can show that more have not moved
        if reading.question or not (settled := numbered.settled_marks(reading.position, reading.marks, reading.doubts)):
            break
        table = table._replace(columns=[[settled.get(mark, mark) for mark in column] for column in table.columns])
        reading = _read(table, given, sight.width)
    return reading


def _read(table: Arrangement, given: Terms, width: int) -> Reading:
    count = games.count_columns(table, given)
    dealt = games.deepest_dealt(count, given)
    naming = name_cards(table, given.rules() if given.game else replace(given.rules(), build="rank"), dealt)
    marks = {card: mark for card, mark in naming.marks.items() if mark}
    cards = {mark: card for card, mark in marks.items()}
    unseen = [card for card in DECK if card in naming.marks and (card not in marks or marks[card].chance == BLANK)]
    _refuse_if_no_whole_board(table, cards, unseen)

    table = table._replace(places=[mark for mark in table.places if mark in cards or not mark.costs])
    columns = [tuple(cards[mark] for mark in column if mark in cards) for column in table.columns]
    columns += [()] * (count - len(columns))
    spare = {card: mark for card, mark in marks.items() if mark in table.spare}
    tops = [card for card in spare if given.rules().heights[card] == naming.heights[card[1]]]
    terms, question = games.settle(table, columns, len(spare), len(spare) - len(tops), given)
    rules = terms.rules()
    table = table.with_places(places.HOMES + rules.cells)
    before, is_placed = _empty_columns_before(table, rules, width)
    columns = [*[()] * before, *columns][:count]
    if not is_placed and not question:
        may_be_all = not (given.game or given.columns) and len(table.columns) in COLUMN_COUNTS
        answers = [Terms(columns=len(table.columns))] if may_be_all else []
        question = Question(f"only {len(table.columns)} of {count} columns show", answers)

    misfits = games.misfits(columns, rules, [dealt] * count if question else dealt_heights(rules))
    doubts = naming.doubts | {*unseen} | misfits | _ill_seen(table, naming, marks)
    is_new = games.is_as_dealt(columns, len(spare), rules) and places.stand_as_dealt(spare.values(), table.pitch)
    if (home := places.cards_at_home(spare, () if is_new else tops, table, rules)) is None:
        home = set(tops)
        doubts |= {*spare}
    elif not is_new:  # one slot missed or imagined is enough to take an ace's foundation for a cell
        doubts |= set(tops) - home
    heights = naming.heights | {card[1]: 0 for card in tops if card not in home}
    held = {card: mark for card, mark in spare.items() if card not in home}
    cells = places.cell_order(held, [spare[card] for card in home], table, rules.cells)
    position = Position(tuple(columns), (*cells, *[None] * (rules.cells - len(cells))), heights, rules)
    return Reading(position, terms, marks, sorted(doubts, key=DECK.index), unseen, question)


def _refuse_if_no_whole_board(table: Arrangement, cards: dict[Mark, Card], unseen: list[Card]) -> None:
    hanging = [mark for column in table.columns for mark in column if mark.is_clear]
    if not any(mark in cards for mark in hanging):
        raise InputError(_NO_BOARD)
    # With cards missing, others are misnamed to make the foundations high enough to hide them.
    forced = sum(surprise(mark, card) > _MOST_SURPRISE for mark, card in cards.items())
    if len(unseen) + min(forced, 2 * len(unseen)) > _MOST_UNSEEN:
        raise InputError("the picture shows only part of a board: several cards are hidden, cut off or illegible")
    if sum(mark not in cards for mark in hanging) > _MOST_STRAYS:
        raise InputError("the picture shows more cards than one deck has")


def _empty_columns_before(table: Arrangement, rules: Rules, width: int) -> tuple[int, bool]:
    """How many of the columns that do not show are on the left, and whether that is sure.

    The cells and foundations are centred on the columns, or a row of as many cells is. So are they if the game has
    fewer columns, though, or more under a wide row.
    """
    if not (lacking := rules.columns - len(table.columns)):
        return 0, True
    row = fullest_row(table.places) if rules.cells >= rules.columns else table.places
    is_whole = len(row) >= 2 * places.HOMES and len(row) in (rules.cells, places.HOMES + rules.cells)
    middle = (row[0].left + row[-1].left) / 2 if is_whole else (width - table.pitch) / 2
    exact = lacking / 2 + (table.middle - middle) / table.pitch
    before = min(max(round(exact), 0), lacking)
    if not is_whole:
        return before, False
    may_be_wider = is_one_row(row) and row[-1].left - row[0].left > (rules.columns + 0.5) * table.pitch
    return before, not may_be_wider and abs(exact - before) < 0.2 and 2 * before != lacking


def _ill_seen(table: Arrangement, naming: Naming, marks: dict[Card, Mark]) -> set[Card]:
    """Cards that were placed mainly because no other was left, and those next to something that is unexplained."""
    doubts = {card for card, mark in marks.items() if mark.chance < _FAINT or surprise(mark, card) > _MOST_SURPRISE}
    cards = {mark: card for card, mark in marks.items()}
    if table.places:  # a card that is being dragged is in no cell
        doubts |= {cards[mark] for mark in table.spare if mark in cards and mark not in table.places}
    is_any_buried = max(naming.heights.values()) > 1
    for column in table.columns:
        for mark in column:
            # Where a card may be hidden, it may be one of those that are taken to be buried in a foundation.
            if mark not in cards and (mark.chance > 0.8 or (mark.chance == BLANK and is_any_buried)):
                near = sorted((other for other in column if other in cards), key=lambda other: abs(other.y - mark.y))
                doubts |= {cards[other] for other in near[:1]}
    return doubts
