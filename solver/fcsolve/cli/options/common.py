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
from functools import wraps
from typing import Any, TypeAlias

import click

from fcsolve.cli import terminal
from fcsolve.cli.start import Start as Start
from fcsolve.game.autoplay import AUTO_HOME_RULES
from fcsolve.game.deals import DEALINGS, NUMBERINGS, deal, parse_deal_number
from fcsolve.game.errors import InputError
from fcsolve.game.limits import DEFAULT_MEMORY, Limits, parse_size
from fcsolve.game.rules import GAMES, Rules

Callback: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Callback], Callback]


class WholeNumber(click.ParamType[int]):
    """An integer as people type it: 11982, #11982, 1,000,000 or 1_000_000."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).strip().removeprefix("#")
        is_plain = text.isdecimal() and len(text) < 30
        if not is_plain and not re.fullmatch(r"-?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9})", text):
            self.fail(f"{value!r} is not a whole number", param, ctx)
        return int(text.replace(",", ""))


class Size(click.ParamType[int]):
    """A number of bytes, such as 500M or 2GB."""

    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return parse_size(str(value))
        except InputError as error:
            self.fail(str(error), param, ctx)


def combined(keyword: str, build: Callable[..., object], **parameters: Decorator) -> Decorator:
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
    file: str | None, number: str | None, numbering: str, dealing: str, layout: str | None, **rule_options: Any
) -> Start:
    rules = Rules(**rule_options)
    if number is not None:
        if file is not None:
            raise InputError(f"give --deal or a file, not both (--deal {number} and {file})")
        parsed, numbering = parse_deal_number(number, numbering)
        return Start(deal(parsed, rules, numbering=numbering, dealing=dealing), deal=parsed, numbering=numbering)
    if file is None and terminal.is_interactive():
        raise InputError("no board: give --deal N, a file, or - for standard input")
    if file and file.isdecimal() and not os.path.exists(file):
        raise InputError(f"there is no file {file}; for that deal, use --deal {file}")
    return _read_start("-" if file is None else file, rule_options, layout, dealing)


def read_moves_file(path: str, start: Start) -> str:
    """The text behind --moves."""
    from fcsolve.formats.files import MEGABYTE, read_text

    if path == start.path == "-":
        raise InputError("the board and the moves cannot both come from standard input")
    # A long solution with a board after each move is larger than any board.
    return read_text(path, limit=10 * MEGABYTE)


def _read_start(path: str, rule_options: dict[str, Any], layout: str | None, dealing: str) -> Start:
    from fcsolve.formats.files import read_text
    from fcsolve.formats.game_names import game_named_in
    from fcsolve.formats.kpat import is_saved_game, read_saved_game
    from fcsolve.formats.reader import read_board

    text = read_text(path)
    is_default = click.get_current_context().get_parameter_source("game") is click.core.ParameterSource.DEFAULT
    if is_saved_game(text):
        saved = read_saved_game(text, **rule_options | ({"game": None} if is_default else {}))
        if saved.doubt:
            terminal.warn(saved.doubt)
        return Start(saved.position, path=path, saved=saved)
    board = read_board(text, Rules(**rule_options), layout=layout, dealing=dealing)
    if is_default and (game := game_named_in(text)):
        terminal.warn(f"the input mentions {GAMES[game].title} but is played as FreeCell; --game {game} changes that")
    return Start(board, path=path)


game_option = click.option("--game", default="freecell", metavar="GAME", help=f"{', '.join(GAMES)}.")
cells_option = click.option("--cells", type=WholeNumber(), metavar="K", help="Free cells, 0 to 10.")
columns_option = click.option("--columns", type=WholeNumber(), metavar="K", help="Columns, 4 to 13.")
empty_option = click.option("--empty", metavar="any|kings|none", help="What an empty column takes.")
numbering_option = click.option(
    "--numbering", type=click.Choice(NUMBERINGS), default="microsoft", help="Whose deal numbers (default: microsoft)."
)
dealing_option = click.option(
    "--dealing",
    type=click.Choice(DEALINGS),
    default="pysolfc",
    help="Eight Off and Seahaven: deal the cells last (pysolfc, the default) or first (kpat).",
)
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
    help="Which cards your program sends home by itself: safe ones by Horne's rule, by Raymond's, all or none.",
)

_RULE_OPTIONS = {"game": game_option, "cells": cells_option, "columns": columns_option, "empty": empty_option}

rules_options = combined("rules", Rules, **_RULE_OPTIONS)

board_options = combined(
    "start",
    _start,
    file=click.argument("file", required=False),
    number=click.option("--deal", "number", metavar="N", help="A numbered deal, instead of FILE."),
    **_RULE_OPTIONS,
    numbering=numbering_option,
    dealing=dealing_option,
    layout=layout_option,
)

limit_options = combined(
    "limits",
    _limits,
    max_states=click.option("--max-states", type=WholeNumber(), metavar="N", help="Give up after N positions."),
    timeout=click.option("--timeout", type=float, metavar="SECONDS", help="Give up after this long."),
    max_memory=click.option("--max-memory", type=Size(), help="Give up at this much memory (default: 4G)."),
)
