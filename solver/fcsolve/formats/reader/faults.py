"""Says in one line what keeps a text from being a board."""

import re
from collections.abc import Iterable

from fcsolve.formats.reader.choice import best_readings
from fcsolve.formats.reader.grid import CardLine
from fcsolve.formats.reader.lines import Kind, TextLine
from fcsolve.formats.reader.sheet import Sheet
from fcsolve.formats.spellings import Word
from fcsolve.game.board import Board, listed
from fcsolve.game.cards import DECK, RANKS, SUITS, Card, card_of, rank_of, suit_of
from fcsolve.game.errors import InputError
from fcsolve.game.rules import CELL_COUNTS, GAMES, Rules

_MOST_LINES_NAMED = 10
_LIKE_CARD = re.compile(r"(?:[0-9]{1,2}|[TJQKA])\D?|\D(?:[0-9]{1,2}|[TJQKA])|.?[♣♦♥♠].?|[A-Z?]{2}")


def describe_faults(sheet: Sheet, rules: Rules, layout: str | None, text: str) -> str:
    if re.search(r"\(define\s*\(problem", text, re.IGNORECASE):
        return "the input is a planning problem in PDDL; write each column as a line of cards, the exposed one last"
    if not (word := re.search(r"\w{1,20}", text)) and not sheet.places:
        return "the input is empty (no cards)"
    if word and not sheet.places:
        where = f"line {_line_of(word[0], text)}: cannot read {word[0]!r}"
        return f"there are no cards such as TH or 10♥ in the input; {where}"
    if len(sheet.places) == len(DECK) and all(len(places) > 1 for places in sheet.places.values()):
        return "the input holds more than one board; give one at a time"
    missing = [card for card in DECK if card not in sheet.places]
    suspects = _suspects(sheet, missing) if missing else []
    missing = [card for card in missing if not any(card in row.cards for row in suspects)]
    faults = _unreadable(sheet.unreadable + [(row.line, word) for row in suspects for word in row.words], text)
    faults += filter(None, [_deck_faults(sheet, missing, rules, layout), _foundations_advice(sheet, missing)])
    return "; ".join(faults) or "every card is home, yet other lines name cards; give one board alone"


def check_cells(sheet: Sheet, rules: Rules) -> None:
    """Refuse a board that shows more cells than its game has, unless the number of cells was asked for."""
    shown = sheet.cell_places
    if shown > rules.cells == GAMES[rules.game].cells:
        fixes = [f"--game {name}" for name, game in GAMES.items() if game.cells == shown]
        fixes += [f"--cells {shown}"] if shown in CELL_COUNTS else []
        advice = f"; use {' or '.join(fixes)}" if fixes else ""
        raise InputError(f"the board has {shown} cells, but {rules.title} has {rules.cells}{advice}")


def _suspects(sheet: Sheet, missing: list[Card]) -> list[CardLine]:
    """The lines that were passed over as prose, but may be where the missing cards went."""
    numbers = [row.line.number or 0 for row in sheet.table if row.cards]
    suspects = []
    for row in sheet.skipped:
        is_inside = min(numbers, default=0) <= (row.line.number or 0) <= max(numbers, default=0)
        like_cards = sum(bool(_LIKE_CARD.fullmatch(word.text)) for word in row.words)
        has_missing = len(row.words) <= 2 * len(set(row.cards) & set(missing))
        is_area = row.line.kind is not Kind.PLAIN and row.line.label != "freecell"
        if is_inside or 2 * like_cards > len(row.words) or has_missing or is_area:
            suspects.append(row)
    return suspects


def _unreadable(found: Iterable[tuple[TextLine, Word]], text: str) -> list[str]:
    by_line: dict[int, list[str]] = {}
    for line, word in found:
        words = by_line.setdefault(line.number or _line_of(word.text, text), [])
        words.append(repr(word.text[:20]))
        if len(by_line) > _MOST_LINES_NAMED or len(words) > len(DECK):
            break
    faults = [
        f"line {number}: cannot read {listed(words if len(words) <= 8 else [*words[:6], 'more'])}"
        for number, words in sorted(by_line.items())
    ]
    return faults if len(faults) <= _MOST_LINES_NAMED else [*faults[:_MOST_LINES_NAMED], "and more lines"]


def _line_of(word: str, text: str) -> int:
    found = re.search(rf"(?<!\w){re.escape(word)}" + r"(?!\w)" * (len(word) < 20), text)
    return text.count("\n", 0, found.start() if found else 0) + 1


def _deck_faults(sheet: Sheet, missing: list[Card], rules: Rules, layout: str | None) -> str | None:
    """Doubled cards are named by their columns where the layout is plain, and otherwise by their lines."""
    doubled = {card: places for card, places in sheet.places.items() if len(places) > 1}
    best = best_readings([sheet], rules, layout, "pysolfc")[0] if doubled else []
    if len(best) == 1 and best[0].is_full and not best[0].doubt and len(sheet.cells) <= rules.cells:
        try:
            Board(best[0].columns, best[0].sheet.cells, sheet.heights, rules)
        except InputError as error:
            return str(error)
    faults = []
    for card, places in doubled.items():
        where = listed([*dict.fromkeys(places)])
        where = f"lines {where.replace('line ', '')}" if where.count("line") == len(set(places)) > 1 else where
        faults.append(f"{card} appears {'twice' if len(places) == 2 else f'{len(places)} times'} ({where})")
    if missing:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    return listed(faults) if faults else None


def _foundations_advice(sheet: Sheet, missing: list[Card]) -> str | None:
    """If just the lowest cards of each suit are missing, the foundations were probably left out."""
    heights = {suit: sum(suit_of(card) == suit for card in missing) for suit in SUITS}
    lowest = {card_of(rank + 1, suit) for suit, height in heights.items() for rank in range(height)}
    # The next cards up, if they stand at the edge of the table, are sooner the foundations themselves.
    edge = sheet.held + [card for row in sheet.table[:3] + sheet.table[-1:] for card in row.cards]
    leading = {card[1] for card in edge if rank_of(card) == heights[card[1]] + 1}
    if sheet.home or sheet.unreadable or lowest != set(missing) or leading >= {card[1] for card in missing}:
        return None
    line = " ".join(f"{suit}-{RANKS[height - 1]}" for suit, height in heights.items() if height)
    return f"if {'it is' if len(missing) == 1 else 'they are'} home, add the line 'Foundations: {line}'"
