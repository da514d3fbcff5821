"""`fcsolve review`: the move that lost a game."""

from collections.abc import Iterator

import click

from fcsolve.analysis.answers import Review
from fcsolve.analysis.documents import review_json
from fcsolve.cli import status, terminal
from fcsolve.cli.options.common import (
    Start,
    autoplay_option,
    board_options,
    json_option,
    limit_options,
    read_moves_file,
)
from fcsolve.cli.options.page import PageFile, html_option
from fcsolve.cli.printing.analysis import RAISE_LIMITS, move_list, titled_board
from fcsolve.formats.drawing import Style, draw_board
from fcsolve.formats.notation.writing import arrange, write_line
from fcsolve.formats.verdicts import counted
from fcsolve.game.board import Board
from fcsolve.game.errors import InputError
from fcsolve.game.limits import Limits


@click.command()
@board_options
@click.option("--moves", "moves_path", metavar="FILE", help="The moves played, in any notation; - is standard input.")
@autoplay_option
@limit_options
@json_option
@html_option
def review(
    start: Start, moves_path: str | None, autoplay: bool | None, limits: Limits, as_json: bool, page: PageFile
) -> int:
    """Find the move that lost a game.

    Give the board as it was before the first move. Moves are counted from 1, as they are written.
    """
    if moves_path is None:
        raise InputError("nothing to review: give --moves FILE")
    page.check(start.path, moves_path)
    text = read_moves_file(moves_path, start)
    from fcsolve.analysis.reviews import read_game, review_line

    answer = review_line(start.board, read_game(start.board, text, warn=terminal.warn, autoplay=autoplay), limits)
    with page.saving(answer, start):
        if as_json:
            terminal.print_json(review_json(answer, start.deal))
        else:
            print(*_paragraphs(start, answer, terminal.output_style()), sep="\n\n")
    return status.ANSWERED if answer.decided else status.UNDECIDED


def _paragraphs(start: Start, answer: Review, style: Style) -> Iterator[str]:
    played = counted(len(answer.written), "move")
    if answer.outcome == "won":
        yield start.title
        yield style.strong(f"The game was won, in {played}.")
    elif answer.outcome == "lost-from-start":
        yield titled_board(start, style)
        yield style.strong("The game was lost from the start: no move was to blame.")
    elif answer.outcome == "winnable" and answer.last_winnable:
        yield f"{start.title}, after {played}\n\n{draw_board(answer.last_winnable, style)}"
        yield style.strong("The game can still be won.") + "".join(f"\nPlay {style.move(m)}." for m in answer.win[:1])
    else:
        yield f"{start.title}; {played} played"
        yield _blame(answer, style)
        if answer.last_winnable:
            yield from _way_back(answer, answer.last_winnable, style)


def _blame(answer: Review, style: Style) -> str:
    if number := answer.losing_move:
        move = answer.moves[answer.written[number - 1]]
        return f"{style.strong(f'Move {number} lost the game:')} {style.move(move)}."
    facts = [
        f"It {state} {f'after move {played}' if played else 'at the start'}. "
        for state, played in (("could be won", answer.winnable_after), ("was lost", answer.lost_after))
        if played is not None
    ]
    return f"{style.strong('Undecided: a search met a limit.')}\n{''.join(facts)}{RAISE_LIMITS}"


def _way_back(answer: Review, board: Board, style: Style) -> Iterator[str]:
    number = (answer.winnable_after or 0) + 1
    yield f"Undo {counted(answer.undos or 0, 'move')} to get back to this, the position before move {number}:"
    yield draw_board(board, style)
    if keeping := answer.winning_moves:
        yield move_list(
            f"{len(keeping)} of its {len(answer.alternatives)} moves would have kept the win", keeping, style
        )
    if undecided := [move for move, verdict in answer.alternatives.items() if verdict == "undecided"]:
        yield move_list("Undecided", undecided, style)
    if answer.win:
        yield f"A win from there:\n{write_line(board, arrange(board, answer.win), style=style)}"
