"""The deciding search of two commits, taking turns on one core. Their verdicts must agree.

OLD and NEW are revisions. Without NEW, the working tree is used.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import click

from benchmarks.tables import ROOT, table
from fcsolve import Rules
from scripts.lists import numbers

FIRST_DEAL = 3_000_001
TURNS = 50
OPEN_DEALS = 1_000

# Each takes about a second.
DEAL_COUNTS = {
    Rules(): 60_000,
    Rules(cells=3): 20_000,
    Rules(cells=2): 5_000,
    Rules(cells=1): 3_000,
    Rules(cells=0): 40_000,
    Rules(columns=6): 2_000,
    Rules("bakers"): 25_000,
    Rules("bakers-kings"): 8_000,
    Rules("eight-off"): 60_000,
    Rules("seahaven"): 8_000,
}

# It answers each line of rules and deals with the CPU seconds, the positions and the verdicts. Wins are replayed.
_WORKER = """
import functools, json, sys, time
from fcsolve import Rules
from fcsolve.engine.tuned import batch
Sweeper = getattr(batch, "TunedSweeper", None) or batch.Sweeper  # its name in older revisions
sweeper = functools.lru_cache(1)(lambda **rules: Sweeper(Rules(**rules)))
for line in sys.stdin:
    rules, deals = json.loads(line)
    decide = sweeper(**rules).decide_deals
    started = time.thread_time()
    outcomes = decide(deals)
    print(json.dumps([time.thread_time() - started, sum(outcomes.states), list(outcomes.verdicts)]), flush=True)
"""


class Effort(NamedTuple):
    seconds: float
    positions: int
    verdicts: list[int]


def unpacked(revision: str, folder: Path) -> Path:
    packed = folder.with_suffix(".zip")
    if subprocess.run(["git", "archive", "-o", packed, "--end-of-options", revision, "solver"], cwd=ROOT).returncode:
        sys.exit(f"cannot unpack {revision}")
    with zipfile.ZipFile(packed) as archive:
        archive.extractall(folder)
    return folder


class Worker:
    def __init__(self, revision: str | None, folder: Path) -> None:
        command = [sys.executable, "-P", "-c", _WORKER]
        settings = {"PYTHONPATH": str((unpacked(revision, folder) if revision else ROOT) / "solver")}
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=os.environ | settings)

    def decide(self, rules: Rules, deals: Sequence[int]) -> Effort:
        assert self._process.stdout
        print(json.dumps([rules.to_json(), list(deals)]), file=self._process.stdin, flush=True)
        return Effort(*json.loads(self._process.stdout.readline()))


def compare(workers: Sequence[Worker], rules: Rules, deals: Sequence[int]) -> tuple[list[str], float]:
    """The figures of a row, and how many times as fast the first worker is."""
    turns = [[worker.decide(rules, deals[turn::TURNS]) for worker in workers] for turn in range(TURNS)]
    if any(ours.verdicts != theirs.verdicts or 2 in ours.verdicts for ours, theirs in turns):
        sys.exit(f"{rules.title}: a verdict is undecided, or differs between the two")
    seconds, their_seconds = (sum(turn[side].seconds for turn in turns) for side in range(2))
    positions = (sum(turn[side].positions for turn in turns) for side in range(2))
    each = [f"{total / len(deals):,.1f}" for total in (1e6 * seconds, 1e6 * their_seconds, *positions)]
    return [f"{len(deals):,}", *each, f"{their_seconds / seconds:.2f}x"], their_seconds / seconds


@click.command(help=__doc__)
@click.argument("old")
@click.argument("new", required=False)
@click.option("--scale", default=5.0, show_default=True, help="About the seconds for each rule set.")
@click.option("--first", default=FIRST_DEAL, show_default=True, help="The first deal of each rule set.")
@click.option("--open-deals", type=click.Path(exists=True, path_type=Path), help="A list of hard deals with no cells.")
def main(old: str, new: str | None, scale: float, first: int, open_deals: Path | None) -> None:
    if sys.platform == "linux":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    folder = Path(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))
    workers = [Worker(new, folder / "new"), Worker(old, folder / "old")]
    results = {
        rules.title: compare(workers, rules, range(first, first + round(count * scale)))
        for rules, count in DEAL_COUNTS.items()
    }
    rows = [[title, *figures] for title, (figures, _) in results.items()]
    rows.append(["geometric mean", *[""] * 5, f"{geometric_mean(ratio for _, ratio in results.values()):.2f}x"])
    if open_deals:
        sample = random.Random(1).sample(numbers(open_deals), OPEN_DEALS)
        rows.append(["open deals, 0 cells", *compare(workers, Rules(cells=0), sample)[0]])
    print(table(["rules", "deals", "microseconds", "before", "positions", "before", "speed"], rows))


if __name__ == "__main__":
    main()
