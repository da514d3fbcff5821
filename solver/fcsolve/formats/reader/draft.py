"""As much of a faulty board as can be read, for a person to correct."""

from dataclasses import replace
from typing import NamedTuple

from fcsolve.formats.reader.choice import best_readings
from fcsolve.formats.reader.sheet import Sheet
from fcsolve.formats.spellings import Token
from fcsolve.game.cards import Card
from fcsolve.game.errors import InputError
from fcsolve.game.rules import Rules


class Draft(NamedTuple):
    """None in a column stands for a card that is unreadable or doubled. `fault` is what `read_board` says."""

    columns: list[list[Card | None]]
    cells: list[Card | None]
    fault: str | None = None


def draft_of(sheet: Sheet, rules: Rules, fault: str) -> Draft:
    """The likeliest layout, in which each unreadable word holds a card's place."""
    table = [
        row._replace(tokens=sorted(row.tokens + unknown, key=lambda token: token.start))
        for row in sheet.table
        for unknown in [[Token("??", start, start + len(text)) for text, start in row.words]]
    ]
    best, _ = best_readings([replace(sheet, table=table)], rules, None, "pysolfc")
    if not best or not any(best[0].columns):
        raise InputError(fault)
    known = {card: card for card, places in sheet.places.items() if len(places) == 1}
    columns = [[known.get(card) for card in column] for column in best[0].columns]
    cells = [known.get(card or "") for card in best[0].sheet.cells] + [None] * rules.cells
    return Draft(columns, cells[: rules.cells], fault)
