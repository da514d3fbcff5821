"""`fcsolve analyse`: the profile of a deal."""


import click

from fcsolve.analysis.documents import profile_json
from fcsolve.analysis.wording import profile_facts
from fcsolve.cli import status, terminal
from fcsolve.cli.options.common import Start, board_options, json_option, limit_options
from fcsolve.cli.options.page import PageFile, html_option
from fcsolve.cli.printing.analysis import RAISE_LIMITS, titled_board
from fcsolve.game.limits import Limits

_LABEL_WIDTH = 16


@click.command()
@board_options
@limit_options
@json_option
@html_option
def analyse(start: Start, limits: Limits, as_json: bool, page: PageFile) -> int:
    """Profile a deal: difficulty, fewest cells, losing openings.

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
            if not profile.decided:
                print(f"\nA search met a limit. {RAISE_LIMITS}")
    return status.ANSWERED if profile.decided else status.UNDECIDED
