"""Joins the parts of a survey: source, pool, store, CSV, progress bar and totals."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from fcsolve.engine.decide.batch import Sweeper
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules
from fcsolve.saving import FilePath
from fcsolve.survey.cluster import cluster_pool
from fcsolve.survey.csv_output import csv_writer
from fcsolve.survey.pools import local_pool
from fcsolve.survey.results import Survey
from fcsolve.survey.runner import Runner
from fcsolve.survey.sources import Source, describe
from fcsolve.survey.totals import Totals


def run(
    source: Source,
    rule_sets: tuple[Rules, ...],
    limits: Limits,
    *,
    workers: int | None,
    client: Any,
    out: Path | None,
    csv: FilePath | None,
    progress: bool,
) -> Survey:
    totals = Totals(rule_sets)
    with ExitStack() as stack:
        store = None
        if out is not None:
            from fcsolve.survey.store import claim_store  # only a stored survey pays for importing PyArrow

            store = stack.enter_context(claim_store(out, rule_sets, source))
        write_csv = None if csv is None else stack.enter_context(csv_writer(csv, rule_sets))
        if client is None:
            for rules in rule_sets:
                Sweeper(rules, limits)  # Any compiling happens here, in the thread that Ctrl-C reaches.
        pool = stack.enter_context(local_pool(workers) if client is None else cluster_pool(client))
        bar = stack.enter_context(closing(_Bar(len(source.places) * len(rule_sets), progress)))
        for block in stack.enter_context(closing(Runner(source, rule_sets, limits, pool, store, bar).blocks())):
            totals.add(block)
            if write_csv:
                write_csv(block)
    return totals.survey(describe(source.identity, [source.places]), len(source.places))


class _Bar:
    def __init__(self, total: int, shown: bool) -> None:
        self._bar = tqdm(
            total=total,
            disable=not shown,
            unit=" deals",
            unit_scale=True,
            smoothing=0,
            miniters=0,
            mininterval=0.1 if shown and sys.stderr.isatty() else 10,
            dynamic_ncols=True,
            leave=False,
        )

    def advance(self, deals: int) -> None:
        self._bar.update(deals)

    def skip(self, deals: int) -> None:
        if not self._bar.disable:
            self._bar.initial += deals  # keeps them out of the speed
            self._bar.update(deals)

    def close(self) -> None:
        self._bar.close()
