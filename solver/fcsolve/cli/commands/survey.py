"""fcsolve survey"""

import logging
import os
import sys
from itertools import product
from typing import Any

import click

from fcsolve.cli import status, terminal
from fcsolve.cli.options.common import WholeNumber, combined, json_option, limit_options
from fcsolve.formats.deal_lists import parse_range, read_deal_list
from fcsolve.game.errors import InputError
from fcsolve.game.rules import GAMES, Rules
from fcsolve.saving import check_writable
from fcsolve.survey.api import run_survey
from fcsolve.survey.reporting.documents import summary_json, summary_text


def _rule_sets(
    games: tuple[str, ...], cells: tuple[int, ...], columns: tuple[int, ...], empty: tuple[str, ...]
) -> list[Rules]:
    combinations = product(games, cells or [None], columns or [None], empty or [None])
    return [Rules(game, cells=held, columns=width, empty=takes) for game, held, width, takes in combinations]


_rule_set_options = combined(
    "rules",
    _rule_sets,
    games=click.option(
        "--game", "games", multiple=True, default=["freecell"], metavar="GAME", help=f"{', '.join(GAMES)}."
    ),
    cells=click.option("--cells", multiple=True, type=WholeNumber(), metavar="K", help="Free cells, 0 to 10."),
    columns=click.option("--columns", multiple=True, type=WholeNumber(), metavar="K", help="Columns, 4 to 13."),
    empty=click.option("--empty", multiple=True, metavar="any|kings|none", help="What an empty column takes."),
)


@click.command()
@click.argument("span", required=False, metavar="[FIRST-LAST]")
@click.option("--deals-from", metavar="FILE", help="A list of deals, instead of a range (- for standard input).")
@click.option("--sample", type=WholeNumber(), metavar="N", help="Draw N different deals from the range.")
@click.option("--shuffles", type=WholeNumber(), metavar="N", help="N uniformly random shuffles, instead of a range.")
@click.option("--seed", type=WholeNumber(), metavar="S", help="Fixes the sample or the shuffles (default: 0).")
@_rule_set_options
@limit_options
@click.option("--workers", type=WholeNumber(), metavar="N", help="Threads (default: one for each core).")
@click.option("--scheduler", "client", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--out", metavar="DIR", help="Store results here as they come; the same command continues.")
@click.option("--csv", metavar="FILE", help="Write a line for each deal and game (- for standard output).")
@click.option("--progress/--no-progress", default=None, help="Show a progress bar (default: on a terminal).")
@json_option
def survey(
    span: str | None, deals_from: str | None, seed: int | None, progress: bool | None, as_json: bool, **options: Any
) -> int:
    """Count the deals that can be won.

    --game, --cells, --columns and --empty may be repeated: every combination is surveyed.
    Limits apply to each deal.

    \b
      fcsolve survey 1-32000 --game freecell --game bakers
      fcsolve survey 1-8589934591 --sample 100000 --cells 2 --cells 3
      fcsolve survey 1-100000000 --out runs/freecell
    """
    if [span, deals_from, options["shuffles"]].count(None) != 2:
        raise InputError("give one of: a range such as 1-32000, --deals-from FILE, or --shuffles N")
    if seed is not None and options["sample"] is options["shuffles"] is None:
        raise InputError("--seed needs --sample or --shuffles")
    csv_is_shown = options["csv"] in ("-", "/dev/stdout")
    if csv_is_shown and as_json:
        raise InputError("--csv and --json cannot both go to standard output")
    deals = parse_range(span) if span is not None else None if deals_from is None else read_deal_list(deals_from)
    if deals_from and options["csv"] and not csv_is_shown and os.path.exists(options["csv"]):
        check_writable(options["csv"], deals_from)
    for name in ("distributed.batched", "distributed.client"):
        logging.getLogger(name).disabled = True  # They log tracebacks of failures that we report in a line.
    found = run_survey(deals, seed=seed or 0, progress=sys.stderr.isatty() if progress is None else progress, **options)
    if as_json:
        terminal.print_json(summary_json(found))
    else:
        print(summary_text(found), file=sys.stderr if csv_is_shown else sys.stdout)
    return status.UNDECIDED if any(tally.undecided for tally in found.results) else status.ANSWERED
