"""One pass of the search: take the best queued step until a position is won or no step is left."""

from ctypes import sizeof

from fcsolve.engine.decide.kernel import queue, seen
from fcsolve.engine.decide.kernel.branching import queue_steps
from fcsolve.engine.decide.kernel.layout import (
    CARDS,
    CHEAT,
    KINDS,
    LOST,
    OUT_OF_MEMORY,
    OUT_OF_STATES,
    WON,
    Node,
    Pass,
    QueuedStep,
    Search,
)
from fcsolve.engine.decide.kernel.normal_form import settle
from fcsolve.engine.decide.kernel.opening import set_up
from fcsolve.engine.decide.kernel.position import is_won, position_of, save
from fcsolve.engine.decide.kernel.scoring import counts_visits
from fcsolve.engine.decide.kernel.steps import NO_STEP, take_step
from fcsolve.engine.runtime.bits import choose
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe

PAUSED = -1

NODE_BYTES, STEP_BYTES = sizeof(Node), sizeof(QueuedStep)
MOST_BYTES_PER_NODE = NODE_BYTES + KINDS * CARDS * STEP_BYTES
MOST_ERRANDS_PER_NODE = 3 * CARDS + 2  # while settling, a card is at most parked, laid and played home
LOWEST_TOLL, HIGHEST_TOLL = -1500, 1500
GROWTH = 4


@outline
def begin_pass(search: Search) -> None:
    """Node 0 holds the board as given. It is not in normal form, so it is no part of the closed set."""
    search.earlier_states += search.stored
    search.stored = search.journal_end = 0
    set_up(search, search.passes[search.stage], search.nodes[0])
    seen.reset(search, min(seen.FIRST_SIZE, search.most_slots))
    if counts_visits(search, search.passes[search.stage]):
        wipe(search.visits)
    queue.clear(search)
    queue.push(search, 0, 0, NO_STEP, 0)


@inline
def nodes_that_fit(search: Search) -> int:
    """How many more nodes are sure to fit, with one to spare for a won position."""
    used = (search.stored + 1) * NODE_BYTES + search.queue.size * STEP_BYTES
    in_journal = (search.list_capacity - search.journal_end) // MOST_ERRANDS_PER_NODE
    return min((search.shared_bytes - used) // MOST_BYTES_PER_NODE, in_journal) - 1


@outline
def continue_pass(search: Search) -> int:
    """Returns how the pass ended, or PAUSED when the fuel ran out."""
    plan = search.passes[search.stage]
    most_states = min(plan.budget, search.max_states - search.earlier_states)
    while search.fuel > 0:
        half_full = search.table.mask // 2
        if not search.queue.groups:
            return LOST
        if search.stored >= most_states:
            return OUT_OF_STATES
        if nodes_that_fit(search) <= 0 or search.stored >= search.most_slots // 2 - 1:
            return OUT_OF_MEMORY
        if search.stored >= half_full:
            seen.reset(search, min(GROWTH * (search.table.mask + 1), search.most_slots))
        elif search.indexed < search.stored:
            seen.refill(search)
        elif explore(search, plan, min(most_states, half_full, search.stored + nodes_that_fit(search))):
            return WON
    return PAUSED


@outline
def explore(search: Search, plan: Pass, most_stored: int) -> bool:
    """Take steps until `most_stored` nodes are stored. A won position is left in the node after the last."""
    while search.queue.groups and search.stored < most_stored and search.fuel > 0:
        search.fuel -= 1
        search.steps_taken += 1
        step = queue.pop(search)
        journal_start = search.journal_end
        parent, index = search.nodes[step.parent], search.stored + 1
        position = settle(search, plan, take_step(search, position_of(parent), step.kind, step.card))
        node = search.nodes[index]
        node.parent, node.journal_end = step.parent, search.journal_end
        if is_won(search, position):
            node.home = position.home
            return True
        hashed = seen.hash_of(search, plan, position)
        if not seen.add(search, plan, position, hashed, index):
            search.journal_end = journal_start
            continue
        toll = parent.toll + plan.step_toll + choose(step.kind == CHEAT, plan.cheat_toll, 0)
        node.hash, node.toll = hashed, min(max(toll, LOWEST_TOLL), HIGHEST_TOLL)
        save(node, position)
        search.stored = search.indexed = index
        queue_steps(search, plan, position, index, toll - LOWEST_TOLL)
    return False
