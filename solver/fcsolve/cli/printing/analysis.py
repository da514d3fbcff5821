"""Pieces of text that the analysis commands share."""

from collections.abc import Iterable, Mapping

from fcsolve.cli.options.common import Start
from fcsolve.formats.drawing import Style, draw_board
from fcsolve.game.moves import Move
from fcsolve.game.result import Verdict

RAISE_LIMITS = "A higher --max-states, --timeout or --max-memory may settle it."

_HEADINGS: Mapping[Verdict, str] = {"solvable": "Keeps the win", "unsolvable": "Loses", "undecided": "Undecided"}


def titled_board(start: Start, style: Style) -> str:
    return f"{start.title}\n\n{draw_board(start.board, style)}"


def move_list(heading: str, moves: Iterable[Move], style: Style) -> str:
    return "\n".join([f"{heading}:", *(f"  {style.move(move)}" for move in moves)])


def moves_by_verdict(verdicts: Mapping[Move, Verdict], style: Style) -> list[str]:
    """A paragraph for each verdict that some move has."""
    groups = {verdict: [move for move in verdicts if verdicts[move] == verdict] for verdict in _HEADINGS}
    return [
        move_list(f"{_HEADINGS[verdict]} ({len(moves)})", moves, style) for verdict, moves in groups.items() if moves
    ]
