"""A task is a few deals for one worker: a thread here, or a thread of a Dask worker."""

import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from fcsolve.engine.decide.batch import Outcomes, Sweeper
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules
from fcsolve.survey.draws import shuffled_orders

_thread = threading.local()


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
    sweeper = _sweeper(task.rules, task.limits)
    start = time.perf_counter()
    if task.shuffle_seed is None:
        outcomes = sweeper.decide_deals(task.deals, stop)
    else:
        outcomes = sweeper.decide_orders(shuffled_orders(task.shuffle_seed, task.deals), stop)
    return Answer(outcomes, time.perf_counter() - start)


def _sweeper(rules: Rules, limits: Limits) -> Sweeper:
    """Each thread keeps only its latest, so memory does not grow with the number of rule sets."""
    if getattr(_thread, "purpose", None) != (rules, limits):
        _thread.sweeper = Sweeper(rules, limits)
        _thread.purpose = (rules, limits)
    sweeper: Sweeper = _thread.sweeper
    return sweeper
