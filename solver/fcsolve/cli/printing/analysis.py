"""Pieces of text that the analysis commands share."""

from collections.abc import Iterable, Mapping

from fcsolve.cli.options.common import Start
from fcsolve.formats.drawing import Style
from fcsolve.game.moves import Move

RAISE_LIMITS = "A higher --max-states, --timeout or --max-memory may settle it."


def titled_board(start: Start, style: Style) -> str:
    return f"{start.title}\n\n{style.board(start.board)}"


def move_list(heading: str, moves: Iterable[Move], style: Style, notes: Mapping[Move, str] | None = None) -> str:
    lines = [f"  {style.move(move)}" + (f"  ({notes[move]})" if notes and move in notes else "") for move in moves]
    return "\n".join([f"{heading}:", *lines])
