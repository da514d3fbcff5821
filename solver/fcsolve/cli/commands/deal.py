"""`fcsolve deal`: prints a numbered deal."""

import click

from fcsolve.cli import terminal
from fcsolve.cli.options.common import Start, dealing_option, json_option, numbering_option, rules_options
from fcsolve.formats.boards import board_json, board_text
from fcsolve.formats.results import JSON_VERSION
from fcsolve.game import deals
from fcsolve.game.errors import InputError
from fcsolve.game.rules import Rules


# Unknown options are let through as arguments, so that -1 and -2 are deal numbers.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("number", metavar="N")
@rules_options
@numbering_option
@dealing_option
@click.option("--draw", is_flag=True, help="Show the columns side by side, as on screen.")
@json_option
def deal(number: str, rules: Rules, numbering: str, dealing: str, draw: bool, as_json: bool) -> None:
    """Print the board of a numbered deal.

    N is 1 to 8,589,934,591, -1 or -2. Each line is a column, as fc-solve and PySolFC read it.
    """
    if draw and as_json:
        raise InputError("give --draw or --json, not both")
    parsed, numbering = deals.parse_deal_number(number, numbering)
    board = deals.deal(parsed, rules, numbering=numbering, dealing=dealing)
    if as_json:
        source = {"version": JSON_VERSION, "deal": parsed, "numbering": numbering}
        terminal.print_json(source | {"rules": rules.to_json(), "board": board_json(board)})
    elif draw:
        style, title = terminal.output_style(), Start(board, parsed, numbering=numbering).title
        print(f"{style.strong(title)}\n\n{style.board(board)}")
    else:
        print(board_text(board))
