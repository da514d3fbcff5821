"""`fcsolve fc-solve`: answers programs that were written for fc-solve."""

import sys

import click

from fcsolve import __version__
from fcsolve.cli import status, terminal
from fcsolve.formats.fc_solve.board import parse_board
from fcsolve.formats.fc_solve.flags import Request, parse_flags
from fcsolve.formats.fc_solve.output import report
from fcsolve.formats.files import read_text
from fcsolve.formats.notation import Notation, arrange
from fcsolve.game.errors import InputError
from fcsolve.game.limits import Limits
from fcsolve.saving import check_writable, write_text

# Clients take 1 and 127 to mean that there is no solver.
_FAILED = 255

# Clients require the first word of the help, and look for the first "version X.Y.Z".
_VERSION = f"fc-solve\nprotocol version 5.0.0, spoken by fcsolve {__version__}"
_HELP = """\
fc-solve [flags] [board_file|-]

This is fcsolve, standing in for fc-solve. Without a file it reads the board from standard input.

  -m, -sam         show moves, or moves and positions (default: positions)
  -sn, -snx        moves in standard or extended notation
  -p, -t           positions as columns; T for 10
  -opt             shorten the solution
  -mi N, -sel      give up after N positions; say so if that happens
  -o FILE          write to a file
  --game NAME, --freecells-num N, --stacks-num N, --sequences-are-built-by alternate_color|suit,
  --empty-stacks-filled-by any|kings|none

Search presets and tuning flags are accepted and ignored: the search is always complete.
"fcsolve install-fc-solve" puts this command on the PATH as fc-solve."""


class _Verbatim(click.Command):
    """A command that parses its own arguments."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.params["arguments"] = args
        return []


@click.command(cls=_Verbatim)
def stand_in(arguments: list[str]) -> int:
    """Take fc-solve's flags and print what it would."""
    if any(word == "-h" or word.startswith("--help") for word in arguments):
        print(_HELP)
    elif "--version" in arguments:
        print(_VERSION)
    else:
        try:
            _answer(parse_flags(arguments))
        except InputError as error:
            print(terminal.printable(str(error)), file=sys.stderr)
            return _FAILED
    return status.ANSWERED


def _answer(request: Request) -> None:
    rules = request.rules()
    board = parse_board(read_text(request.path), rules)
    if request.output is not None:
        check_writable(request.output, request.path)

    from fcsolve.engine.solve import solve

    result = solve(board, limits=Limits(max_states=request.max_states), length="short" if request.shortens else "fast")
    if result.limit == "interrupt":
        raise KeyboardInterrupt
    if result.verdict == "undecided" and not request.shows_limit:
        terminal.warn("a limit stopped the search, so the game may still be winnable; -sel reports that")
    notation: Notation = "standard-full" if request.notation == "standard" else "extended"
    moves = arrange(board, result.moves, notation).moves if result.verdict == "solvable" else ()
    if request.output is None:
        print(report(result, moves, request), end="")
    else:
        write_text(request.output, report(result, moves, request))
