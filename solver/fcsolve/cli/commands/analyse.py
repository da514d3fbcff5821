"""`fcsolve analyse`: the profile of a deal."""

import click

from fcsolve.analysis.answers import Loss
from fcsolve.analysis.documents import profile_json
from fcsolve.analysis.wording import profile_facts
from fcsolve.cli import status, terminal
from fcsolve.cli.options.common import Start, board_options, json_option, limit_options
from fcsolve.cli.options.page import PageFile, html_option
from fcsolve.cli.printing.analysis import RAISE_LIMITS, titled_board
from fcsolve.formats.drawing import Style
from fcsolve.formats.notation import write_line
from fcsolve.formats.verdicts import counted
from fcsolve.game.autoplay import fold_safe_moves
from fcsolve.game.limits import Limits

_LABEL_WIDTH = 16


@click.command()
@board_options
@limit_options
@json_option
@html_option
def analyse(start: Start, limits: Limits, as_json: bool, page: PageFile) -> int:
    """Profile a deal: difficulty, fewest cells, losing openings, why it is lost.

    Difficulty is how often a simulated player wins, set against ordinary winnable deals under the same rules.
    """
    page.check(start.path)
    from fcsolve.analysis import profiles

    profile = profiles.analyse(start.board, limits=limits)
    with page.saving(profile, start):
        if as_json:
            terminal.print_json(profile_json(profile, start.deal))
        else:
            style = terminal.output_style()
            print(titled_board(start, style), end="\n\n")
            for label, lines in profile_facts(profile, style):
                print(label.ljust(_LABEL_WIDTH) + f"\n{' ' * _LABEL_WIDTH}".join(lines))
            if profile.loss and profile.loss.moves:
                print(f"\n{_furthest_line(profile.loss, style)}")
            if not profile.decided:
                print(f"\nA search met a limit. {RAISE_LIMITS}")
    return status.ANSWERED if profile.decided else status.UNDECIDED


def _furthest_line(loss: Loss, style: Style) -> str:
    line = write_line(loss.board, fold_safe_moves(loss.board, loss.moves), style=style)
    return f"A line that ends with {counted(loss.cards_home, 'card')} home:\n{line}"
