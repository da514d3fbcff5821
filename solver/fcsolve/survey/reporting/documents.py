"""A survey's summary and its longer report: as text, as JSON, and as a Markdown page with plots."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fcsolve.game.result import Verdict
from fcsolve.saving import write_text
from fcsolve.survey.reporting.tables import (
    TextTable,
    by_cells,
    cells_table,
    comparison_table,
    effort_table,
    rate_table,
    row_titles,
)
from fcsolve.survey.results import Survey, Tally

if TYPE_CHECKING:
    from fcsolve.survey.reporting.totals import Report

FEW = 20
PAGE = "report.md"

_TITLES = {
    "rates": "Rates",
    "comparison": "FreeCell against Baker's Game",
    "cells": "Rate against cells",
    "effort": "Positions searched per deal",
}


def summary_text(survey: Survey) -> str:
    parts = [heading(survey), rate_table(survey.results).text()]
    if survey.comparisons:
        parts.append(comparison_table(survey.comparisons).text())
    parts += ["\n".join(rare_deals(survey)), "\n".join(caveats(survey))]
    return "\n\n".join(filter(None, parts))


def heading(survey: Survey) -> str:
    return f"Survey of {survey.title}"


def rare_deals(survey: Survey) -> list[str]:
    """A line for each verdict that only a few deals have."""
    titles = row_titles(tally.rules for tally in survey.results)
    return [
        textwrap.fill(f"{titles[tally.rules]}, {verdict}: {', '.join(map(str, deals))}", 100, subsequent_indent="  ")
        for tally in survey.results
        for verdict, deals in tally.first_deals.items()
        if 0 < len(deals) <= FEW and (verdict != "solvable" or tally.unsolvable > FEW)
    ]


def caveats(survey: Survey) -> list[str]:
    notes = []
    if any(tally.undecided for tally in survey.results):
        notes.append("A rate's bounds count the undecided deals as all lost and as all won.")
        notes.append("A higher --max-states, --timeout or --max-memory may decide them.")
    if survey.missing:
        notes.append(f"Unfinished: {survey.missing:,} verdicts are missing. Run the survey again to continue.")
    return notes


def summary_json(survey: Survey) -> dict[str, Any]:
    return {
        "title": survey.title,
        "missing": survey.missing,
        "results": [_tally_json(tally) for tally in survey.results],
        "comparisons": [
            {name: getattr(pair.freecell, name) for name in ("cells", "columns", "empty")}
            | {name: getattr(pair, name) for name in ("both", "only_freecell", "only_bakers", "neither", "undecided")}
            for pair in survey.comparisons
        ],
    }


def _tally_json(tally: Tally) -> dict[str, Any]:
    figures = ("deals", "solvable", "unsolvable", "undecided", "rate", "bounds", "interval")
    return (
        tally.rules.to_json()
        | {name: getattr(tally, name) for name in figures}
        | {"unsolvable_deals": _all_deals(tally, "unsolvable"), "undecided_deals": _all_deals(tally, "undecided")}
    )


def _all_deals(tally: Tally, verdict: Verdict) -> tuple[int, ...] | None:
    """None if there are too many to have been kept."""
    deals = tally.first_deals[verdict]
    return deals if len(deals) == getattr(tally, verdict) else None


def report_text(report: "Report") -> str:
    parts = [heading(report.survey)]
    parts += [f"{_TITLES[name]}\n{table.text()}" for name, table in _tables(report).items()]
    parts += ["\n".join(rare_deals(report.survey)), "\n".join(caveats(report.survey))]
    return "\n\n".join(filter(None, parts))


def write_report(folder: Path, report: "Report", *, with_plots: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tables = _tables(report)
    parts = [f"# {heading(report.survey)}", *caveats(report.survey)]
    for name, table in tables.items():
        parts += [f"## {_TITLES[name]}", table.markdown()]
        if with_plots:
            from fcsolve.survey.reporting.plots import plot

            plot(name, folder / f"{name}.png", report)
            parts.append(f"![{_TITLES[name]}]({name}.png)")
    write_text(folder / PAGE, "\n\n".join([*parts, *rare_deals(report.survey)]) + "\n")


def _tables(report: "Report") -> dict[str, TextTable]:
    tables = {
        "rates": rate_table(report.survey.results),
        "comparison": comparison_table(report.survey.comparisons),
        "cells": cells_table(by_cells(report.survey.results)),
        "effort": effort_table(report.efforts),
    }
    return {name: table for name, table in tables.items() if table.rows}


def report_json(report: "Report") -> dict[str, Any]:
    efforts = [
        rules.to_json()
        | {"verdict": verdict, "mean": effort.mean}
        | {name: effort.quantile(share) for name, share in (("median", 0.5), ("p90", 0.9), ("p99", 0.99))}
        | {"worst": effort.worst, "worst_deal": effort.worst_deal}
        for (rules, verdict), effort in report.efforts.items()
    ]
    return summary_json(report.survey) | {"effort": efforts}
