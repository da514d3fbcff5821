"""A report as text, or as a directory with a Markdown page and its plots."""

from pathlib import Path

from fcsolve.saving import write_text
from fcsolve.survey.report import Report
from fcsolve.survey.summary import caveats, heading, rare_deals
from fcsolve.survey.tables import Table, by_cells, cells_table, comparison_table, effort_table, rate_table

PAGE = "report.md"

_TITLES = {
    "rates": "Rates",
    "comparison": "FreeCell against Baker's Game",
    "cells": "Rate against cells",
    "effort": "Positions searched per deal",
}


def report_text(report: Report) -> str:
    parts = [heading(report.survey)]
    parts += [f"{_TITLES[name]}\n{table.text()}" for name, table in _tables(report).items()]
    parts += ["\n".join(rare_deals(report.survey)), "\n".join(caveats(report.survey))]
    return "\n\n".join(filter(None, parts))


def write_report(folder: Path, report: Report, *, with_plots: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tables = _tables(report)
    parts = [f"# {heading(report.survey)}", *caveats(report.survey)]
    for name, table in tables.items():
        parts += [f"## {_TITLES[name]}", table.markdown()]
        if with_plots:
            _plot(name, folder / f"{name}.png", report)
            parts.append(f"![{_TITLES[name]}]({name}.png)")
    write_text(folder / PAGE, "\n\n".join([*parts, *rare_deals(report.survey)]) + "\n")


def _tables(report: Report) -> dict[str, Table]:
    tables = {
        "rates": rate_table(report.survey.results),
        "comparison": comparison_table(report.survey.comparisons),
        "cells": cells_table(by_cells(report.survey.results)),
        "effort": effort_table(report.efforts),
    }
    return {name: table for name, table in tables.items() if table.rows}


def _plot(name: str, path: Path, report: Report) -> None:
    from fcsolve.survey import charts

    match name:
        case "rates":
            charts.plot_rates(path, report.survey.results)
        case "comparison":
            charts.plot_comparisons(path, report.survey.comparisons)
        case "cells":
            charts.plot_cells(path, by_cells(report.survey.results))
        case "effort":
            charts.plot_effort(path, report.efforts)
