"""Positions of real games, written as screens and spreadsheets show them."""

from functools import cache
from random import Random

from fcsolve import Rules, deal, solve
from fcsolve.game.cards import card_of
from tests.reader.writers import SPELLINGS, SYMBOLS, columns_of, header, numbers, rows_of

RULES = [
    *[Rules()] * 3,
    Rules(cells=2),
    Rules(cells=6, columns=6),
    Rules(cells=3, columns=10),
    *map(Rules, ("bakers", "eight-off", "seahaven")),
]
SHORT_SPELLINGS = [SPELLINGS[name] for name in ("plain", "plain", "plain", "lower", "symbols", "suit-first")]


@cache
def game(number):
    """Every position of one won game."""
    rules, start = RULES[number % len(RULES)], 10**8 + 1000 * number
    result = next(r for n in range(start, start + 1000) if (r := solve(deal(n, rules), length="fast")).moves)
    positions = [result.board]
    for move in result.moves[:-1]:
        positions.append(positions[-1].play(move))
    return positions


def position(random, games):
    """Mostly from the first half, since the second only sends cards home."""
    positions = game(random.randrange(games))
    board = positions[int(len(positions) * random.random() ** 2)]
    for _ in range(random.choice([0, 0, 1, 3])):
        board = board.play(random.choice(moves)) if (moves := board.legal_moves()) and not board.is_won else board
    return board if any(board.columns) else positions[0]


def areas(board, spell, random, gap):
    """The cells, and the foundations' top cards in any order."""
    tops = [spell(card_of(height, suit)) if height else gap for suit, height in board.foundations.items()]
    return [spell(card) if card else gap for card in board.cells], random.sample(tops, 4)


def lined_up(rows, random):
    width = max(2, *(len(field) for row in rows for field in row)) + random.choice([1, 1, 2])
    pad = random.choice([str.ljust, str.rjust])
    return ["".join(pad(field, width) for field in row).rstrip() for row in rows]


def top_row(board, spell, random, gap):
    cells, tops = areas(board, spell, random, gap)
    return random.choice([cells + tops, cells + tops, tops + cells])


def screen(board, spell, random):
    top, rows = top_row(board, spell, random, ""), rows_of(board, spell)
    between = random.choice([[], [], [[]], [numbers(board)], [[], numbers(board)]])
    return lined_up([top, *between, *rows], random)


def screen_with_placeholders(board, spell, random):
    gap = random.choice(["--", "__", "..", "[]", "xx", "00"])
    top, rows = top_row(board, spell, random, gap), rows_of(board, spell, random.choice(["", gap]))
    return lined_up([top, *random.choice([[], [[]], [["==="]]]), *rows], random)


def screen_with_named_places(board, spell, random):
    cells = [spell(card) if card else name for card, name in zip(board.cells, "abcdefghij", strict=False)]
    tops = [spell(card_of(height, suit)) if height else SYMBOLS[suit] for suit, height in board.foundations.items()]
    return lined_up([cells + tops, *rows_of(board, spell), numbers(board)], random)


def areas_on_lines_of_their_own(board, spell, random):
    first, second = random.sample(areas(board, spell, random, "--"), 2)
    return lined_up([first, [], second, [], numbers(board), *rows_of(board, spell)], random)


def top_row_above_columns(board, spell, random):
    label = random.choice([": ", "{}: ", "" if all(board.columns) else ": "])
    piles = [label.format(n) + " ".join(pile) for n, pile in enumerate(columns_of(board, spell), 1)]
    return [" ".join(top_row(board, spell, random, "--")), *piles]


def top_row_in_a_spreadsheet(board, spell, random):
    separator = random.choice(",;\t")
    return [separator.join(row) for row in (top_row(board, spell, random, ""), *rows_of(board, spell))]


def free_and_aces(board, spell, random):
    cells, tops = areas(board, spell, random, random.choice(["--", "-", "  " if spell is str else "_"]))
    heights = random.sample([str(height) for height in board.foundations.values()], 4)
    parts = [f"free: {' '.join(cells)}", f"aces: {' '.join(random.choice([tops, tops, heights]))}"]
    top = random.choice(["\n", "  ", " | "]).join(random.sample(parts, 2))
    return [top, *lined_up([*random.choice([[], [numbers(board)]]), *rows_of(board, spell)], random)]


def rows_after_colons(board, spell, random):
    rows = rows_of(board, spell, random.choice(["", "--"]))
    return [*header(board, spell, random), *(f": {line}" for line in lined_up(rows, random))]


def _headed(board, spell, random):
    form = random.choice(["{}", "Column {}", "col{}", "Pile {}", "Lane_{}"])
    order = random.sample(range(board.rules.columns), board.rules.columns)
    return [[row[index] for index in order] for row in (numbers(board, form), *rows_of(board, spell))]


def headings_out_of_order(board, spell, random):
    rows, separator = _headed(board, spell, random), random.choice([",", ";", "\t", " | ", None])
    return [*header(board, spell, random), *(map(separator.join, rows) if separator else lined_up(rows, random))]


NOTES = ["", "ok", "3", "x", "checked twice against the screen by me", '"stuck, 5H first"', "KS is deep", "n/a"]


def notes_column(board, spell, random):
    rows, place = _headed(board, spell, random), random.choice([0, 3, 99, 99])
    notes = [random.choice(["Notes", "comment", "Checked by"]), *random.choices(NOTES, k=len(rows) - 1)]
    separator = random.choice(",;\t")
    lines = [separator.join([*row[:place], note, *row[place:]]) for row, note in zip(rows, notes, strict=True)]
    return header(board, spell, random, separator) + lines


def notes_with_no_heading(board, spell, random):
    rows = [[*row, random.choice(["", "ok", "seen it"])] for row in (numbers(board), *rows_of(board, spell))]
    return [*header(board, spell, random), *random.choice([lined_up(rows, random), map(",".join, rows)])]


FORMS = [
    screen,
    screen_with_placeholders,
    screen_with_named_places,
    areas_on_lines_of_their_own,
    top_row_above_columns,
    top_row_in_a_spreadsheet,
    free_and_aces,
    rows_after_colons,
    headings_out_of_order,
    notes_column,
    notes_with_no_heading,
]


def case(form, seed, games):
    random = Random(f"{form.__name__} {seed}")
    board = position(random, games)
    return board, "\n".join(form(board, random.choice(SHORT_SPELLINGS), random)) + "\n"
