"""Decides one job after another: rough passes, then a complete one, refined until its answer is real."""

from fcsolve.engine.core.cards import DECK
from fcsolve.engine.decide.kernel.best_first import PAUSED, begin_pass, continue_pass
from fcsolve.engine.decide.kernel.checker import replays_to_a_win
from fcsolve.engine.decide.kernel.dealing import deal_job
from fcsolve.engine.decide.kernel.layout import OUT_OF_MEMORY, OUT_OF_TIME, REJECTED, REPLAY, WON, Search
from fcsolve.engine.decide.kernel.unfolding import cheated_pairs, gather_errands, unfold
from fcsolve.engine.runtime import vector_code  # noqa: F401 - teaches Numba the operations on lanes
from fcsolve.engine.runtime.jit import inline, outline

ANOTHER_PASS = -2
FUEL_PER_JOB = 30


@inline
def enter_stage(search: Search, stage: int) -> None:
    search.stage = stage
    search.blurred = 0 if search.by_suit or search.passes[stage].rough else DECK


@inline
def conclude_win(search: Search) -> int:
    """A win without a cheat is real. After one with cheats, the pairs that cheated are told apart."""
    first = gather_errands(search)
    cheated = cheated_pairs(search, first) if search.blurred else 0
    if cheated:
        search.blurred &= ~cheated
        return ANOTHER_PASS
    if not unfold(search, first):
        return OUT_OF_MEMORY
    return WON


@inline
def conclude_pass(search: Search, ending: int) -> int:
    """A rough pass can miss wins, so a win is all that it may conclude."""
    if ending == WON:
        return conclude_win(search)
    if not search.passes[search.stage].rough:
        return ending
    enter_stage(search, search.stage + 1)
    return ANOTHER_PASS


@inline
def continue_job(search: Search) -> int:
    ending = PAUSED
    if not search.under_way:
        search.under_way = True
        search.stored = search.earlier_states = 0
        enter_stage(search, 0)
        ending = ANOTHER_PASS
    elif search.out_of_time:
        return OUT_OF_TIME
    while True:
        if ending == ANOTHER_PASS:
            begin_pass(search)
        ending = continue_pass(search)
        if ending == PAUSED:
            return ending
        ending = conclude_pass(search, ending)
        if ending != ANOTHER_PASS:
            return ending


@outline
def run(search: Search) -> int:
    """Work until the fuel is spent. Returns whether it stopped early because a large job has just ended."""
    while search.finished < search.jobs and search.fuel > 0:
        if not search.under_way:
            deal_job(search)
        ending = WON if search.source == REPLAY else continue_job(search)
        if ending == PAUSED:
            break
        states = search.earlier_states + search.stored
        search.endings[search.finished] = REJECTED if ending == WON and not replays_to_a_win(search) else ending
        search.efforts[search.finished] = max(states, 1)
        search.finished += 1
        search.under_way = search.out_of_time = False
        search.fuel -= FUEL_PER_JOB
        if states >= search.large_job:
            return 1
    return 0
