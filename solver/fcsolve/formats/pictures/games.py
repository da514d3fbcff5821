"""Which game has such a table. A picture shows columns and cells, and sometimes how the cards were built."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from fcsolve.formats.pictures.arrangement import Arrangement, fullest_row
from fcsolve.formats.pictures.places import HOMES
from fcsolve.game.cards import DECK, Card
from fcsolve.game.errors import InputError
from fcsolve.game.games import AS_DEALT, GAMES
from fcsolve.game.layouts import dealt_heights
from fcsolve.game.rules import BUILD_RULES, CELL_COUNTS, COLUMN_COUNTS, Rules
from fcsolve.game.terms import Terms
from fcsolve.game.words import counted

_USUAL = Rules()
_Columns = Sequence[Sequence[Card]]


class Question(NamedTuple):
    """Each answer is what must be added to the given terms."""

    text: str
    answers: list[Terms]

    def __str__(self) -> str:
        options = (" ".join(answer.options()) for answer in self.answers)
        return f"{self.text}; use {' or '.join(options)}" if self.answers else self.text


def count_columns(table: Arrangement, given: Terms) -> int:
    """Empty columns at either end may not show."""
    seen, rules = len(table.columns), given.rules()
    if seen > COLUMN_COUNTS[-1]:
        raise InputError(f"the picture shows {seen} columns, and no game has more than {COLUMN_COUNTS[-1]}")
    if rules.base == AS_DEALT:
        raise InputError(f"a picture of {GAMES[rules.game].title} needs the foundations' first rank, as in --base 7")
    if given.game or given.columns:
        if seen > rules.columns:
            answers = [*_games(seen)[:1], Terms(columns=seen)]
            fault = f"the picture shows {seen} columns, but {rules.title} has {rules.columns}"
            raise InputError(str(Question(fault, answers)))
        return rules.columns
    heights = [sum(mark.is_clear for mark in column) for column in table.columns]
    if sum(heights) == len(DECK) and max(heights) - min(heights) <= 1:
        return max(seen, COLUMN_COUNTS[0])
    return min(game.columns for game in GAMES.values() if game.columns >= max(seen, _USUAL.columns))


def deepest_dealt(columns: int, given: Terms) -> int:
    """The most cards that the deal can have put in a column."""
    return -(-(len(DECK) - given.rules().dealt_to_cells) // columns)


def misfits(columns: _Columns, rules: Rules, dealt: Sequence[int]) -> set[Card]:
    """Cards beyond those `dealt` to each column that could not have been played there, and those under them."""
    pairs = (pair for column, depth in zip(columns, dealt, strict=True) for pair in pairwise(column[depth - 1 :]))
    return {each for under, card in pairs if not rules.builds_on(card, under) for each in (under, card)}


def settle(table: Arrangement, columns: _Columns, spare: int, held: int, given: Terms) -> tuple[Terms, Question | None]:
    """The likeliest terms, and any question about them. Of the `spare` cards, `held` are in cells."""
    cells, question = _count_cells(table, held, given)
    terms, question = _choose_game(columns, spare, cells, question, given)
    # Buttons, and corners that a bar makes with a card, can pass for slots. So more cells must stand with the others.
    if given.cells is None and cells > GAMES[terms.rules().game].cells and not table.has_even_row():
        question = question or _how_many_cells(cells, GAMES[terms.rules().game].cells, held)
    return terms, question


def _choose_game(
    columns: _Columns, spare: int, cells: int, question: Question | None, given: Terms
) -> tuple[Terms, Question | None]:
    shape = Terms(columns=len(columns), cells=cells)
    if given.game or given.build:
        return given.over(shape), question
    build = _build_shown(columns)
    shaped = [it for it in _games(len(columns)) if it.rules().cells == cells]
    games = [it for it in shaped if build in (None, it.rules().build)]
    games = [it for it in games if is_as_dealt(columns, spare, it.rules())] or games
    title = games[0].game if games else None
    # Something beside the columns can pass for an empty one.
    answers = [Terms(columns=count) for count in (len(columns), given.rules().columns)]
    how_wide = question or Question(f"the picture seems to show {len(columns)} columns", answers)
    if title in ("freecell", "eight-off", "seahaven"):
        filled = [index for index, column in enumerate(columns) if column]
        may_be_narrower = not build and filled[-1] - filled[0] < given.rules().columns < len(columns)
        return given.over(Terms(title)).over(shape), how_wide if may_be_narrower else question
    if not games and build in (None, "colour") and cells:
        is_sure = len(columns) == given.rules().columns or is_as_dealt(columns, spare, shape.rules())
        return given.over(shape), question if is_sure else how_wide
    if title == "forecell":
        games += [Terms("eight-off"), Terms("freecell")]
    elif shaped and not games and build == "rank":  # a misread card is likelier than such a game
        games = [shaped[0], Terms(build=build)]
    games = games or [it for it in _games(len(columns)) if build in (None, it.rules().build)] or [Terms(build=build)]
    return given.over(games[0]).over(shape), Question("the picture does not show which game this is", games)


def is_as_dealt(columns: _Columns, spare: int, rules: Rules) -> bool:
    return [*map(len, columns)] == dealt_heights(rules) and spare == rules.dealt_to_cells


def _games(columns: int) -> list[Terms]:
    return [Terms(name) for name, game in GAMES.items() if game.columns == columns]


def _count_cells(table: Arrangement, held: int, given: Terms) -> tuple[int, Question | None]:
    if given.cells is not None:
        return given.cells, None
    likely = [mark for mark in table.places if mark.chance > 0.25]
    sure, clear, most = (sum(mark.chance > least for mark in likely) - HOMES for least in (0.95, 0.88, 0))
    usual = given.rules().cells
    if not given.game and max(clear, held) > 6:
        usual = GAMES["eight-off"].cells
    if held <= usual and most <= 0:  # some programs draw nothing where a cell is empty
        unseen = Question("the picture does not show how many cells there are", [Terms(cells=usual)])
        return usual, None if given.game else unseen
    if held <= usual and clear <= usual <= most:
        # A foundation that is out of sight can hide a cell too many in the sum, but not in its row.
        row = len(fullest_row(likely))
        return usual, _how_many_cells(row, usual, held) if max(HOMES, usual) < row < HOMES + usual else None
    seen = min(max(clear if clear > usual else most, held), CELL_COUNTS[-1])
    if seen == usual or (not given.game and sure == most == seen > usual + 1):
        return seen, None
    return seen if held > usual else usual, _how_many_cells(seen, usual, held)


def _how_many_cells(seen: int, usual: int, held: int) -> Question:
    answers = [Terms(cells=count) for count in sorted({usual, seen}) if count >= held]
    return Question(f"the picture seems to show {counted(seen, 'cell')}", answers)


def _build_shown(columns: _Columns) -> str | None:
    """By the cards beyond the deal, or else by more runs than chance would make."""
    dealt = [deepest_dealt(len(columns), Terms())] * len(columns)
    rules = {build: replace(_USUAL, build=build) for build in BUILD_RULES}
    possible = [build for build in BUILD_RULES if not misfits(columns, rules[build], dealt)]
    if len(possible) < len(BUILD_RULES):
        return possible[0] if possible else None
    if max(map(len, columns)) - min(map(len, columns)) <= 1:  # as dealt
        return None
    pairs = [(card, under) for column in columns for under, card in pairwise(column)]
    colour, suit = (sum(rules[build].builds_on(*pair) for pair in pairs) for build in ("colour", "suit"))
    return "suit" if suit >= colour + 3 else "colour" if colour >= suit + 5 else None
