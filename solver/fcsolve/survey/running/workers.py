"""Where tasks run, how workers share a machine's memory, and the threads of this machine as one such place."""

import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Protocol

import psutil

from fcsolve.engine.runtime.cores import usable_cores
from fcsolve.engine.runtime.memory import budget
from fcsolve.game.errors import InputError
from fcsolve.survey.running.measuring import Answer, Task, Worker, perform

_CLOSING_SECONDS = 1


class Pool(Protocol):
    task_seconds: float
    """How long a task should take: long beside the cost of handing it out."""
    most_memory: int
    """No deal can be granted more."""

    def size(self) -> int:
        """How many tasks can run at once just now."""

    def machines(self) -> Sequence[str]: ...

    def submit(self, task: Task, alone_on: str | None = None) -> Future[Answer]:
        """A task gets a worker's share of the memory; or all of it, on a machine where nothing else runs."""

    def answer(self, done: Future[Answer]) -> Answer: ...


def memory_for_searches(total: int, in_use: int) -> int:
    """A budget leaves some room for the program itself, but in a small container too little."""
    excess = max(0, in_use - total // 4)
    return max(total - excess - -excess % 2**24, total // 8)  # in round steps, so that a second run finds the same


def resident_memory() -> int:
    return int(psutil.Process().memory_info().rss)


class Threads:
    """They all start at once, so that their stacks are there before the memory is shared out."""

    task_seconds = 0.1

    def __init__(self, count: int | None) -> None:
        self._threads: dict[threading.Thread, Worker] = {}
        self._tasks: SimpleQueue[tuple[Future[Answer], Task, int] | None] = SimpleQueue()
        self._was_alone = False
        count, at_first = count or usable_cores(), budget()
        with suppress(RuntimeError, MemoryError):
            # Under a limit on address space each thread lowers the budget, and half is kept for the searches.
            while len(self._threads) < count and budget() > at_first // 2:
                worker = Worker()
                thread = threading.Thread(target=self._work, args=[worker], name="fcsolve", daemon=True)
                thread.start()
                self._threads[thread] = worker
        if not self._threads:
            raise InputError("cannot start a thread: the system's limit on threads or on memory is too low")
        if self.size() < count:
            logging.getLogger("fcsolve").warning("The system allows only %d of the %d threads.", self.size(), count)
        self.most_memory = memory_for_searches(budget(), resident_memory())

    def _work(self, worker: Worker) -> None:
        while (entry := self._tasks.get()) and not worker.stop.is_set():
            future, task, share = entry
            try:
                future.set_result(perform(task, share, self.most_memory, worker))
            except BaseException as error:
                future.set_exception(error)

    def size(self) -> int:
        return len(self._threads)

    def machines(self) -> Sequence[str]:
        return ["this one"]

    def submit(self, task: Task, alone_on: str | None = None) -> Future[Answer]:
        if alone_on or self._was_alone:  # Every thread is idle. A limit on address space counts their searches too.
            for worker in self._threads.values():
                worker.let_go()
        future, self._was_alone = Future[Answer](), bool(alone_on)
        self._tasks.put((future, task, self.most_memory // (1 if alone_on else self.size())))
        return future

    def answer(self, done: Future[Answer]) -> Answer:
        return done.result()

    def close(self) -> None:
        """A search for verdicts stops at once. Ctrl-C does not wait for the end of any other."""
        for worker in self._threads.values():
            worker.stop.set()
            self._tasks.put(None)
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
