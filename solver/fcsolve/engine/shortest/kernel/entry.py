"""One pass of the search, a slice at a time."""

from fcsolve.engine.runtime.bits import count, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import prefetch
from fcsolve.engine.shortest.kernel.bound import estimate, fill_table, may_win_within
from fcsolve.engine.shortest.kernel.layout import (
    FINISHED,
    FULL,
    MOST_STEPS,
    PAUSED,
    PER_FULL_CELL,
    PER_FULL_COLUMN,
    START,
    TO_HOME,
    Key,
    Search,
)
from fcsolve.engine.shortest.kernel.spread import in_play, lay_out_start, unpack
from fcsolve.engine.shortest.kernel.steps import list_steps, take_step
from fcsolve.engine.shortest.kernel.store import dequeue, enqueue, hash_of, index_node

_INDEXED_PER_SLICE = 500_000


@outline
def run(search: Search) -> int:
    if not search.node_room:
        return FULL
    if not search.is_prepared:
        lay_out_start(search)
        unpack(search, search.nodes[START].key)
        fill_table(search)
        search.is_prepared = 1
    # After the caller has put in an empty hash table, the nodes are entered again.
    for _ in range(min(search.node_count - search.indexed, _INDEXED_PER_SLICE)):
        index_node(search, search.indexed)
        search.indexed += 1
    while search.visited < search.pause_at and search.indexed == search.node_count:
        if search.node_count + MOST_STEPS > search.node_room:
            return FULL
        number = dequeue(search)
        if number == 0 or search.ceiling < search.floor:
            return FINISHED
        _visit(search, number)
    return PAUSED


@inline
def _visit(search: Search, number: int) -> None:
    """A node waits under a cheap estimate of its bound. Expand it if that holds; else let it wait again."""
    node = search.nodes[number]
    if node.spent + node.bound > search.ceiling:
        return
    if not in_play(node.key):
        search.winner = number
        search.ceiling = node.spent - 1
        return
    search.visited += 1
    unpack(search, node.key)
    if search.uses_bound and not may_win_within(search, node.key.dealt, node.bound):
        node.bound += 1
        enqueue(search, number)
        return
    search.expanded += 1
    search.layer_expanded += 1
    list_steps(search, node.key)
    _store_children(search, _make_children(search, number))


@outline
def _make_children(search: Search, number: int) -> int:
    """Take each step, keep the children that may stay under the ceiling, and return how many they are."""
    node = search.nodes[number]
    kept = 0
    for index in range(search.step_count):
        step, child = search.steps[index], search.children[kept]
        child.spent = node.spent + count(step.parked) + (step.target != TO_HOME)
        child.bound = estimate(search, node, step) if search.uses_bound else 0
        if child.spent + child.bound > search.ceiling:
            continue
        take_step(search, node.key, step, child.key)
        prefetch(search.seen.slots, hash_of(child.key) & search.seen.mask)
        child.parent, child.card, child.top, child.target = number, step.card, lowest(step.carried), step.target
        child.penalty = _penalty(search, child.key)
        kept += 1
    return kept


@inline
def _penalty(search: Search, key: Key) -> int:
    """What a narrow pass holds against a position besides its bound: lack of room, and cards not yet home."""
    columns = count(key.on_first & key.on_second)
    for column in range(search.columns):
        columns += key.dealt & search.start[column].cards != 0
    return PER_FULL_CELL * count(key.cells) + PER_FULL_COLUMN * columns + count(in_play(key))


@inline
def _store_children(search: Search, children: int) -> None:
    for index in range(children):
        search.nodes[search.node_count] = search.children[index]
        if index_node(search, search.node_count):
            enqueue(search, search.node_count)
            search.node_count += 1
    search.indexed = search.node_count
