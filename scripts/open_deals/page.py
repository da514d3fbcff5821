"""Writes the page and the plot."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from fcsolve.game.deals import LAST_DEAL
from fcsolve.survey.reporting.plots import COLOURS, figure
from fcsolve.survey.reporting.tables import TextTable
from scripts.effort import draw_effort, effort_of
from scripts.losses.evidence import Settled
from scripts.open_deals.checks import Agreement
from scripts.open_deals.deciding import Decided

README = """\
# The deals that the published sweeps left open

Shlomi Fish and Theodore Pringle swept FreeCell's deals 1-8,589,934,591 with no cells and with three, and left
{deals:,} of them without a verdict. These are our verdicts. Every win was replayed, and every loss is a complete search
with exact keys. Others may have decided some of these deals: the newest lists that we found leave 174,390 and 34,851.

{counts}

{undecided}

## The totals

They rest on the published verdicts for all the other deals, which we did not search again.

{totals}

## The effort

Each list was run as a [stored survey with rising limits](../../docs/surveys.md#memory-and-hard-deals). These are the
positions of each deal's last try, with every pass counted.

{effort}

![How many deals took at least so many positions](effort.png)

## Checks

{checks}

These are the largest [proofs](../../docs/proofs.md) of each list, among those that the checker can hold. A proof has
only the positions of its search's last pass.

{largest}

The first open deal of each list has a proof too, and so has the one that Fish left open with two cells in deals
1-400,000.

{firsts}

Fish's search of 384243 stopped unfinished with over 16 billion positions stored. A comment on his blog claimed earlier
that the deal is impossible, from analysis by hand and runs of Patsolve. It is reproduced in `shlomif/fc-solve`, at
`fc-solve/site/wml/src/to-do.html.tt2`.

[proofs.csv](proofs.csv) lists all {proofs:,} proofs. They hold {positions:,} positions, the median one {median:,.0f},
and take {megabytes:,.0f} MB, so they are not kept here. Making them took {making:.0f} CPU-minutes, and checking
them {checking:.0f}.

## Remaking any of it

A file of winnable deals has one number on a line, packed with gzip. These commands give a solution, make and check a
proof, replay a whole file's wins, and make this folder.

```sh
fcsolve --deal {won} --cells {cells}
fcsolve --deal {lost} --cells {cells} --proof {lost}.gz
fcsolve check --deal {lost} --cells {cells} --proof {lost}.gz
gunzip -c results/open-deals/{winnable} | fcsolve survey --deals-from - --cells {cells} --max-memory 16G
python -m scripts.open_deals --lists FOLDER --proofs proofs/
```

## Credit

The lists and the published counts are by Shlomi Fish and Theodore Pringle, under the MIT licence, in these GitHub
repositories.

- No cells: `shlomif/freecell-pro-0fc-deals`, the README and the `Int` lines of the logs at commit 94429d5. The later
  verdicts are those of commit a725167.
- Two cells: Fish's report of 2012, in `shlomif/fc-solve`.
- Three cells: `shlomif/freecell-pro-3fc-deals--split` at commit e53651d, `Int3.txt` and the lines of `Imp3/`. The newer
  list is `Int3.txt` in `theodorepringle/freecell-pro-3fc-deals` at commit 7ed708b.
"""


def winnable_name(cells: int) -> str:
    return f"winnable-{cells}-cells.txt.gz"


def readme(
    lists: Sequence[Decided],
    checks: Sequence[Agreement],
    *,
    proofs: Sequence[Settled],
    largest: Sequence[Settled],
    firsts: Sequence[Settled],
) -> str:
    example = lists[0]
    check_rows = [(each.check, each.cells, each.deals, len(each.failed)) for each in checks]
    return README.format(
        deals=sum(len(decided.verdicts) for decided in lists),
        counts=counts(lists).markdown(),
        undecided=_undecided(lists),
        totals=_totals(lists).markdown(),
        effort=_effort(lists).markdown(),
        checks=TextTable(("check", "cells", "deals", "failed"), check_rows).markdown(),
        largest=_sizes(largest).markdown(),
        firsts=_sizes(firsts).markdown(),
        proofs=len(proofs),
        positions=sum(row.size for row in proofs),
        median=median(row.size for row in proofs),
        megabytes=sum(row.proof_bytes for row in proofs) / 1e6,
        making=sum(row.making_seconds for row in proofs) / 60,
        checking=sum(row.checking_seconds for row in proofs) / 60,
        cells=example.source.cells,
        won=example.deals("solvable")[0],
        lost=example.deals("unsolvable")[0],
        winnable=winnable_name(example.source.cells),
    )


def counts(lists: Sequence[Decided]) -> TextTable:
    verdicts = ("solvable", "unsolvable", "undecided")
    rows = [(each.source.cells, len(each.verdicts), *(len(each.deals(name)) for name in verdicts)) for each in lists]
    return TextTable(("cells", "left open", *verdicts), rows)


def _undecided(lists: Sequence[Decided]) -> str:
    files = " and ".join(f"[{name}]({name})" for name in (winnable_name(each.source.cells) for each in lists))
    rows = [(str(n), each.source.cells, each.positions[n]) for each in lists for n in each.deals("undecided")]
    if not rows:
        return f"The solvable ones are in {files}."
    table = TextTable(("deal", "cells", "positions"), rows).markdown()
    return f"The solvable ones are in {files}. These are undecided at 16 GB:\n\n{table}"


def _totals(lists: Sequence[Decided]) -> TextTable:
    rows = []
    for decided in lists:
        impossible, left = decided.source.impossible + len(decided.deals("unsolvable")), len(decided.deals("undecided"))
        winnable = LAST_DEAL - impossible - left
        rows.append((decided.source.cells, winnable, impossible, left, f"{winnable / LAST_DEAL:.6%}"))
    return TextTable(("cells", "winnable", "impossible", "undecided", "winnable share"), rows)


def _groups(lists: Sequence[Decided]) -> dict[str, list[int]]:
    return {
        f"{decided.source.cells} cells, {verdict}": [decided.positions[n] for n in decided.deals(verdict)]
        for decided in lists
        for verdict in ("solvable", "unsolvable")
    }


def _effort(lists: Sequence[Decided]) -> TextTable:
    efforts = {title: effort_of(positions) for title, positions in _groups(lists).items()}
    header = ("deals", *next(iter(efforts.values())))
    return TextTable(header, [(title, *effort.values()) for title, effort in efforts.items()])


def _sizes(proofs: Sequence[Settled]) -> TextTable:
    rows = [(str(row.deal), row.cells, row.size, f"{row.checking_seconds:,.1f}") for row in proofs]
    return TextTable(("deal", "cells", "positions in the proof", "seconds to check"), rows)


def plot(path: Path, lists: Sequence[Decided]) -> None:
    with figure(path, height=3.5) as drawing:
        axes = drawing.subplots()
        for index, (title, positions) in enumerate(_groups(lists).items()):
            style = "-" if title.endswith("unsolvable") else "--"
            draw_effort(axes, positions, COLOURS[index // 2], style, title)
        axes.legend()
