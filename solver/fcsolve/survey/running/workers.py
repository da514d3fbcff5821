"""What a worker does with a task of a few deals, and the threads of this machine as a pool of workers."""

import math
import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from fcsolve.engine.decide.batch import Outcomes, Sweeper
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules
from fcsolve.survey.random_deals import shuffled_orders


class Task(NamedTuple):
    """With a `shuffle_seed`, `deals` counts that seed's random shuffles."""

    rules: Rules
    limits: Limits
    deals: Sequence[int]
    shuffle_seed: int | None


class Answer(NamedTuple):
    outcomes: Outcomes
    seconds: float


def perform(task: Task, stop: threading.Event | None = None) -> Answer:
    sweeper = Sweeper(task.rules, task.limits)
    start = time.perf_counter()
    if task.shuffle_seed is None:
        outcomes = sweeper.decide_deals(task.deals, stop)
    else:
        outcomes = sweeper.decide_orders(shuffled_orders(task.shuffle_seed, task.deals), stop)
    return Answer(outcomes, time.perf_counter() - start)


class Pool(Protocol):
    task_seconds: float
    """How long a task should take: long beside the cost of handing it out."""

    def size(self) -> int:
        """How many tasks can run at once just now."""

    def submit(self, task: Task) -> Future[Answer]: ...

    def answer(self, done: Future[Answer]) -> Answer: ...


class Threads:
    task_seconds = 0.1

    def __init__(self, count: int | None) -> None:
        self._count = count or usable_cores()
        self._executor = ThreadPoolExecutor(self._count, "fcsolve")
        self._stop = threading.Event()

    def size(self) -> int:
        return self._count

    def submit(self, task: Task) -> Future[Answer]:
        return self._executor.submit(perform, task, self._stop)

    def answer(self, done: Future[Answer]) -> Answer:
        return done.result()

    def close(self) -> None:
        self._stop.set()
        self._executor.shutdown(cancel_futures=True)


def usable_cores() -> int:
    """The cores that this process may run on, or fewer if a container's quota says so."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores
