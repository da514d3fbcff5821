"""`fcsolve hint`: whether a position can still be won, and the next move."""

import click

from fcsolve.analysis.answers import Hint
from fcsolve.analysis.documents import hint_json
from fcsolve.cli import status, terminal
from fcsolve.cli.options.common import Start, board_options, json_option, limit_options
from fcsolve.cli.printing.analysis import RAISE_LIMITS, moves_by_verdict, titled_board
from fcsolve.formats.drawing import Style
from fcsolve.game.limits import Limits


@click.command()
@board_options
@click.option("--all", "all_moves", is_flag=True, help="Mark every legal move as keeping the win or losing it.")
@limit_options
@json_option
def hint(start: Start, all_moves: bool, limits: Limits, as_json: bool) -> int:
    """Say whether a position can still be won, and give one move.

    Following one hint after another wins the game.
    """
    from fcsolve.analysis import hints

    answer = hints.hint(start.board, all_moves=all_moves, limits=limits)
    if as_json:
        terminal.print_json(hint_json(answer, start.deal))
    else:
        style = terminal.output_style()
        print(titled_board(start, style), _advice(answer, style), *_all_moves(answer, style), sep="\n\n")
    return status.ANSWERED if answer.decided else status.UNDECIDED


def _advice(answer: Hint, style: Style) -> str:
    if answer.move:
        return f"{style.strong('This position can be won.')}\nPlay {style.move(answer.move)}."
    if answer.verdict == "undecided":
        return f"{style.strong('Undecided: the search met a limit.')}\n{RAISE_LIMITS}"
    return style.strong("The game is won." if answer.verdict == "solvable" else "This position cannot be won.")


def _all_moves(answer: Hint, style: Style) -> list[str]:
    from fcsolve.analysis.choices import distinct_moves

    if answer.moves is None or answer.board.is_won:
        return []
    shown = {move: answer.moves[move] for move in distinct_moves(answer.board)}
    return moves_by_verdict(shown, style) or ["No move is left."]
