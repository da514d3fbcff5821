"""Looks for a win with little work: a leap is queued on the guess at its result, and taken only when its turn comes.

That needs the positions whole, so it is for small searches: all of a rough pass, and the start of a complete one.
"""

from fcsolve.engine.core.cards import DECK
from fcsolve.engine.core.hash_table import node_in
from fcsolve.engine.runtime.bits import choose, count
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe
from fcsolve.engine.tuned.kernel import queue
from fcsolve.engine.tuned.kernel.journal import ALL_HOME, record
from fcsolve.engine.tuned.kernel.keys import cheats_after, hash_of, outline_hash, pack
from fcsolve.engine.tuned.kernel.layout import CHEAT, LOST, MOST_LEAPS, PAUSED, ROUGH, WON, Child, Pass, Search
from fcsolve.engine.tuned.kernel.leaps import kinds_listed, list_leaps, next_leap, take_leap
from fcsolve.engine.tuned.kernel.normal_form import settle
from fcsolve.engine.tuned.kernel.position import Position, loose_pairs, position_of
from fcsolve.engine.tuned.kernel.scoring import arrival_score, drop_poor_leaps, score_leaps
from fcsolve.engine.tuned.kernel.spread import spread_out
from fcsolve.engine.tuned.kernel.storing import grow_table, is_crowded, may_store, refill_table, slot_of, store

UNSCORED = 2**62


@outline
def search_lazily(search: Search, plan: Pass) -> int:
    """WON, LOST if no leap is left, or PAUSED if the search has grown too large."""
    child, position, cheats = search.children[0], position_of(search.deal.start), 0
    search.queued = child.parent = child.placement_count = 0
    if plan.kind == ROUGH:
        wipe(search.outlines)
    if not has_space(search, plan):
        return PAUSED
    while True:
        hasty = choose((plan.kind == ROUGH) & (count(position.anchored) < plan.greedy_below), DECK, 0)
        position = settle(search, position, search.blurred, hasty, child)
        node = add_outline(search, position, child) if plan.kind == ROUGH else add_node(search, position, cheats, child)
        if search.most_home == ALL_HOME:
            return WON
        if node:
            queue_leaps(search, plan, position, node, child.parent)
        if not search.queue.groups:
            return LOST
        if not has_space(search, plan):
            return PAUSED
        leap = search.queued_leaps[queue.pop(search, search.queued_leaps)]
        position = take_leap(search, search.opened[leap.parent], leap.kind, leap.card, child)
        child.parent = leap.parent
        cheats = 0 if search.by_suit or plan.kind == ROUGH else cheats_after(search.nodes[leap.parent], leap.kind)
        search.fuel -= 1
        search.leaps_taken += 1


@inline
def has_space(search: Search, plan: Pass) -> bool:
    has_leaps = search.queued + MOST_LEAPS < len(search.queued_leaps)
    return has_leaps and search.stored < min(plan.lazy, len(search.opened) - 1) and may_store(search)


@inline
def add_outline(search: Search, position: Position, child: Child) -> int:
    """The number of a new position, or 0. A short hash of the outline tells them apart, and may lose a win."""
    hashed = outline_hash(position)
    index, mark = hashed & len(search.outlines) - 1, hashed >> 32 & 0xFFFF | 1
    known, search.outlines[index] = search.outlines[index], mark
    return 0 if known == mark else record(search, child, position.anchored, position.home)


@inline
def add_node(search: Search, position: Position, cheats: int, child: Child) -> int:
    """The same, by its exact key."""
    pack(search, position, search.blurred, cheats, child.node)
    child.hash = hash_of(child.node)
    slot = slot_of(search, child)
    if node_in(search.table, slot):
        return 0
    node = store(search, child, slot)
    if is_crowded(search):
        if grow_table(search):
            refill_table(search, node)
        else:
            search.most_stored = node
    return node


@inline
def queue_leaps(search: Search, plan: Pass, position: Position, node: int, parent: int) -> None:
    opened = search.opened[node]
    spread = spread_out(search, position, opened)
    list_leaps(search, position, spread, search.blurred & loose_pairs(position), opened)
    opened.toll = search.opened[parent].toll + plan.leap_toll
    score = score_leaps(search, plan, position, spread, opened) + opened.toll
    if plan.kind == ROUGH:
        drop_poor_leaps(search, plan)
    else:
        score += arrival_score(search, plan, search.nodes[node])
    kinds = kinds_listed(search)
    while kinds:
        kind, card, kinds = next_leap(search, kinds)
        search.queued += 1
        search.leaps_queued += 1
        leap = search.queued_leaps[search.queued]
        leap.parent, leap.kind, leap.card = node, kind, card
        guess = search.scores[kind][card] + (0 if search.by_suit else choose(kind == CHEAT, plan.cheat_toll, 0))
        queue.push(search, search.queued_leaps, search.queued, score + guess)


@outline
def queue_nodes_instead(search: Search) -> None:
    """Let each node with a leap left wait to be expanded whole, under the best score of those leaps."""
    for node in range(1, search.stored + 1):
        search.opened[node].score = UNSCORED
    while search.queue.groups:
        score = queue.best_score(search)
        opened = search.opened[search.queued_leaps[queue.pop(search, search.queued_leaps)].parent]
        opened.score = min(opened.score, score)
    for node in range(1, search.stored + 1):
        if search.opened[node].score != UNSCORED:
            queue.push(search, search.links, node, search.opened[node].score)
