"""Reads pasted text or a dropped file for the page's editor."""

import base64
import re

from fcsolve.formats.files import check_size, decode
from fcsolve.formats.game_names import game_named_in
from fcsolve.formats.kpat import is_saved_game, read_saved_game
from fcsolve.formats.reader import read_board, read_draft
from fcsolve.game.errors import InputError
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES
from fcsolve.game.rules import GAMES, Rules
from fcsolve.web.play.address import saved_game_fields
from fcsolve.web.play.questions import Answer, Question, sentence
from fcsolve.web.steps import piles_of

# The reader's messages advise options of the command line. On the page, those become buttons.
_OPTION = re.compile(rf"--(game|cells|columns|layout) ({'|'.join(GAMES)}|\d+|rows|columns|deck)(?![\w-])")
_LAYOUTS = {"rows": "By rows", "columns": "By columns", "deck": "As a deck"}


def read_pasted(question: Question) -> Answer:
    """The fields of a saved `game`, or `piles` to correct. Either may come with a `fault`, and with `remedies`."""
    rules, layout, text = question.rules, question.parts.get("layout"), _text_of(question.text("data"))
    if is_saved_game(text):
        saved = read_saved_game(text)
        return {"game": saved_game_fields(saved), "fault": saved.doubt and sentence(saved.doubt)}
    try:
        if layout:
            return {"piles": piles_of(read_board(text, rules, layout=layout))}
        columns, cells, fault = read_draft(text, rules)
    except InputError as error:
        return _complaint(str(error))
    piles = dict(zip(COLUMN_NAMES, columns, strict=False))
    piles |= {name: [card] for name, card in zip(CELL_NAMES, cells, strict=False) if card}
    if not fault and rules == Rules() and (named := game_named_in(text)):
        fault = f"the text mentions another game; play it as FreeCell, or use --game {named}"
    return {"piles": piles} | (_complaint(fault) if fault else {})


def _text_of(encoded: str) -> str:
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise InputError("the question's data is not in base 64") from None
    check_size(len(data), "the input")
    return decode(data)


def _complaint(fault: str) -> Answer:
    remedies = [{"label": _label(name, value), name: value} for name, value in _OPTION.findall(fault)]
    return {"fault": sentence(_OPTION.sub(lambda option: f"“{_label(*option.groups())}”", fault)), "remedies": remedies}


def _label(option: str, value: str) -> str:
    if option == "game" and value in GAMES:
        return GAMES[value].title
    return _LAYOUTS.get(value, f"{value} {option}")
