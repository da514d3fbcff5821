"""Measures fcsolve beside fc-solve. It fails on a wrong verdict, never on time."""

import json
import shutil
from pathlib import Path

import click

from benchmarks import processes, throughput
from benchmarks.measuring import Child, print_table, setting


def report_throughput(short: bool) -> list[dict[str, object]]:
    results = [throughput.measure(work, short, rounds=1 if short else 3) for work in throughput.WORKS]
    print_table(
        ["work", "fcsolve", "fc-solve", "ratio", "range", "unsolvable", "fc-solve undecided"],
        [
            [
                r.work,
                f"{r.seconds:.3f} s",
                f"{r.peer_seconds:.1f} s",
                f"{r.ratio:.1f}x",
                f"{r.lowest_ratio:.1f}-{r.highest_ratio:.1f}",
                str(r.unsolvable),
                str(r.peer_undecided),
            ]
            for r in results
        ],
    )
    print_table(
        ["work", "positions: median", "99%", "worst"],
        [[r.work, *(f"{x:,.0f}" for x in r.positions.values())] for r in results],
    )
    return [result._asdict() for result in results]


def report_start_up(short: bool) -> list[dict[str, object]]:
    results = [processes.warm_start(options, rounds=5 if short else 21) for options in ("", "--game freecell")]
    print_table(
        ["warm start", "fcsolve", "fc-solve", "time against fc-solve's"],
        [[f"`{r.command}`", f"{r.seconds:.3f} s", f"{r.peer_seconds:.3f} s", f"{r.ratio:.2f}"] for r in results],
    )
    return [result._asdict() for result in results]


def report_first_runs() -> dict[str, float]:
    results = {f"fcsolve --deal {number}": processes.first_run_seconds(number) for number in (processes.LOST_DEAL, 1)}
    print_table(["first run", "time"], [[f"`{command}`", f"{seconds:.1f} s"] for command, seconds in results.items()])
    return results


def report_scaling(short: bool) -> dict[str, object]:
    result = processes.scaling(deals=100_000 if short else 1_000_000, rounds=1 if short else 3)
    seconds = (result.one_worker_seconds, result.two_workers_seconds, result.two_processes_seconds)
    shown = [
        *(f"{x:.1f} s" for x in seconds),
        f"{result.share_of_two_processes:.0%}",
        f"{result.peak_bytes / 1e6:.0f} MB",
    ]
    print_table(
        ["survey", "one worker", "two workers", "two processes", "workers against processes", "peak memory"],
        [[f"FreeCell, 1-{result.deals:,}", *shown]],
    )
    return result._asdict()


@click.command(help=__doc__)
@click.option("--short", is_flag=True, help="Fewer deals and rounds, as in CI.")
@click.option(
    "--json", "path", type=click.Path(dir_okay=False, path_type=Path), default="work/speed.json", show_default=True
)
def main(short: bool, path: Path) -> None:
    if not (shutil.which("fc-solve") and shutil.which(throughput.PEER)):
        raise click.ClickException("fc-solve is not installed (Debian: freecell-solver-bin)")
    path.parent.mkdir(parents=True, exist_ok=True)
    report = {
        "setting": setting() | {"fc-solve": Child(["fc-solve", "--version"]).finish().output.split()[-1].rstrip(".")},
        "throughput": report_throughput(short),
        "warm_start": report_start_up(short),
        "first_run_seconds": None if short else report_first_runs(),
        "scaling": report_scaling(short),
    }
    path.write_text(json.dumps(report, indent=2) + "\n")
    print(f"{report['setting']}\nWrote {path}")


if __name__ == "__main__":
    main()
