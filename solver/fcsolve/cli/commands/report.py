"""fcsolve report"""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcsolve.cli import status, terminal
from fcsolve.cli.options.common import json_option
from fcsolve.game.errors import InputError
from fcsolve.survey.api import read_report
from fcsolve.survey.summary import summary_json

if TYPE_CHECKING:
    from fcsolve.survey.report import Report


@click.command()
@click.argument("directory", metavar="DIR")
@click.option("--out", metavar="DIR", help="Where to write the page and its plots (default: DIR/report).")
@click.option("--no-files", is_flag=True, help="Only print the tables.")
@json_option
def report(directory: str, out: str | None, no_files: bool, as_json: bool) -> int:
    """Show tables and plots of a stored survey.

    DIR is the --out of 'fcsolve survey', finished or not. Plots need fcsolve[plot].
    """
    if out is not None and no_files:
        raise InputError("give --out or --no-files, not both")
    if out is not None and (not out or Path(out).is_file()):
        raise InputError(f"--out needs a directory, not {out!r}")
    found = read_report(directory)

    from fcsolve.survey.report_files import report_text

    if as_json:
        terminal.print_json(summary_json(found.survey) | {"effort": _effort_json(found)})
    else:
        print(report_text(found), flush=True)
    if not no_files:
        _write_files(Path(out) if out else Path(directory, "report"), found)
    is_open = found.survey.missing or any(tally.undecided for tally in found.survey.results)
    return status.UNDECIDED if is_open else status.ANSWERED


def _write_files(folder: Path, found: "Report") -> None:
    from fcsolve.survey.report_files import PAGE, write_report

    with_plots = find_spec("matplotlib") is not None
    write_report(folder, found, with_plots=with_plots)
    rest = " and its plots" if with_plots else "; plots need matplotlib: in the clone, pip install '.[plot]'"
    terminal.warn(f"wrote {folder / PAGE}{rest}")


def _effort_json(found: "Report") -> list[dict[str, Any]]:
    return [
        vars(rules)
        | {"verdict": verdict, "mean": effort.mean}
        | {name: effort.quantile(share) for name, share in (("median", 0.5), ("p90", 0.9), ("p99", 0.99))}
        | {"worst": effort.worst, "worst_deal": effort.worst_deal}
        for (rules, verdict), effort in found.efforts.items()
    ]
