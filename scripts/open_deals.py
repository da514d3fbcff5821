"""Makes results/open-deals/: a verdict, with its evidence, for each deal that the published lists leave open.

It goes on from the verdicts that are there. With --proofs it also remakes each proof which that folder lacks.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import click
from tqdm import tqdm

from fcsolve.saving import write_text
from fcsolve.survey.reporting.plots import COLOURS, figure
from fcsolve.survey.reporting.tables import TextTable
from scripts.lists import ROOT, lists_option, open_deals
from scripts.losses.evidence import (
    Settled,
    proof_name,
    proofs_option,
    read_settled,
    settle,
    solution_name,
    write_settled,
)

README = """\
# Deals that the published lists leave open

The published lists of FreeCell deals with 0, 2 and 3 cells give no verdict for {deals} of the deals up to
100,000,000 that they cover. Others may have decided some of them since. Each win here was replayed from its
file, and each loss has a [proof](../../docs/proofs.md) that the checker accepted.
[verdicts.csv](verdicts.csv) has every deal; its `size` is the positions of the proof or the moves of the solution.

{counts}

## The wins

{wins}

A run counts as one move, and foundation moves count. To replay one: `fcsolve check --deal N --cells K --moves FILE`.

## The losses

These are the first open deal of each list.

{firsts}

Shlomi Fish's search of 384243 stopped unfinished with over 16 billion positions stored. A comment on his blog
claimed earlier that the deal is impossible, from analysis by hand and runs of Patsolve. It is reproduced in
`shlomif/fc-solve`, at `fc-solve/site/wml/src/to-do.html.tt2`.

![The sizes of the proofs](sizes.png)

The proofs hold {positions:,} positions in all, and the median one {median:,.0f}. They take {megabytes:,.0f} MB,
so they are not kept here. Making them took {making:.1f} CPU-minutes, and checking them {checking:.1f}.
The first command remakes and checks them all; the others do so for one.

```console
$ python -m scripts.open_deals --lists FOLDER --proofs proofs/
$ fcsolve --deal 384243 --cells 2 --proof 384243.gz
$ fcsolve check --deal 384243 --cells 2 --proof 384243.gz
```

## Credit

The lists are by Shlomi Fish and Theodore Pringle, under the MIT licence, in these GitHub repositories.

- 0 cells: `shlomif/freecell-pro-0fc-deals`, the `Int` lines of `0fc-logs/00.log.txt`.
- 2 cells: Fish's report of 2012 on deals 1-400,000, in `shlomif/fc-solve`.
- 3 cells: `shlomif/freecell-pro-3fc-deals--split`, `Int3.txt`.
"""


def readme(rows: Sequence[Settled]) -> str:
    lost = [row for row in rows if row.verdict == "unsolvable"]
    firsts = [min(row for row in lost if row.cells == cells) for cells in sorted({row.cells for row in lost})]
    wins = [(str(row.deal), row.cells, row.size, _link(row)) for row in rows if row.verdict == "solvable"]
    return README.format(
        deals=len(rows),
        counts=_counts(rows).markdown(),
        wins=TextTable(("deal", "cells", "moves", "solution"), wins).markdown(),
        firsts=TextTable(
            ("deal", "cells", "positions in the proof"), [(str(r.deal), r.cells, r.size) for r in firsts]
        ).markdown(),
        positions=sum(row.size for row in lost),
        median=median(row.size for row in lost),
        megabytes=sum(row.proof_bytes for row in lost) / 1e6,
        making=sum(row.making_seconds for row in lost) / 60,
        checking=sum(row.checking_seconds for row in lost) / 60,
    )


def _link(row: Settled) -> str:
    name = solution_name(row.cells, row.deal)
    return f"[{name}]({name})"


def _counts(rows: Sequence[Settled]) -> TextTable:
    verdicts = ("unsolvable", "solvable", "undecided")
    groups = {str(cells): [row for row in rows if row.cells == cells] for cells in sorted({row.cells for row in rows})}
    lines: list[tuple[str | int, ...]] = []
    for name, group in (groups | {"all": list(rows)}).items():
        found = Counter(row.verdict for row in group)
        lines.append((name, len(group), *(found[verdict] for verdict in verdicts)))
    return TextTable(("cells", "left open", *verdicts), lines)


def plot(path: Path, rows: Sequence[Settled]) -> None:
    lost = sorted((row for row in rows if row.verdict == "unsolvable"), key=lambda row: row.size)
    with figure(path, height=3.5) as drawing:
        axes = drawing.subplots()
        for cells, colour, marker in zip(sorted({row.cells for row in lost}), COLOURS, "os^", strict=False):
            ranks = [rank for rank, row in enumerate(lost) if row.cells == cells]
            sizes = [lost[rank].size for rank in ranks]
            axes.scatter(ranks, sizes, s=14, color=colour, marker=marker, label=f"{cells} cells")
        axes.set(yscale="log", xlabel="lost deals, smallest proof first", ylabel="positions in the proof")
        axes.legend()


@click.command(help=__doc__)
@lists_option
@proofs_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=ROOT / "results" / "open-deals")
def main(lists: Path, proofs: Path | None, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    table, wanted = out / "verdicts.csv", open_deals(lists)
    settled = {(row.cells, row.deal): row for row in (read_settled(table) if table.exists() else [])}

    def is_done(key: tuple[int, int]) -> bool:
        verdict = settled[key].verdict if key in settled else "undecided"
        if verdict == "solvable":
            return (out / solution_name(*key)).exists()
        return verdict == "unsolvable" and (proofs is None or (proofs / proof_name(*key)).exists())

    for key in tqdm([key for key in wanted if not is_done(key)], unit="deal", disable=None):
        settled[key] = settle(*key, out, proofs)
        write_settled(table, settled.values())
    rows = sorted(settled[key] for key in wanted)
    plot(out / "sizes.png", rows)
    write_text(out / "README.md", readme(rows))
    print(_counts(rows).text())


if __name__ == "__main__":
    main()
