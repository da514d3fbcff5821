"""Decides one job after another, pass by pass, until an answer is real."""

from fcsolve.engine.core.cards import DECK
from fcsolve.engine.core.numbering import RANK
from fcsolve.engine.runtime.bits import choose
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe
from fcsolve.engine.tuned.kernel import queue
from fcsolve.engine.tuned.kernel.checker import replays_to_a_win
from fcsolve.engine.tuned.kernel.dealing import deal_job
from fcsolve.engine.tuned.kernel.eager import search_eagerly
from fcsolve.engine.tuned.kernel.journal import USUAL_PLACEMENTS, cheated_pairs, gather_placements
from fcsolve.engine.tuned.kernel.keys import swappable_pairs, unpack
from fcsolve.engine.tuned.kernel.layout import (
    COMPLETE,
    EXPORT,
    FIRST_SLOTS,
    OUT_OF_MEMORY,
    OUT_OF_STATES,
    OUT_OF_TIME,
    PAUSED,
    POOLED,
    REJECTED,
    REPLAY,
    ROUGH,
    WON,
    Pass,
    Search,
)
from fcsolve.engine.tuned.kernel.lazy import queue_nodes_instead, search_lazily
from fcsolve.engine.tuned.kernel.opening import TOP_RANK, set_up, weigh_deal
from fcsolve.engine.tuned.kernel.position import save
from fcsolve.engine.tuned.kernel.spread import spread_out
from fcsolve.engine.tuned.kernel.storing import new_table
from fcsolve.engine.tuned.kernel.trail import mark_trail
from fcsolve.engine.tuned.kernel.unfolding import unfold

ANOTHER_PASS, NO_PROOF = -2, -3
FUEL_PER_JOB = 30


@inline
def enter_stage(search: Search, stage: int) -> None:
    search.stage, search.is_local = stage, search.local_from < 0
    search.light = (1 << RANK * min(max(search.passes[stage].light_ranks, 0), TOP_RANK)) - 1
    search.blurred = DECK & ~search.told_apart if not search.by_suit and search.passes[stage].kind == COMPLETE else 0


@inline
def begin_pass(search: Search, plan: Pass) -> int:
    """Search lazily for as long as the plan says. PAUSED leaves the rest of the pass to the eager search.

    A rough pass ends here, and never as LOST, so no weight can make a verdict wrong.
    """
    search.earlier_states += search.stored
    search.stored = search.furthest = search.uncovered = search.cheated = 0
    search.journal_end = search.links[0].journal_end = USUAL_PLACEMENTS
    search.most_stored = min(plan.budget, search.max_states - search.earlier_states, len(search.nodes) - 1)
    search.most_home = -1
    queue.clear(search)
    weigh_deal(search, plan)
    if plan.kind != ROUGH:
        new_table(search, FIRST_SLOTS)
    ending = PAUSED if search.is_local or plan.kind == POOLED else search_lazily(search, plan)
    if plan.kind == ROUGH:
        return choose(ending == WON, WON, NO_PROOF)
    if ending == PAUSED:
        queue_nodes_instead(search)
    return ending


@inline
def refine(search: Search, cheated: int) -> None:
    """After a false win, tell apart the pairs that cheated. Each can double the positions.

    So the first time that a large pass ends like this, blur every pair again, but only where it was met both ways.
    """
    mark_trail(search)
    if search.is_local or search.stored < search.local_from:
        search.blurred &= ~cheated
    else:
        enter_stage(search, search.stage)
        search.is_local = True


@inline
def conclude_pass(search: Search, ending: int) -> int:
    plan = search.passes[search.stage]
    is_unproved = ending == NO_PROOF or (plan.kind == POOLED and ending == WON)
    if is_unproved or (ending == OUT_OF_STATES and search.stored == plan.budget):
        if search.stage + 1 == search.pass_count:
            return OUT_OF_STATES
        if not search.by_suit and ending == WON:
            mark_trail(search)
        enter_stage(search, search.stage + 1)
        return ANOTHER_PASS
    if ending != WON and not search.follows_losses:
        return ending
    first = gather_placements(search)
    if first < 0:
        return OUT_OF_MEMORY
    cheated = cheated_pairs(search, first) if not search.by_suit and search.blurred else 0
    if cheated and ending == WON:
        refine(search, cheated)
        return ANOTHER_PASS
    return ending if cheated or unfold(search, first, ending == WON) else OUT_OF_MEMORY


@inline
def continue_job(search: Search) -> int:
    ending = PAUSED
    if not search.under_way:
        search.under_way = True
        search.stored = search.earlier_states = search.transfer_count = 0
        if search.has_trail:
            wipe(search.trail)
            search.has_trail = False
        set_up(search)
        enter_stage(search, 0)
        ending = ANOTHER_PASS
    while True:
        plan = search.passes[search.stage]
        ending = begin_pass(search, plan) if ending == ANOTHER_PASS else PAUSED
        if ending == PAUSED:
            ending = OUT_OF_TIME if search.out_of_time else search_eagerly(search, plan)
        if ending == PAUSED:
            return ending
        ending = conclude_pass(search, ending)
        if ending != ANOTHER_PASS:
            return ending


@inline
def export_nodes(search: Search) -> None:
    for job in range(search.jobs):
        node, row = search.nodes[search.first_job + job], search.exported[job]
        position = unpack(search, node)
        spread_out(search, position, row)
        save(row.sets, position)
        row.swappable = swappable_pairs(node)
    search.finished = search.jobs


@outline
def run(search: Search) -> int:
    """Work until the fuel is spent. Returns whether it stopped early because a large job has just ended."""
    if search.source == EXPORT:
        export_nodes(search)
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
