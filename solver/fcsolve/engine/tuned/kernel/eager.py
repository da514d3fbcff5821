"""Searches at any size: expands the best nodes whole, until one wins or none is left. Only their keys are kept.

Children are made in batches and only then looked up, so that the processor waits for the memory of several at once.
"""

from fcsolve.engine.core.cards import FIRST_TWINS, SECOND_TWINS
from fcsolve.engine.core.hash_table import first_guess, node_in
from fcsolve.engine.runtime.bits import choose
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import prefetch
from fcsolve.engine.tuned.kernel import queue
from fcsolve.engine.tuned.kernel.journal import ALL_HOME
from fcsolve.engine.tuned.kernel.keys import cheats_after, hash_of, pack, swappable_pairs, unpack
from fcsolve.engine.tuned.kernel.layout import (
    BATCH,
    LOST,
    OUT_OF_MEMORY,
    OUT_OF_STATES,
    PAUSED,
    POOLED,
    WON,
    Child,
    Pass,
    Search,
)
from fcsolve.engine.tuned.kernel.leaps import kinds_listed, list_leaps, next_leap, take_leap
from fcsolve.engine.tuned.kernel.normal_form import settle
from fcsolve.engine.tuned.kernel.pooling import list_pooled_leaps, settle_pool, take_pooled_leap
from fcsolve.engine.tuned.kernel.position import position_of
from fcsolve.engine.tuned.kernel.scoring import arrival_score, score_leaps
from fcsolve.engine.tuned.kernel.spread import spread_out, with_covered
from fcsolve.engine.tuned.kernel.storing import grow_table, is_crowded, may_store, refill_table, slot_of, store

STORED_PER_BATCHED = 1024  # a small search keeps strictly to the best node
CACHED_NODES = 4096  # so few stay near the processor, and need no fetching ahead


@outline
def search_eagerly(search: Search, plan: Pass) -> int:
    """Returns how the pass ended, or PAUSED when the fuel ran out."""
    if not search.stored:
        settle_start(search, plan)
    while search.fuel > 0 or not search.stored:
        if is_crowded(search):
            if not grow_table(search):
                return OUT_OF_MEMORY
        elif search.indexed < search.stored:
            refill_table(search, search.fuel)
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
def settle_start(search: Search, plan: Pass) -> None:
    search.child_count, child = 1, search.children[0]
    child.parent = child.score = child.placement_count = 0
    swappable, start = choose(search.is_local, 0, search.blurred), position_of(search.deal.start)
    start = settle_pool(search, start, child) if is_pooled(search, plan) else settle(search, start, swappable, 0, child)
    pack(search, start, swappable, 0, child.node)
    child.hash = hash_of(child.node)


@inline
def open_nodes(search: Search, plan: Pass) -> None:
    """Take every leap of the best few nodes."""
    nodes = 1 + search.stored // STORED_PER_BATCHED
    while nodes and search.queue.groups and search.child_count < BATCH:
        index = queue.pop(search, search.links)
        upcoming = search.queue.tops[queue.best_bucket(search)]
        prefetch(search.links, upcoming)
        prefetch(search.nodes, upcoming)
        open_node(search, plan, index)
        nodes -= 1
    search.fuel -= search.child_count + 1
    search.leaps_taken += search.child_count


@inline
def open_node(search: Search, plan: Pass, index: int) -> None:
    node, opened, score = search.nodes[index], search.opened[0], 0
    unpacked = unpack(search, node)
    spread = spread_out(search, unpacked, opened)
    position = with_covered(unpacked, spread)
    swappable = choose(search.is_local, swappable_pairs(node), search.blurred)
    if is_pooled(search, plan):
        list_pooled_leaps(search, plan, position)
    else:
        list_leaps(search, position, spread, 0 if search.by_suit else swappable_pairs(node), opened)
        score = score_leaps(search, plan, position, spread, opened)
    kinds = kinds_listed(search)
    while kinds:
        kind, card, kinds = next_leap(search, kinds)
        child = search.children[search.child_count]
        search.child_count += 1
        child.parent, child.score = index, score + search.scores[kind][card]
        if is_pooled(search, plan):
            after = settle_pool(search, take_pooled_leap(search, position, kind, card, child), child)
        else:
            after = settle(search, take_leap(search, opened, kind, card, child), swappable, 0, child)
        pack(search, after, swappable, cheats_after(node, kind), child.node)
        child.hash = hash_of(child.node)
        prefetch(search.table.slots, child.hash & search.table.mask)


@inline
def store_children(search: Search, plan: Pass) -> bool:
    """Store those that are new, until one wins. False if one is new but may not be stored."""
    children, search.child_count = search.child_count, 0
    for index in range(children if search.stored > CACHED_NODES else 0):
        prefetch(search.nodes, first_guess(search.table, search.children[index].hash))
    for index in range(children):
        child = search.children[index]
        slot = slot_of(search, child)
        if node_in(search.table, slot):
            if not search.by_suit and search.is_local:
                widen(search, node_in(search.table, slot), child)
        elif not may_store(search):
            return False
        else:
            score = child.score + arrival_score(search, plan, child.node)
            queue.push(search, search.links, store(search, child, slot), score)
            if search.most_home == ALL_HOME:
                break
    return True


@inline
def widen(search: Search, known: int, child: Child) -> None:
    """Let a node stand for a child with its key too: the pairs in which the two differ are swappable.

    If that adds any, it has more leaps than before, and its children stand for more. So it is expanded again.
    """
    node = search.nodes[known]
    differing = (child.node.notes ^ node.notes) & FIRST_TWINS
    added = (child.node.notes | differing << 1) & SECOND_TWINS & ~node.notes
    node.notes |= added
    if added and search.links[known].next == queue.NOT_WAITING:
        queue.push(search, search.links, known, child.score + search.passes[search.stage].again)
