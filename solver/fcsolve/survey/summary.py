"""A survey's results in words, and as JSON."""

import textwrap
from typing import Any

from fcsolve.game.result import Verdict
from fcsolve.survey.results import Survey, Tally
from fcsolve.survey.tables import comparison_table, rate_table, row_titles

FEW = 20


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
        vars(tally.rules)
        | {name: getattr(tally, name) for name in figures}
        | {"unsolvable_deals": _all_deals(tally, "unsolvable"), "undecided_deals": _all_deals(tally, "undecided")}
    )


def _all_deals(tally: Tally, verdict: Verdict) -> tuple[int, ...] | None:
    """None if there are too many to have been kept."""
    deals = tally.first_deals[verdict]
    return deals if len(deals) == getattr(tally, verdict) else None
