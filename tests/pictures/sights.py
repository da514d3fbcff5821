"""What a perfect net would see of a board, to be spoiled on purpose."""

from fcsolve.formats.pictures.marks import Mark, Sight
from fcsolve.formats.pictures.reading import read_sight
from fcsolve.game.cards import RANKS, SUITS
from fcsolve.game.terms import Terms

UNIT, WIDTH, PITCH, STEP, TOP = 14, 70, 80, 26, 140


def card_mark(card, left, top, uncovered=True):
    costs = (*(8.0 * (rank != card[0]) for rank in RANKS), *(7.0 * (suit != card[1]) for suit in SUITS))
    return Mark(0.99, left + 0.15 * WIDTH, top + 0.9 * UNIT, UNIT, WIDTH, 0.15, float(uncovered), costs)


def marks_of(board, places="cells first", empty_columns=True):
    """By card, or by a number for a slot."""
    cells, homes, count = list(board.cells), board.tops, len(board.columns)
    row = {"cells first": cells + homes, "cells between": homes[:2] + cells + homes[2:]}.get(places, homes + cells)
    corners = [((n + (count - len(row)) / 2) * PITCH, 10) for n in range(len(row))]
    if places == "cells between":
        corners = [(x + PITCH * ((n > 5) - (n < 2)), y) for n, (x, y) in enumerate(corners)]
    if places == "sides":
        corners = [(-1.3 * PITCH if n < 4 else (count + 0.3) * PITCH, TOP + n % 4 * 110) for n in range(len(row))]
    if places == "cells below":
        corners = [((n + 2) * PITCH, 10) if n < 4 else ((n - 4) * PITCH, 800) for n in range(len(row))]
    spots = [(card, *corner, True) for card, corner in zip(row, corners, strict=True)]
    for n, column in enumerate(board.columns):
        spots += [(card, n * PITCH, TOP + depth * STEP, card == column[-1]) for depth, card in enumerate(column)]
        spots += [(None, n * PITCH, TOP, True)] * (empty_columns and not column)
    return {
        card or n: card_mark(card, x, y, uncovered) if card else Mark(0.99, x, y, UNIT, WIDTH)
        for n, (card, x, y, uncovered) in enumerate(spots)
    }


def without_suit(marks, *cards):
    """Only their colour shows."""
    for card in cards:
        suits = [0.7 if (suit in "DH") == (card[1] in "DH") else 7 for suit in SUITS]
        marks[card] = marks[card]._replace(costs=(*marks[card].costs[:13], *suits))
    return marks


def read(marks, width=20 * PITCH, **given):
    cards, slots = ([mark for mark in marks.values() if bool(mark.costs) == kind] for kind in (True, False))
    return read_sight(Sight(cards, slots, width), Terms(**given))
