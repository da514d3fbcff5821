"""Runs a survey: feeds a pool with tasks, stores what comes back, and hands on finished blocks in order.

Only a window of blocks is open at a time, so memory does not grow with the range.
"""

import sys
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from fcsolve.engine.decide.batch import Sweeper
from fcsolve.game.errors import InputError
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules
from fcsolve.saving import FilePath
from fcsolve.survey.chunks import Chunk, Job
from fcsolve.survey.reporting.totals import Totals
from fcsolve.survey.results import Survey
from fcsolve.survey.running.cluster import cluster_pool
from fcsolve.survey.running.workers import Answer, Pool, Task, Threads
from fcsolve.survey.sources import Shuffles, Source, describe
from fcsolve.survey.storing.csv_file import csv_writer

if TYPE_CHECKING:
    from fcsolve.survey.storing.directory import Store

TASKS_PER_WORKER = 3
# Room for the others to run ahead while one worker is held up by a hard deal.
SPARE_CHUNKS = 32
CHECKPOINT_SECONDS = 1.0
_POLL_SECONDS = 0.2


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
            from fcsolve.survey.storing.directory import claim_store  # only a stored survey pays for importing PyArrow

            store = stack.enter_context(claim_store(out, rule_sets, source))
        write_csv = None if csv is None else stack.enter_context(csv_writer(csv, rule_sets))
        if client is None:
            for rules in rule_sets:
                Sweeper(rules, limits)  # Any compiling happens here, in the thread that Ctrl-C reaches.
        pool = stack.enter_context(closing(Threads(workers)) if client is None else cluster_pool(client))
        bar = stack.enter_context(_progress_bar(len(source.places) * len(rule_sets), progress))
        for block in stack.enter_context(closing(_Scheduler(source, rule_sets, limits, pool, store, bar).blocks())):
            totals.add(block)
            if write_csv:
                write_csv(block)
    return totals.survey(describe(source.identity, [source.places]), len(source.places))


class _Scheduler:
    def __init__(
        self,
        source: Source,
        rule_sets: Sequence[Rules],
        limits: Limits,
        pool: Pool,
        store: "Store | None",
        bar: "tqdm[Any]",
    ) -> None:
        self._source, self._rule_sets, self._limits = source, rule_sets, limits
        self._pool, self._store, self._bar = pool, store, bar
        self._unopened = source.blocks()
        self._open: deque[list[Job]] = deque()
        self._waiting: deque[Job] = deque()
        self._running: dict[Future[Answer], tuple[Job, NDArray[np.int32]]] = {}
        self._done: SimpleQueue[Future[Answer]] = SimpleQueue()
        self._task_size = dict.fromkeys(rule_sets, 1)
        self._checkpoint_at = time.monotonic() + CHECKPOINT_SECONDS

    def blocks(self) -> Generator[dict[Rules, Chunk], None, None]:
        try:
            while True:
                self._fill_pool()
                if not self._open:
                    return
                if any(job.unanswered for job in self._open[0]):
                    self._await_answer()
                else:
                    yield {job.rules: job.result() for job in self._open.popleft()}
                if time.monotonic() >= self._checkpoint_at:
                    self._checkpoint()
        except BaseException:
            with suppress(InputError):  # The first failure is the one to report.
                self._checkpoint()
            raise

    def _fill_pool(self) -> None:
        workers = self._pool.size()
        while len(self._running) < TASKS_PER_WORKER * workers:
            if self._waiting:
                self._submit(self._waiting[0], workers)
            elif not self._open_block(workers):
                return

    def _open_block(self, workers: int) -> bool:
        is_full = len(self._open) * len(self._rule_sets) >= SPARE_CHUNKS + TASKS_PER_WORKER * workers
        can_hand_on = self._open and not any(job.unanswered for job in self._open[0])
        if is_full or can_hand_on or not (block := next(self._unopened, None)):
            return False
        index, numbers = block
        deals = _as_array(numbers)
        stored = {rules: self._store.read_if_sound(rules, index) for rules in self._rule_sets} if self._store else {}
        jobs = [Job(rules, index, deals, self._limits, stored.get(rules)) for rules in self._rule_sets]
        self._open.append(jobs)
        self._waiting.extend(job for job in jobs if job.has_waiting)
        if not self._bar.disable:
            found = sum(len(deals) - job.unanswered for job in jobs)
            self._bar.initial += found  # keeps them out of the speed
            self._bar.update(found)
        return True

    def _submit(self, job: Job, workers: int) -> None:
        # However short the survey, every worker gets several tasks.
        fair_share = max(1, len(self._source.places) // (8 * workers))
        rows, deals = job.hand_out(min(self._task_size[job.rules], fair_share))
        if not job.has_waiting:
            self._waiting.popleft()
        seed = self._source.seed if isinstance(self._source, Shuffles) else None
        future = self._pool.submit(Task(job.rules, self._limits, deals, seed))
        self._running[future] = job, rows
        future.add_done_callback(self._done.put)

    def _await_answer(self) -> None:
        try:
            future = self._done.get(timeout=_POLL_SECONDS)
        except Empty:
            self._bar.update(0)
            return
        job, rows = self._running.pop(future)
        outcomes, seconds = self._pool.answer(future)
        job.take_in(rows, outcomes)
        self._resize_tasks(job.rules, len(rows), seconds)
        self._bar.update(len(rows))
        if not job.unanswered:
            self._save(job)

    def _resize_tasks(self, rules: Rules, deals: int, seconds: float) -> None:
        """Deals take microseconds under some rules and seconds under others. A few quick ones prove little."""
        fitting = int(deals * self._pool.task_seconds / max(seconds, 1e-6))
        self._task_size[rules] = max(1, min(fitting, max(4 * deals, self._task_size[rules])))

    def _checkpoint(self) -> None:
        start = time.monotonic()
        for jobs in self._open:
            for job in jobs:
                self._save(job)
        end = time.monotonic()
        self._checkpoint_at = end + max(CHECKPOINT_SECONDS, 20 * (end - start))

    def _save(self, job: Job) -> None:
        if self._store and job.unsaved:
            self._store.write(job.rules, job.block, job.known())
            job.unsaved = False


def _as_array(numbers: Sequence[int]) -> NDArray[np.int64]:
    if isinstance(numbers, range):
        return np.arange(numbers.start, numbers.stop, dtype=np.int64)
    return np.array(numbers, np.int64)


def _progress_bar(total: int, shown: bool) -> "tqdm[Any]":
    look: dict[str, Any] = {"unit": " deals", "unit_scale": True, "dynamic_ncols": True, "leave": False}
    pause = 0.1 if shown and sys.stderr.isatty() else 10
    return tqdm(total=total, disable=not shown, smoothing=0, miniters=0, mininterval=pause, **look)
