"""A survey's results as tables, for a terminal or for Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fcsolve.game.rules import GAMES, Rules
from fcsolve.survey.results import Comparison, Tally
from fcsolve.survey.statistics import decimals_for, percent_span

if TYPE_CHECKING:
    from fcsolve.game.result import Verdict
    from fcsolve.survey.effort import Effort


class Table(NamedTuple):
    """The first `labels` columns are aligned left, the others right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    labels: int = 1

    def text(self) -> str:
        lines = self._cells()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        aligns = [f"{'<' if index < self.labels else '>'}{width}" for index, width in enumerate(widths)]
        return "\n".join("  ".join(map(format, line, aligns)).rstrip() for line in lines)

    def markdown(self) -> str:
        header, *rows = self._cells()
        rule = ["---" if index < self.labels else "---:" for index in range(len(header))]
        return "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *rows))

    def _cells(self) -> list[list[str]]:
        return [[cell if isinstance(cell, str) else f"{cell:,}" for cell in row] for row in (self.header, *self.rows)]


def rate_text(tally: Tally) -> str:
    """The rate, or its bounds if some deals are undecided."""
    return percent_span(tally.bounds, decimals_for(tally.interval))


def interval_text(tally: Tally) -> str:
    return percent_span(tally.interval, decimals_for(tally.interval))


def row_titles(rule_sets: Iterable[Rules]) -> dict[Rules, str]:
    """Where a game appears with several numbers of cells, its usual number is named too."""
    distinct = dict.fromkeys(rule_sets)
    varied = {rules.game for rules in distinct if rules.cells != GAMES[rules.game].cells}
    return {r: f"{GAMES[r.game].title}, {setting(r)}" if r.game in varied else r.title for r in distinct}


def rate_table(tallies: Sequence[Tally]) -> Table:
    titles = row_titles(tally.rules for tally in tallies)
    return Table(
        ("game", "deals", "solvable", "unsolvable", "undecided", "rate", "95% interval"),
        [
            (titles[t.rules], t.deals, t.solvable, t.unsolvable, t.undecided, rate_text(t), interval_text(t))
            for t in tallies
        ],
    )


def comparison_table(comparisons: Iterable[Comparison]) -> Table:
    return Table(
        ("on the same deals", "won in both", "FreeCell only", "Baker's only", "neither", "undecided"),
        [(setting(c.freecell), c.both, c.only_freecell, c.only_bakers, c.neither, c.undecided) for c in comparisons],
    )


def setting(rules: Rules) -> str:
    """The rules without the game's name, such as "4 cells"."""
    return f"{rules.cells} cell{'s' * (rules.cells != 1)}" + _family(rules).removeprefix(GAMES[rules.game].title)


def by_cells(tallies: Iterable[Tally]) -> dict[str, list[Tally]]:
    """The groups of tallies whose rules differ only in the number of cells."""
    families: dict[str, list[Tally]] = {}
    for tally in tallies:
        families.setdefault(_family(tally.rules), []).append(tally)
    return {name: sorted(group, key=lambda t: t.rules.cells) for name, group in families.items() if len(group) > 1}


def cells_table(families: Mapping[str, Sequence[Tally]]) -> Table:
    columns = [{tally.rules.cells: rate_text(tally) for tally in group} for group in families.values()]
    counts = sorted({cells for column in columns for cells in column})
    return Table(("cells", *families), [(cells, *(column.get(cells, "") for column in columns)) for cells in counts])


def effort_table(efforts: "Mapping[tuple[Rules, Verdict], Effort]") -> Table:
    titles = row_titles(rules for rules, _ in efforts)
    return Table(
        ("game", "verdict", "mean", "median", "90%", "99%", "worst", "in deal"),
        [
            (titles[rules], verdict, round(e.mean), *map(e.quantile, (0.5, 0.9, 0.99)), e.worst, str(e.worst_deal))
            for (rules, verdict), e in efforts.items()
        ],
        labels=2,
    )


def _family(rules: Rules) -> str:
    return Rules(rules.game, columns=rules.columns, empty=rules.empty).title
