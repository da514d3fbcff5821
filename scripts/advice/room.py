"""Is an empty column worth more than a free cell?

Each deal is played with one more cell, with two more, and with an empty ninth column instead.
"""

from pathlib import Path
from typing import Any

from fcsolve import Board, Rules
from fcsolve.engine.playout.games import play_games
from fcsolve.survey.reporting.plots import figure
from scripts.advice.drawing import as_percent, draw_estimates
from scripts.advice.sampling import difference, is_winnable, mean, sample, share

DEALS = 5_000
GAMES = 10
CELLS = range(6)
CELLS_BESIDE_COLUMN = range(4)


def measure(deals: int) -> dict[str, Any]:
    layouts = [(cells, False) for cells in CELLS] + [(cells, True) for cells in CELLS_BESIDE_COLUMN]
    winnable: dict[tuple[int, bool], list[bool]] = {layout: [] for layout in layouts}
    won: dict[tuple[int, bool], list[float]] = {layout: [] for layout in layouts}
    for cells, has_column in layouts:
        for number, dealt in sample("room", deals):
            columns = (*dealt.columns, *[()] * has_column)
            board = Board(columns, rules=Rules(cells=cells, columns=len(columns)))
            winnable[cells, has_column].append(is_winnable(board))
            won[cells, has_column].append(play_games(board, GAMES, seed=number).wins / GAMES)
    cell_is_better = sum(
        with_cell and not with_column
        for cells in CELLS_BESIDE_COLUMN
        for with_cell, with_column in zip(winnable[cells + 1, False], winnable[cells, True], strict=True)
    )
    return {"winnable": _compare(winnable, share), "player": _compare(won, mean), "cell is better": cell_is_better}


def _compare(results: dict[tuple[int, bool], list[Any]], estimate: Any) -> dict[str, Any]:
    return {
        "cells alone": [estimate(results[cells, False]) for cells in CELLS],
        "cells and a column": [estimate(results[cells, True]) for cells in CELLS_BESIDE_COLUMN],
        **{
            name: [difference(results[cells, True], results[cells + more, False]) for cells in CELLS_BESIDE_COLUMN]
            for more, name in ((1, "column minus one cell"), (2, "column minus two cells"))
        },
    }


def plot(data: dict[str, Any], folder: Path) -> None:
    titles = {"winnable": "Deals that can be won", "player": "Games won by the simulated player"}
    with figure(folder / "room.png", 9, 3.8) as drawing:
        panels = drawing.subplots(1, 2, sharey=True)
        for axes, (name, title) in zip(panels, titles.items(), strict=True):
            alone, count = data[name]["cells alone"], len(CELLS_BESIDE_COLUMN)
            series = {
                "plus two cells": (alone[2:], 2, "--"),
                "plus an empty column": (data[name]["cells and a column"], 1, "-"),
                "plus one cell": (alone[1:], 0, "--"),
                "as it is": (alone, 6, ":"),
            }
            for label, (estimates, index, line) in series.items():
                draw_estimates(axes, CELLS_BESIDE_COLUMN, estimates[:count], label, index, line)
            axes.set(title=title, xlabel="Cells to start with", xticks=CELLS_BESIDE_COLUMN)
            as_percent(axes)
        panels[0].legend(loc="lower right")
