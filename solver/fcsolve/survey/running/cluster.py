"""A Dask cluster as a pool. Needs the extra `fcsolve[cluster]`."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager
from typing import Any

from fcsolve import __version__
from fcsolve.game.errors import InputError
from fcsolve.survey.running.workers import Answer, Pool, Task, perform

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2


class _Cluster:
    task_seconds = 2.0

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._threads = -1
        self._recount_at = 0.0

    def size(self) -> int:
        if time.monotonic() >= self._recount_at:
            with _explaining_failures(self._client):
                threads = sum(self._client.nthreads().values())
            if threads == 0 != self._threads:
                logging.getLogger("fcsolve").warning("The scheduler has no workers; waiting for one.")
            self._threads, self._recount_at = threads, time.monotonic() + RECOUNT_SECONDS
        return max(1, self._threads)

    def submit(self, task: Task) -> Future[Answer]:
        with _explaining_failures(self._client):
            future: Future[Answer] = self._executor.submit(perform_remotely, task, __version__)
        return future

    def answer(self, done: Future[Answer]) -> Answer:
        with _explaining_failures(self._client):
            return done.result()

    def cancel_tasks(self) -> None:
        if self._client.status == "running":
            self._executor.shutdown(wait=False)


@contextmanager
def cluster_pool(client_or_address: Any) -> Iterator[Pool]:
    """A client that the caller made is left open."""
    with ExitStack() as stack:
        client = client_or_address
        if isinstance(client, str):
            client = stack.enter_context(_connect(client))
        elif not hasattr(client, "get_executor"):
            raise InputError(f"client must be a Dask client or a scheduler's address, not {client!r}")
        cluster = _Cluster(client)
        stack.callback(cluster.cancel_tasks)
        yield cluster


def perform_remotely(task: Task, version: str) -> Answer:
    if version != __version__:
        raise InputError(f"a worker has fcsolve {__version__}, and this is {version}; install the same on both")
    return perform(task)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a scheduler needs Dask, from the extra fcsolve[cluster]: in the clone, pip install '.[cluster]'"
        ) from None
    if not address.strip():
        raise InputError("the scheduler's address is empty")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None


@contextmanager
def _explaining_failures(client: Any) -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except KilledWorker:
        raise InputError(
            "workers keep dying on one task: each needs fcsolve installed, and --max-memory for each of its threads"
        ) from None
    except Exception as error:
        if client.status == "running" and not isinstance(error, OSError | CancelledError):
            raise
        raise InputError("lost the Dask scheduler, or it cancelled the work") from error
