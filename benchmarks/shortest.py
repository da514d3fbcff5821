"""Lengths and CPU times of short and shortest FreeCell wins, beside the release's and fc-solve's. One core."""

import json
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

import click

from benchmarks.measuring import Child, print_table, timed
from benchmarks.release import release_environment
from fcsolve import Board, Limits, Move, Progress, Rules, deal, read_moves, solve, verify
from fcsolve.engine.shortest.goal import Goal
from fcsolve.engine.shortest.passes import Passes
from fcsolve.formats.boards import board_text
from fcsolve.game.autoplay import AutoHome, fold_safe_moves, with_autoplay
from fcsolve.game.limits import DEFAULT_MEMORY
from fcsolve.game.moves import HOME
from fcsolve.game.rules import EMPTY_RULES
from fcsolve.game.runs import group_runs, split_runs
from scripts.lists import lengths

PEER_PRESETS = ("video-editing", "children-playing-ball", "qualified-seed-improved")
OTHER_OPTIONS: dict[str, dict[str, str]] = {
    "--auto-home raymond": {"auto_home": "raymond"},
    "--auto-home all": {"auto_home": "all"},
    "--count cards": {"counting": "cards"},
    "--count runs": {"counting": "runs"},
    "--fast": {"length": "fast"},
}
ENDGAME_MOVES = (4, 8, 12)
BOARDS_PER_TURN = 10

# Runs under either version, and leaves out its start-up.
SOLVER = """
import json, sys, time
from fcsolve import Board, Limits, Rules, deal, solve
options, boards = json.load(sys.stdin)
limits = Limits(max_states=options.pop("max_states", None))
solve(deal(2), length=options.get("length", "short"))
for *piles, rules in boards:
    board, started = Board(*piles, Rules(**rules)), time.process_time()
    result = solve(board, limits=limits, **options)
    is_found = not result.limit and getattr(result, "auto_home", "safe") == options.get("auto_home", "safe")
    print(json.dumps([result.moves if is_found else [], time.process_time() - started]))
"""

deals_option = click.option("--deals", type=click.IntRange(1, 1000), default=100, help="Solve deals 1 to this (100).")


class Win(NamedTuple):
    """Its moves are empty if none was found."""

    board: Board
    moves: Sequence[Move]
    seconds: float


def our_wins(
    boards: Sequence[Board], options: Mapping[str, object], settings: Mapping[str, str] | None = None
) -> list[Win]:
    given = [(board.columns, board.cells, dict(board.foundations), board.rules.to_json()) for board in boards]
    child = Child([sys.executable, "-P", "-c", SOLVER], settings, stdin=json.dumps([options, given]))
    answers = zip(boards, map(json.loads, child.finish().output.splitlines()), strict=True)
    return [_replayed(board, [Move(*move) for move in moves], seconds) for board, (moves, seconds) in answers]


def in_turns(boards: Sequence[Board], turn: int = BOARDS_PER_TURN, **options: object) -> tuple[list[Win], list[Win]]:
    """The wins of today's code, and those of the release."""
    ours, theirs = [], []
    for first in range(0, len(boards), turn):
        ours += our_wins(boards[first : first + turn], options)
        theirs += our_wins(boards[first : first + turn], options, release_environment())
    return ours, theirs


def peer_win(board: Board, options: Sequence[str]) -> Win:
    run = Child(["fc-solve", "-m", "-mi", "2000000", *options, "-"], stdin=board_text(board) + "\n").finish()
    return _replayed(board, read_moves(board, run.output) if "is solveable" in run.output else (), run.cpu_seconds)


def _replayed(board: Board, moves: Sequence[Move], seconds: float) -> Win:
    if moves and not verify(board, moves).won:
        sys.exit(f"these moves do not win: {moves}\n{board_text(board)}")
    return Win(board, moves, seconds)


def row(name: str, wins: Sequence[Win], rule: AutoHome = "safe") -> list[str]:
    """Every solver's runs are split and grouped alike."""
    found = [(board, with_autoplay(board, moves, rule)) for board, moves, _ in wins if moves]
    lines = [fold_safe_moves(board, group_runs(board, moves), rule) for board, moves in found]
    counts = (
        [len(line.turns) for line in lines],
        [len(line.moves) for line in lines],
        [len(split_runs(*f)) for f in found],
    )
    return [name, str(len(found)), *(f"{mean(count):.2f}" for count in counts), *times(wins)]


def times(wins: Sequence[Win]) -> list[str]:
    return [f"{measure([win.seconds for win in wins]):.3f}" for measure in (median, mean, max)]


def first_deals(count: int) -> list[Board]:
    return [deal(number) for number in range(1, count + 1)]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@deals_option
def wins(deals: int) -> None:
    """The default win and its options, the release's default, and fc-solve's short presets."""
    boards = first_deals(deals)
    ours, theirs = in_turns(boards)
    rows = [row("`fcsolve`", ours)]
    for name, options in OTHER_OPTIONS.items():
        rule: Any = options.get("auto_home", "safe")
        rows.append(row(f"`fcsolve {name}`", our_wins(boards, options), rule))
    rows.append(row("the release", theirs))
    if not shutil.which("fc-solve"):
        print("fc-solve is not installed (Debian: freecell-solver-bin), so its rows are left out.\n")
    for preset in PEER_PRESETS if shutil.which("fc-solve") else ():
        rows.append(row(f"`fc-solve -l {preset} -opt`", [peer_win(board, ["-l", preset, "-opt"]) for board in boards]))
    print_table(["solver", "wins", "steps", "runs", "cards", "median s", "mean s", "worst s"], rows)


@main.command()
@deals_option
@click.option("--reference", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Known lengths.")
def cards(deals: int, reference: Path | None) -> None:
    """Prove the fewest cards, in turns with the release."""
    ours, theirs = in_turns(first_deals(deals), length="shortest")
    rows = [
        [name, f"{mean(len(win.moves) for win in wins):.2f}", *times(wins)]
        for name, wins in [("today", ours), ("the release", theirs)]
    ]
    print_table(["`--shortest`", "cards", "median s", "mean s", "worst s"], rows)
    print(f"That is {sum(win.seconds for win in theirs) / sum(win.seconds for win in ours):.2f} times as fast.")
    known = lengths(reference) if reference else {number: len(win.moves) for number, win in enumerate(theirs, 1)}
    if wrong := [number for number, win in enumerate(ours, 1) if len(win.moves) != known.get(number, len(win.moves))]:
        sys.exit(f"these lengths differ: deals {wrong}")
    print(f"The lengths agree with {reference.name if reference else 'the release'}.")


@main.command()
@deals_option
@click.option("--seconds", type=click.FloatRange(0, min_open=True), default=60, help="CPU time for each deal (60).")
@click.option("--log", type=click.Path(dir_okay=False, path_type=Path), default="work/fewest-steps.jsonl")
def steps(deals: int, seconds: float, log: Path) -> None:
    """Prove the fewest steps. It goes on from what LOG holds, so it can be stopped, or run again with more time."""
    log.parent.mkdir(parents=True, exist_ok=True)
    log.touch()
    tries = {entry["deal"]: entry for entry in map(json.loads, log.read_text().splitlines())}
    solve(deal(2))
    for number in range(1, deals + 1):
        if number not in tries or (tries[number]["limit"] == "interrupt" and tries[number]["seconds"] < seconds):
            tries[number] = {"deal": number, **prove_steps(deal(number), seconds)}
            with log.open("a") as file:
                print(json.dumps(tries[number]), file=file)
    tried = [tries[number] for number in range(1, deals + 1)]
    proved = sum(not entry["limit"] and entry["seconds"] <= seconds for entry in tried)
    best, bound = (mean(entry[field] for entry in tried) for field in ("steps", "lower_bound"))
    print(f"{proved} of {deals} proved in {seconds:g} s each. The wins take {best:.2f} steps; the bounds {bound:.2f}.")


def prove_steps(board: Board, seconds: float) -> dict[str, Any]:
    deadline = time.process_time() + seconds

    def stop_at_deadline(_: Progress) -> None:
        if time.process_time() > deadline:
            raise KeyboardInterrupt

    result, spent = timed(lambda: solve(board, length="shortest", counting="steps", progress=stop_at_deadline))
    if result.limit == "interrupt" and spent < seconds:  # a real Ctrl-C
        raise click.Abort
    return {"steps": result.steps, "lower_bound": result.lower_bound, "limit": result.limit, "seconds": spent}


@main.command()
@click.option("--positions", type=click.IntRange(1), default=2000, help="For each counting (2,000).")
def agreement(positions: int) -> None:
    """Compare shortest wins with those of the release, which also tries to park cards off a run that then moves."""
    games = [
        Rules(game, cells=cells, columns=columns, empty=empty)
        for game in ("freecell", "freecell", "bakers")
        for cells, columns in [(1, 9), (2, 7), (3, 6), (4, 6)]
        for empty in EMPTY_RULES
    ]
    boards: list[Board] = []
    for number in range(100_000_001, 200_000_000):
        if len(boards) == positions:
            break
        first = solve(deal(number, games[number % len(games)]), length="fast", limits=Limits(max_states=2000))
        if first.verdict == "solvable":
            homeward = [index for index, move in enumerate(first.moves) if move.target == HOME]
            boards.append(verify(first.board, first.moves[: homeward[number % 9 + 12]]).board)
    for counting in ("runs", "cards"):
        pairs = zip(*in_turns(boards, positions, length="shortest", counting=counting, max_states=20_000), strict=True)
        proved = [(ours, theirs) for ours, theirs in pairs if ours.moves and theirs.moves]
        for ours, theirs in proved:
            if len(ours.moves) != len(theirs.moves):
                sys.exit(f"the {counting} differ under {ours.board.rules.title}:\n{board_text(ours.board)}")
        print(f"The fewest {counting} agree in the {len(proved):,} positions that both proved within a small limit.")


@main.command()
def bound() -> None:
    """The median positions that one complete pass expands in endgames of deals 1-10, without and with the bound."""
    shortest = our_wins(first_deals(10), {"length": "shortest"})
    rows = []
    for cost in ENDGAME_MOVES:
        boards = [endgame(win, cost) for win in shortest]
        sizes = (median(expanded(board, cost, uses_bound) for board in boards) for uses_bound in (False, True))
        rows.append([str(cost), *(f"{size:,.0f}" for size in sizes)])
    print_table(["moves left, besides those home", "without the bound", "with it"], rows)


def endgame(win: Win, moves_left: int) -> Board:
    """The position in a win from which `moves_left` moves do not go home."""
    costly = [index for index, move in enumerate(win.moves) if move.target != HOME]
    return verify(win.board, win.moves[: costly[-moves_left]]).board


def expanded(board: Board, cost: int, uses_bound: bool) -> int:
    """The positions expanded to prove that no win is cheaper than `cost`, and then to find one that cheap."""
    passes = Passes(board, Goal("cards"), DEFAULT_MEMORY, uses_bound=uses_bound)
    if passes.run(cost) is None:
        sys.exit(f"a known win was missed:\n{board_text(board)}")
    return passes.expanded


if __name__ == "__main__":
    main()
