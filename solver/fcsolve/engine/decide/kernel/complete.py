"""A pass that takes every step, and compares exact keys. It expands the best nodes until one wins or none is left.

Children are made in batches and only then looked up, so that the processor waits for the memory of several at once.
"""

from fcsolve.engine.core.cards import FIRST_TWINS
from fcsolve.engine.core.hash_table import clear, enter, enter_new, node_in, probe
from fcsolve.engine.decide.kernel import queue
from fcsolve.engine.decide.kernel.journal import ALL_HOME, record
from fcsolve.engine.decide.kernel.keys import (
    MOST_CHEATS,
    ONE_CHEAT,
    either_way,
    hash_of,
    home_of,
    is_same,
    pack,
    unpack,
)
from fcsolve.engine.decide.kernel.layout import (
    BATCH,
    CHEAT,
    FIRST_SLOTS,
    LOST,
    MOST_CHILDREN,
    MOST_ERRANDS,
    OUT_OF_MEMORY,
    OUT_OF_STATES,
    POOLED,
    SMALL_TABLE,
    WON,
    Child,
    Pass,
    Search,
)
from fcsolve.engine.decide.kernel.normal_form import settle
from fcsolve.engine.decide.kernel.pooling import list_pooled_steps, settle_pool, take_pooled_step
from fcsolve.engine.decide.kernel.position import SECOND_TWINS, position_of
from fcsolve.engine.decide.kernel.scoring import arrival_score, forget_visits, score_steps
from fcsolve.engine.decide.kernel.spread import spread_out, with_covered
from fcsolve.engine.decide.kernel.steps import kinds_listed, list_steps, next_step, take_step
from fcsolve.engine.runtime.bits import choose
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import copy, prefetch, wipe

PAUSED = -1


@outline
def continue_pass(search: Search, plan: Pass) -> int:
    """Returns how the pass ended, or PAUSED when the fuel ran out."""
    if not search.stored:
        begin_pass(search, plan)
    while search.fuel > 0 or not search.stored:
        slots = search.table.mask + 1
        if search.stored > nodes_in_table(search):
            if slots == len(search.table.slots):
                return OUT_OF_MEMORY
            new_table(search, min(slots * (4 if slots < SMALL_TABLE else 2), len(search.table.slots)))
        elif search.indexed < search.stored:
            refill_table(search)
        else:
            open_nodes(search, plan)
            if not store_children(search, plan):
                most_states = min(plan.budget, search.max_states - search.earlier_states)
                return OUT_OF_STATES if search.stored >= most_states else OUT_OF_MEMORY
            if search.most_home == ALL_HOME:
                return WON
            if not search.queue.groups:
                return LOST
    return PAUSED


@inline
def is_pooled(search: Search, plan: Pass) -> bool:
    return not search.by_suit and plan.kind == POOLED


@inline
def begin_pass(search: Search, plan: Pass) -> None:
    new_table(search, FIRST_SLOTS)
    search.child_count, child = 1, search.children[0]
    child.parent = child.score = child.errand_count = 0
    either, start = choose(search.is_local, 0, search.blurred), position_of(search.deal.start)
    start = settle_pool(search, start, child) if is_pooled(search, plan) else settle(search, start, either, 0, child)
    pack(search, start, either, 0, child.node)
    child.hash = hash_of(child.node)


@outline
def new_table(search: Search, slots: int) -> None:
    clear(search.table, slots)
    search.indexed = 0
    forget_visits(search, 0 if search.by_suit else slots)


@inline
def nodes_in_table(search: Search) -> int:
    """How many nodes the table may hold when a batch begins."""
    slots = search.table.mask + 1
    return slots // 4 if slots < min(SMALL_TABLE, len(search.table.slots)) else slots * 3 // 4 - MOST_CHILDREN


@inline
def refill_table(search: Search) -> None:
    """Enter the stored nodes in a new table, as far as the fuel goes."""
    last = min(search.stored, search.indexed + search.fuel)
    for index in range(search.indexed + 1, last + 1):
        enter_new(search.table, hash_of(search.nodes[index]), index)
    search.fuel -= last - search.indexed
    search.indexed = last


@inline
def open_nodes(search: Search, plan: Pass) -> None:
    """Take every step of the best few nodes."""
    nodes = 1 + (search.stored >> plan.stride)
    while nodes and search.queue.groups and search.child_count < BATCH:
        open_node(search, plan, queue.pop(search, search.links))
        nodes -= 1
    search.fuel -= search.child_count + 1
    search.steps_taken += search.child_count


@inline
def open_node(search: Search, plan: Pass, index: int) -> None:
    node, opened, score = search.nodes[index], search.opened[0], 0
    search.expanded += 1
    bare = unpack(search, node)
    spread = spread_out(search, bare, opened)
    position = with_covered(bare, spread)
    either = choose(search.is_local, either_way(node), search.blurred)
    if is_pooled(search, plan):
        list_pooled_steps(search, position)
        wipe(search.scores)
    else:
        list_steps(search, position, spread, 0 if search.by_suit else either_way(node), opened)
        score = score_steps(search, plan, position, spread, opened)
    kinds = kinds_listed(search)
    while kinds:
        kind, card, kinds = next_step(search, kinds)
        child = search.children[search.child_count]
        search.child_count += 1
        child.parent, child.score = index, score + search.scores[kind][card]
        if is_pooled(search, plan):
            after = settle_pool(search, take_pooled_step(search, position, kind, card, child), child)
        else:
            after = settle(search, take_step(search, opened, kind, card, child), either, 0, child)
        pack(
            search,
            after,
            either,
            min((node.notes & MOST_CHEATS) + (kind == CHEAT) * ONE_CHEAT, MOST_CHEATS),
            child.node,
        )
        child.hash = hash_of(child.node)
        prefetch(search.table.slots, child.hash & search.table.mask)


@inline
def store_children(search: Search, plan: Pass) -> bool:
    """Store those that are new, until one wins. False if one is new but may not be stored."""
    children, search.child_count, table = search.child_count, 0, search.table
    for index in range(children):
        child = search.children[index]
        slot = probe(table, child.hash, child.hash)
        while node_in(table, slot) and not is_same(child.node, search.nodes[node_in(table, slot)]):
            slot = probe(table, child.hash, slot + 1)
        if node_in(table, slot):
            if not search.by_suit and search.is_local:
                widen(search, node_in(table, slot), child)
            continue
        if search.stored >= search.most_stored or search.journal_end + MOST_ERRANDS > len(search.journal):
            return False
        node = search.indexed = record(search, child, child.node.fixed & ~child.node.first, home_of(child.node))
        copy(search.nodes[node], child.node)
        enter(table, slot, child.hash, node)
        score = child.score + arrival_score(search, plan, child.node)
        queue.push(search, search.links, node, score)
        if search.most_home == ALL_HOME:
            break
    return True


@inline
def widen(search: Search, known: int, child: Child) -> None:
    """Let a node stand for a child with its key too: the pairs in which the two differ may lie either way.

    If that adds any, it has more steps than before, and its children stand for more. So it is expanded again.
    """
    node = search.nodes[known]
    differing = (child.node.notes ^ node.notes) & FIRST_TWINS
    added = (child.node.notes | differing << 1) & SECOND_TWINS & ~node.notes
    node.notes |= added
    if added and search.links[known].next == queue.NOT_WAITING:
        queue.push(search, search.links, known, child.score + search.passes[search.stage].again)
