"""Lengths and CPU times of short and shortest FreeCell wins, beside fc-solve's. One core, start-up left out."""

import csv
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import click

from fcsolve import Board, Move, Result, deal, solve, verify
from fcsolve.engine.shortest.goal import Goal
from fcsolve.engine.shortest.passes import Passes
from fcsolve.formats.boards import board_text
from fcsolve.formats.notation import read_moves
from fcsolve.game.autoplay import with_autoplay
from fcsolve.game.limits import DEFAULT_MEMORY
from fcsolve.game.moves import HOME
from fcsolve.game.runs import group_runs, split_runs

PEER_OPTIONS = (
    "-opt",
    "-l video-editing -opt",
    "-l children-playing-ball -opt",
    "-l qualified-seed-improved -opt",
)
ENDGAME_MOVES = (4, 8, 12)


class Win(NamedTuple):
    board: Board
    moves: Sequence[Move]
    seconds: float

    @property
    def cards(self) -> int:
        return len(with_autoplay(self.board, split_runs(self.board, self.moves)))

    @property
    def runs(self) -> int:
        return len(group_runs(self.board, with_autoplay(self.board, self.moves)))


def our_win(search: Callable[[Board], Result], board: Board) -> Win:
    started = time.process_time()
    result = search(board)
    if result.limit:
        sys.exit(f"a search stopped at its limit of {result.limit}:\n{board_text(board)}")
    return Win(board, result.moves, time.process_time() - started)


def peer_win(options: str, board: Board) -> Win:
    """Its moves are empty if fc-solve found no win."""
    command = ["fc-solve", "-m", "-mi", "2000000", *options.split(), "-"]
    started = _children_seconds()
    output = subprocess.run(command, input=board_text(board) + "\n", capture_output=True, text=True, check=True).stdout
    seconds = _children_seconds() - started
    moves = read_moves(board, output) if "This game is solveable" in output else ()
    if moves and not verify(board, moves).won:
        sys.exit(f"fc-solve {options} gave moves that do not win:\n{board_text(board)}")
    return Win(board, moves, seconds)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def print_row(name: str, wins: Sequence[Win], shortest: Sequence[Win]) -> None:
    pairs = [(win, best) for win, best in zip(wins, shortest, strict=True) if win.moves]
    cards, runs = mean(win.cards for win, _ in pairs), mean(win.runs for win, _ in pairs)
    excess = cards / mean(best.cards for _, best in pairs) - 1
    seconds = [win.seconds for win in wins]
    print(
        f"| {name} | {len(pairs)} | {cards:.2f} | {excess:.1%} | {runs:.2f} "
        f"| {median(seconds):.3f} | {mean(seconds):.3f} | {max(seconds):.2f} |",
        flush=True,
    )


def endgame(win: Win, moves_left: int) -> Board:
    """The position in a win from which `moves_left` moves do not go home."""
    costly = [index for index, move in enumerate(win.moves) if move.target != HOME]
    return verify(win.board, win.moves[: costly[-moves_left]]).board


def expanded(board: Board, cost: int, uses_bound: bool) -> int:
    """The positions expanded to prove that no win is cheaper than `cost`, and then to find one that cheap."""
    passes = Passes(board, Goal("cards"), DEFAULT_MEMORY, uses_bound=uses_bound)
    for _ in passes.run(cost, cost):
        pass
    if passes.cost is None:
        sys.exit(f"a known win was missed:\n{board_text(board)}")
    return passes.expanded


def print_endgames(shortest: Sequence[Win]) -> None:
    print("\n| moves left, besides those home | endgames | expanded with the plain bound | with the deadlock bound |")
    print("| ---: | ---: | ---: | ---: |")
    for cost in ENDGAME_MOVES:
        boards = [endgame(win, cost) for win in shortest]
        plain, full = (median(expanded(board, cost, uses_bound) for board in boards) for uses_bound in (False, True))
        print(f"| {cost} | {len(boards)} | {plain:,.0f} | {full:,.0f} |", flush=True)


def check_lengths(shortest: Sequence[Win], reference: Path) -> None:
    with reference.open() as file:
        known = {int(row["deal"]): int(row["moves"]) for row in csv.DictReader(file, delimiter="\t")}
    compared = {number: win.cards for number, win in enumerate(shortest, 1) if number in known}
    if wrong := [number for number, cards in compared.items() if cards != known[number]]:
        sys.exit(f"these deals differ from {reference.name}: {wrong}")
    print(f"All {len(compared)} lengths that {reference.name} also lists agree.")


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(1, 11_981), default=100, help="Solve deals 1 to this (100).")
@click.option("--endgames", type=click.IntRange(min=1), default=10, help="Compare the bounds on this many (10).")
@click.option(
    "--reference",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Known shortest lengths to check: tab-separated columns `deal` and `moves`.",
)
def main(deals: int, endgames: int, reference: Path | None) -> None:
    boards = [deal(number) for number in range(1, deals + 1)]
    solve(boards[0])
    shortest = [our_win(partial(solve, length="shortest"), board) for board in boards]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print("| solver | wins | single cards | over the shortest | runs as one | median s | mean s | worst s |")
    print("| --- |" + " ---: |" * 7)
    print_row("`fcsolve --shortest`", shortest, shortest)
    print_row("`fcsolve`", [our_win(solve, board) for board in boards], shortest)
    print_row("`fcsolve --fast`", [our_win(partial(solve, length="fast"), board) for board in boards], shortest)
    if shutil.which("fc-solve"):
        for options in PEER_OPTIONS:
            print_row(f"`fc-solve {options}`", [peer_win(options, board) for board in boards], shortest)
    else:
        print("\nfc-solve is not installed (Debian: freecell-solver-bin), so its rows are left out.")
    slowest = max(range(deals), key=lambda index: shortest[index].seconds) + 1
    print(f"\nThe slowest proof was of deal {slowest}. The process's peak memory was {peak / 2**20:,.0f} MB.")
    if reference:
        check_lengths(shortest, reference)
    print_endgames(shortest[:endgames])


if __name__ == "__main__":
    main()
