"""Options that several commands share. Each decorator hands its command one finished value.

@click.command()
@board_options   # start: Start
@limit_options   # limits: Limits
@json_option     # as_json: bool
def hint(start: Start, limits: Limits, as_json: bool) -> int | None: ...
"""

import os
import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeAlias

import click

from fcsolve.cli import terminal
from fcsolve.cli.start import Picture, shuffled_start
from fcsolve.cli.start import Start as Start
from fcsolve.cli.start import numbered_start as numbered_start
from fcsolve.game.autoplay import AUTO_HOME_RULES
from fcsolve.game.deals import NUMBERINGS
from fcsolve.game.errors import DoubtfulPictureError, InputError
from fcsolve.game.games import GAMES
from fcsolve.game.layouts import DEALINGS
from fcsolve.game.limits import DEFAULT_MEMORY, Limits, parse_size
from fcsolve.game.programs import PROGRAMS
from fcsolve.game.terms import Terms

Callback: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Callback], Callback]


def whole_number(value: object) -> int:
    """An integer as people type it: 11982, #11982, 1,000,000 or 1_000_000."""
    text = str(value).strip().removeprefix("#")
    if not re.fullmatch(r"-?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9})", text):
        raise click.BadParameter(f"{value!r} is not a whole number")
    return int(text.replace(",", ""))


def combined(keyword: str, build: Callable[..., object], /, **parameters: Decorator) -> Decorator:
    """A decorator that adds `parameters` to a command, and passes it `keyword=build(their values)`."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def with_built_value(**values: Any) -> Any:
            parts = {name: values.pop(name) for name in parameters}
            return callback(**values, **{keyword: build(**parts)})

        command: Callback = with_built_value
        for parameter in reversed(parameters.values()):
            command = parameter(command)
        return command

    return decorate


def _limits(max_states: int | None, timeout: float | None, max_memory: int | None) -> Limits:
    for option, value in (("--max-states", max_states), ("--timeout", timeout), ("--max-memory", max_memory)):
        if value is not None and not value > 0:
            raise InputError(f"{option} must be above zero, not {value:g}")
    return Limits(max_states=max_states, timeout=timeout, max_memory=max_memory or DEFAULT_MEMORY)


def _start(
    file: str | None,
    number: str | None,
    shuffle: int | None = None,
    seed: int | None = None,
    layout: str | None = None,
    cards_only: bool = False,
    keeps_picture: bool = False,
    **given: Any,
) -> Start | Picture:
    terms = _terms(**given)
    if shuffle is not None or seed is not None:
        start = shuffled_start(shuffle, seed, terms)
        if (file, number, terms.numbering) != (None, None, None):
            raise InputError("--shuffle names the board, so it goes with no deal number, --numbering or file")
        return start
    if number is not None:
        if file is not None:
            raise InputError(f"give --deal or a file, not both (--deal {number} and {file})")
        return numbered_start(number, terms)
    if file is None and terminal.is_interactive():
        raise InputError("no board: give --deal N, a file, or - for standard input")
    if file and file.isdecimal() and not os.path.exists(file):
        raise InputError(f"there is no file {file}; for that deal, use --deal {file}")
    from fcsolve.formats.files import read_text_or_picture
    from fcsolve.formats.reader import read_position

    path = "-" if file is None else file
    if isinstance(content := read_text_or_picture(path), bytes) and keeps_picture:
        return Picture(content, terms)
    try:
        board, terms, saved = read_position(content, terms, layout, cards_only=cards_only)
    except DoubtfulPictureError as doubt:
        editor = " ".join(["fcsolve play", terminal.quoted(path), *terms.options()])
        raise DoubtfulPictureError(f"{doubt}. Mend it in the editor with: {editor}", doubt.text, doubt.cards) from None
    return Start(board, path=path, saved=saved, program=terms.program)


def _dealt_start(number: str | None, shuffle: int | None, **others: Any) -> Start | Picture:
    if number is None and shuffle is None:
        raise InputError("give a deal's number N, or --shuffle N")
    return _start(None, number, shuffle, **others)


def _terms(**given: Any) -> Terms:
    """A bad option is refused before any file is read."""
    terms = Terms(**given)
    game = terms.rules().game
    return terms if terms.game is None else terms._replace(game=game)


numbering_option = click.option(
    "--numbering", type=click.Choice(NUMBERINGS), help="Whose deal numbers (default: microsoft)."
)
dealing_option = click.option(
    "--dealing",
    type=click.Choice(DEALINGS),
    help="Where cards start in cells: deal those last (pysolfc, the default) or first (kpat).",
)
program_option = click.option(
    "--program", type=click.Choice(list(PROGRAMS)), help="The program that you play in: its moves and its deal numbers."
)
force_option = click.option("--force", is_flag=True, help="Replace a file even if it is of another kind.")
hardest_option = click.option("--hardest", type=whole_number, metavar="N", help="List the N deals that took most work.")
layout_option = click.option(
    "--layout",
    type=click.Choice(["columns", "rows", "deck"]),
    help="What the lines of FILE are (default: whichever fits).",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
autoplay_option = click.option(
    "--autoplay/--no-autoplay",
    default=None,
    help="Whether safe cards went home by themselves, and so are left out of the moves (default: whichever fits).",
)
auto_home_option = click.option(
    "--auto-home",
    type=click.Choice(AUTO_HOME_RULES),
    help="Which cards go home by themselves: safe ones by Horne's, Raymond's or Aisleriot's rule, all or none.",
)

_TERM_OPTIONS = {
    "game": click.option("--game", metavar="GAME", help=f"{', '.join(GAMES)}."),
    "cells": click.option("--cells", type=whole_number, metavar="K", help="Free cells, 0 to 10."),
    "columns": click.option("--columns", type=whole_number, metavar="K", help="Columns, 4 to 18."),
    "empty": click.option("--empty", metavar="any|kings|none", help="What an empty column takes."),
    "build": click.option(
        "--build", metavar="colour|suit|rank", help="What a card lies on: the other colour, its suit, or any."
    ),
    "runs": click.option(
        "--runs", metavar="limited|unlimited", help="Whether the free room limits a run that moves as one."
    ),
    "take_back": click.option(
        "--take-back/--no-take-back", default=None, help="Whether a card may come back from a foundation."
    ),
    "base": click.option("--base", metavar="RANK", help="The rank with which the foundations start."),
    "program": program_option,
    "numbering": numbering_option,
    "dealing": dealing_option,
}
_SHUFFLE_OPTIONS = {
    "shuffle": click.option("--shuffle", type=whole_number, metavar="N", help="The Nth of a survey's random shuffles."),
    "seed": click.option("--seed", type=whole_number, metavar="S", help="The seed of those shuffles (default: 0)."),
}
_BOARD_OPTIONS = {
    "file": click.argument("file", required=False),
    "number": click.option("--deal", "number", metavar="N", help="A numbered deal, instead of FILE."),
    **_SHUFFLE_OPTIONS,
    **_TERM_OPTIONS,
    "layout": layout_option,
}

terms_options = combined("terms", _terms, **_TERM_OPTIONS)
deal_options = combined(
    "start",
    _dealt_start,
    number=click.argument("number", metavar="[N]", required=False),
    **_SHUFFLE_OPTIONS,
    **_TERM_OPTIONS,
)
board_options = combined("start", _start, **_BOARD_OPTIONS)
table_options = combined("start", partial(_start, keeps_picture=True), **_BOARD_OPTIONS)
# For an answer that is the same in each game that a saved game fits. `start.saved.doubt` says if there are two.
cards_options = combined("start", partial(_start, cards_only=True), **_BOARD_OPTIONS)

limit_options = combined(
    "limits",
    _limits,
    max_states=click.option("--max-states", type=whole_number, metavar="N", help="Give up after N positions."),
    timeout=click.option("--timeout", type=float, metavar="SECONDS", help="Give up after this long."),
    max_memory=click.option(
        "--max-memory", type=parse_size, metavar="SIZE", help="Give up at this much memory (default: 4G)."
    ),
)
