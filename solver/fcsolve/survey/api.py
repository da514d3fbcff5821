"""The public functions. They check their arguments before anything heavy is imported."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fcsolve.game.deals import cards_dealt_to_cells
from fcsolve.game.errors import InputError
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.rules import Rules, as_rules
from fcsolve.saving import FilePath, check_writable
from fcsolve.survey.results import Survey
from fcsolve.survey.sources import choose_source, whole_number
from fcsolve.survey.storing import MANIFEST

if TYPE_CHECKING:
    from fcsolve.survey.reporting.totals import Report

MOST_WORKERS = 1024


def run_survey(
    deals: Iterable[int] | None = None,
    rules: Rules | str | Iterable[Rules | str] = "freecell",
    *,
    sample: int | None = None,
    shuffles: int | None = None,
    seed: int = 0,
    limits: Limits = DEFAULT_LIMITS,
    workers: int | None = None,
    client: Any = None,
    out: FilePath | None = None,
    csv: FilePath | None = None,
    progress: bool = False,
) -> Survey:
    """Decide every one of `deals` under each rule set, with `limits` on each deal.

    `sample` draws that many deals from a range, and `shuffles` takes that many uniformly random
    shuffles in place of `deals`; `seed` fixes either. The work runs on `workers` threads (all
    cores by default), or on a Dask `client`, which may be a scheduler's address.

    `out` is a directory that stores the results as they come; the same call continues from it.
    `csv` is a file that gets a line for each deal. `progress` draws a bar on standard error.
    """
    source = choose_source(deals, sample, shuffles, seed)
    rule_sets = _rule_sets(rules)
    if workers is not None:
        workers = whole_number("the number of workers", workers, 1, MOST_WORKERS)
        if client is not None:
            raise InputError("the number of workers is for this machine; on a cluster, Dask's workers set it")
    folder = None if out is None else _folder(out)
    if csv is not None and csv != "-":
        _check_csv(csv, folder)

    from fcsolve.survey.running.scheduler import run

    return run(source, rule_sets, limits, workers=workers, client=client, out=folder, csv=csv, progress=progress)


def read_survey(directory: FilePath) -> Survey:
    """All the results in a directory that `run_survey` or `fcsolve survey --out` made, finished or not."""
    return read_report(directory).survey


def read_report(directory: FilePath) -> "Report":
    folder = _folder(directory)
    if not os.path.isfile(folder / MANIFEST):
        raise InputError(f"{folder} is not a stored survey: there is no {folder / MANIFEST}")

    from fcsolve.survey.reporting.totals import report_on
    from fcsolve.survey.storing.directory import Store

    return report_on(Store(folder))


def _rule_sets(rules: Rules | str | Iterable[Rules | str]) -> tuple[Rules, ...]:
    rule_sets = tuple(dict.fromkeys(map(as_rules, [rules] if isinstance(rules, Rules | str) else rules)))
    if not rule_sets:
        raise InputError("a survey needs at least one game")
    for each in rule_sets:
        cards_dealt_to_cells(each)  # refuses too few cells
    return rule_sets


def _folder(path: FilePath) -> Path:
    if not os.fspath(path):
        raise InputError("the name of the survey's directory is empty")
    return Path(path)


def _check_csv(csv: FilePath, out: Path | None) -> None:
    target = Path(csv).resolve()
    if out is None or not target.is_relative_to(out.resolve()):
        check_writable(csv)
    elif target.parent != out.resolve() or target.suffix != ".csv":
        raise InputError(f"cannot write {os.fspath(csv)}: in {out}, only a name such as results.csv is free")
