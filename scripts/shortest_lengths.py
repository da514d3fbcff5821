"""Makes results/shortest: the shortest wins of FreeCell and Baker's Game, in single cards.

It goes on from the rows that are there. With a higher limit it tries the unproved deals again.
"""

import time
from collections import Counter
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import click
from tqdm import tqdm

from fcsolve import Limits, Rules, deal, solve
from fcsolve.survey.reporting.plots import COLOURS, GREY, figure
from fcsolve.survey.reporting.tables import TextTable
from scripts.csv_files import read_csv, write_csv
from scripts.lists import out_option

GAMES = ("freecell", "bakers")


class Row(NamedTuple):
    """The shortest win has `lower_bound` to `moves` moves. Both are None unless the deal is solvable."""

    deal: int
    verdict: str
    moves: int | None
    lower_bound: int | None
    states: int
    seconds: float

    @property
    def gap(self) -> int:
        return (self.moves or 0) - (self.lower_bound or 0)

    @property
    def is_settled(self) -> bool:
        return self.verdict != "undecided" and self.gap == 0


def measure(game: str, number: int, max_states: int) -> Row:
    started = time.process_time()
    result = solve(deal(number, game), length="shortest", limits=Limits(max_states=max_states))
    if result.limit == "interrupt":
        raise KeyboardInterrupt
    seconds = round(time.process_time() - started, 2)
    return Row(number, result.verdict, len(result.moves) or None, result.lower_bound, result.states, seconds)


def read_rows(path: Path) -> dict[int, Row]:
    if not path.exists():
        return {}
    rows = [
        Row(int(number), verdict, int(moves) if moves else None, int(low) if low else None, int(states), float(seconds))
        for number, verdict, moves, low, states, seconds in read_csv(path)
    ]
    return {row.deal: row for row in rows}


def complete(path: Path, game: str, deals: int, max_states: int) -> list[Row]:
    rows = read_rows(path)
    done = {row.deal for row in rows.values() if row.is_settled or row.states >= max_states}
    for number in tqdm(sorted(set(range(1, deals + 1)) - done), desc=game, unit="deal", disable=None):
        rows[number] = measure(game, number, max_states)
        write_csv(path, Row._fields, sorted(rows.values()))
    return [rows[number] for number in range(1, deals + 1)]


def summary(rows: list[Row]) -> dict[str, str]:
    won = [row for row in rows if row.verdict == "solvable"]
    proved = [row.moves for row in won if row.moves and row.is_settled]
    low, high = mean(row.lower_bound or 0 for row in won), mean(row.moves or 0 for row in won)
    return {
        "solvable": f"{len(won):,}",
        "proved shortest": f"{len(proved):,}",
        "only bounded": f"{len(won) - len(proved):,}",
        "widest gap between the bounds": str(max(row.gap for row in won)),
        "mean length of the solvable deals": f"{low:.2f}" if low == high else f"{low:.2f} to {high:.2f}",
        "least and greatest proved length": f"{min(proved)}, {max(proved)}",
        "median positions": f"{median(row.states for row in won):,.0f}",
        "CPU seconds in all": f"{sum(row.seconds for row in rows):,.0f}",
    }


def plot(path: Path, results: dict[str, list[Row]]) -> None:
    with figure(path, height=5) as drawing:
        panels = drawing.subplots(len(results), sharex=True)
        for panel, colour, (game, rows) in zip(panels, COLOURS, results.items(), strict=False):
            proved = Counter(row.moves for row in rows if row.moves and row.is_settled)
            bounded = Counter(row.moves for row in rows if row.moves and not row.is_settled)
            panel.bar(list(proved), list(proved.values()), color=colour, label=f"proved shortest ({proved.total()})")
            if bounded:
                below, label = [proved[moves] for moves in bounded], f"best found, not proved ({bounded.total()})"
                panel.bar(list(bounded), list(bounded.values()), bottom=below, color=GREY, hatch="///", label=label)
            panel.set(title=f"{Rules(game).title}, deals 1-{len(rows)}", ylabel="deals")
            panel.legend()
        panels[-1].set_xlabel("single-card moves, the 52 to the foundations included")


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(min=1), default=1000, help="Deals 1 to this (1000).")
@click.option("--max-states", type=click.IntRange(min=100_000), default=4_000_000, help="The limit for each deal.")
@out_option("shortest")
def main(deals: int, max_states: int, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    results = {game: complete(out / f"{game}.csv", game, deals, max_states) for game in GAMES}
    plot(out / "lengths.png", results)
    summaries = [summary(rows) for rows in results.values()]
    rows = [(name, *(figures[name] for figures in summaries)) for name in summaries[0]]
    print(TextTable(("", *(Rules(game).title for game in GAMES)), rows).markdown())


if __name__ == "__main__":
    main()
