"""Verdicts without the moves, for one board or for many."""

import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from itertools import islice

from fcsolve.engine.decide.batch import VERDICTS, Sweeper
from fcsolve.engine.decide.boards import judge
from fcsolve.engine.runtime.cores import usable_cores
from fcsolve.engine.runtime.memory import affordable, budget
from fcsolve.game.arguments import BoardLike, as_board, as_limits
from fcsolve.game.board import Board
from fcsolve.game.errors import InputError, shown
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.result import Verdict
from fcsolve.game.rules import Rules

_LARGEST_BATCH = 512
_BATCHES_AHEAD = 16  # for each worker, so that one slow board does not idle the others
_WAKE_SECONDS = 0.1  # on Windows, Ctrl-C does not end a wait


def verdict(board: BoardLike, *, limits: Limits = DEFAULT_LIMITS) -> Verdict:
    """Whether `board` is "solvable" or "unsolvable", or "undecided" at a limit. A checker has replayed any win."""
    return judge(as_board(board), as_limits(limits))


def verdicts(
    boards: Iterable[BoardLike], *, limits: Limits = DEFAULT_LIMITS, workers: int | None = None
) -> list[Verdict]:
    """The `verdict` on each board, in order, from `workers` threads: by default, one for each core.

    The boards are read as they are needed, and may be of different games. `limits` applies to each.
    """
    limits = as_limits(limits)
    if not isinstance(boards, Iterable) or isinstance(boards, str | bytes):
        raise InputError(f"verdicts() takes many boards, not {shown(boards)}; verdict() takes one")
    if workers is not None and not (hasattr(workers, "__index__") and workers > 0):
        raise InputError(f"workers is a whole number above zero, not {shown(workers)}")
    workers = int(workers or usable_cores())
    share = min(limits.max_memory, budget() // workers)
    found: list[Verdict] = []
    cramped: dict[int, Board] = {}
    with closing(_in_threads(_batches(boards, workers), replace(limits, max_memory=share), workers)) as finished:
        for batch, answers in finished:
            cramped |= {len(found) + index: batch[index] for index, answer in enumerate(answers) if answer is None}
            found += [answer or "undecided" for answer in answers]
    if share < affordable(limits.max_memory):
        # A board that outgrew its thread's share of the memory gets all of it, alone.
        for index, board in cramped.items():
            found[index] = judge(board, limits)
    return found


def _batches(boards: Iterable[BoardLike], workers: int) -> Iterator[list[Board]]:
    """Small at first, so that a few hard boards are shared out too."""
    rest, read = iter(boards), 0
    while batch := list(islice(rest, min(1 + read // (8 * workers), _LARGEST_BATCH))):
        yield [board if type(board) is Board else _converted(board, at) for at, board in enumerate(batch, read + 1)]
        read += len(batch)


def _converted(board: BoardLike, place: int) -> Board:
    try:
        return as_board(board)
    except InputError as error:
        raise InputError(f"board {place}: {error}") from None


class _Worker(threading.local):
    """Each thread keeps its search for as long as the rules stay the same."""

    rules: Rules | None = None
    sweeper: Sweeper

    def decide(self, boards: list[Board], limits: Limits, stop: threading.Event) -> list[Verdict | None]:
        """None stands for a board that ran out of memory."""
        places: dict[Rules, list[int]] = {}
        for index, board in enumerate(boards):
            places.setdefault(board.rules, []).append(index)
        answers: list[Verdict | None] = [None] * len(boards)
        for rules, indices in places.items():
            if rules != self.rules:
                vars(self).clear()
                self.sweeper, self.rules = Sweeper(rules, limits), rules
            outcomes = self.sweeper.decide_boards([boards[index] for index in indices], stop)
            for index, code in zip(indices, outcomes.verdicts, strict=True):
                answers[index] = VERDICTS[code]
            for place in outcomes.out_of_memory:
                answers[indices[place]] = None
        return answers


def _in_threads(
    batches: Iterable[list[Board]], limits: Limits, workers: int
) -> Generator[tuple[list[Board], list[Verdict | None]], None, None]:
    worker, stop = _Worker(), threading.Event()
    pending: deque[tuple[list[Board], Future[list[Verdict | None]]]] = deque()

    def oldest() -> tuple[list[Board], list[Verdict | None]]:
        batch, future = pending.popleft()
        while not future.done():
            wait([future], _WAKE_SECONDS)
        return batch, future.result()

    threads = ThreadPoolExecutor(workers, "fcsolve")
    try:
        for batch in batches:
            pending.append((batch, threads.submit(worker.decide, batch, limits, stop)))
            if len(pending) > _BATCHES_AHEAD * workers:
                yield oldest()
        while pending:
            yield oldest()
    finally:
        stop.set()
        threads.shutdown(cancel_futures=True)
