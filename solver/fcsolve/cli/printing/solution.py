"""Prints what a search found. The notations are imported only when there is a win to write."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from fcsolve.cli import status, terminal
from fcsolve.formats.drawing import draw_board
from fcsolve.formats.verdicts import counted, describe_result
from fcsolve.game.board import Board
from fcsolve.game.errors import InputError
from fcsolve.game.result import Result

if TYPE_CHECKING:
    from fcsolve.formats.notation import Notation
    from fcsolve.game.autoplay import Line


class Display(NamedTuple):
    """How to show a solution. With `single_cards` None, runs move whole unless that would hide the count proved."""

    notation: "Notation" = "text"
    single_cards: bool | None = None
    boards: bool = False
    moves_only: bool = False
    as_json: bool = False

    def check(self) -> None:
        if self.as_json and (self.notation != "text" or self.moves_only):
            raise InputError(f"give --json or {'--moves-only' if self.moves_only else '--notation'}, not both")


def print_board(title: str, board: Board, display: Display) -> None:
    """Show the board as it was understood, before a search that may be long."""
    if not display.as_json and not display.moves_only:
        style = terminal.output_style()
        print(f"{style.strong(title)}\n\n{draw_board(board, style)}\n", flush=True)


def print_answer(result: Result, display: Display, deal: int | None = None) -> None:
    line = _arranged(result, display) if result.verdict == "solvable" else None
    if line and result.lower_bound is None:
        # No length was proved, so the one to report is that of the moves shown.
        result = replace(result, moves=line.moves, counting="cards" if display.single_cards else "runs")
    if display.as_json:
        terminal.print_json(_answer_json(result, line, display, deal))
        return
    if not display.moves_only:
        print(terminal.output_style().strong(describe_result(result)))
    elif result.limit or not line:
        terminal.warn(describe_result(result))
    if line and display.single_cards is None and len(line.moves) > len(result.moves):
        terminal.warn(f"standard notation needs {len(line.moves)} moves for this; --notation extended adds none")
    if line and line.moves:
        _print_line(result.board, line, display)


def exit_status(result: Result, loss_fails: bool = False) -> int:
    if result.limit == "interrupt":
        return status.INTERRUPTED
    if result.verdict == "undecided":
        return status.UNDECIDED
    return status.REJECTED if loss_fails and result.verdict == "unsolvable" else status.ANSWERED


def _arranged(result: Result, display: Display) -> "Line":
    from fcsolve.formats.notation import arrange

    counts_cards = result.counting == "cards" and result.lower_bound is not None
    single_cards = counts_cards if display.single_cards is None else display.single_cards
    return arrange(result.board, result.moves, display.notation, single_cards=single_cards)


def _print_line(board: Board, line: "Line", display: Display) -> None:
    from fcsolve.formats.notation import write_line
    from fcsolve.formats.notation.tokens import renamed_cells

    if not display.moves_only:
        print(_legend(line, display))
        if display.notation != "text" and (renamed := renamed_cells(board.rules.cells)):
            print(f"Since h means home, {renamed}.")
        print()
    if written := write_line(board, line, display.notation, terminal.output_style(), boards=display.boards):
        print(written)


def _legend(line: "Line", display: Display) -> str:
    if display.notation == "text":
        return f"{counted(len(line.turns), 'step')} to play; the cards in brackets go to the foundations."
    if display.notation == "standard":
        return f"{counted(len(line.turns), 'step')} in standard notation; safe cards go home by themselves."
    name = "extended" if display.notation == "extended" else "standard"
    return f"{counted(len(line.moves), 'step')} in {name} notation, foundation moves included."


def _answer_json(result: Result, line: "Line | None", display: Display, deal: int | None) -> dict[str, Any]:
    from fcsolve.formats.boards import board_json
    from fcsolve.formats.results import result_json

    moves = line.moves if line else ()
    document = result_json(result, moves, deal)
    if display.boards:
        from fcsolve.formats.notation.writing import positions_after, unfolded

        for entry, board in zip(document["moves"], positions_after(result.board, unfolded(moves)), strict=True):
            entry["board"] = board_json(board)
    return document
