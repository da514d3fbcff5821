"""Reads the lines of a text in one spelling, as far as the board goes."""

import re
from itertools import islice

from fcsolve.formats.reader.grid import CardLine
from fcsolve.formats.reader.lines import MAX_LINES, Kind, TextLine
from fcsolve.formats.spellings import USUAL_SPELLING, Spelling, find_cards, find_foundations, find_rest
from fcsolve.game.cards import DECK, Card, rank_of, suit_of
from fcsolve.game.errors import InputError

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
        cards += _cards_accounted_for(row, spelling)
        words += len(row.words) + len(row.tokens)
        labels += line.kind in AREAS or line.index is not None
        if cards > MAX_CARDS:
            raise InputError(f"the input holds over {MAX_CARDS} cards; give one board of 52 cards")
        if words > _MAX_WORDS or labels > MAX_CARDS or len(rows) > MAX_LINES:
            raise InputError("the input holds too much other text; give one board of 52 cards")
    return rows


def _cards_accounted_for(row: CardLine, spelling: Spelling) -> int:
    if row.line.kind is Kind.FOUNDATIONS:
        return sum(heights(find_foundations(row.line.text, spelling)[0]).values())
    return 0 if is_prose(row) else len(row.cards)


def heights(home: list[Card]) -> dict[str, int]:
    return {suit_of(card): rank_of(card) for card in sorted(home, key=rank_of)}


def is_prose(row: CardLine) -> bool:
    """Cards turn up in titles by chance: "As seen on screen"."""
    return len(row.words) >= max(len(row.cards), 1)
