"""The positions met so far, and the queues of those that wait. Positions are compared in full."""

from fcsolve.engine.core.hash_table import HASH_BITS, enter, node_in, probe
from fcsolve.engine.runtime.bits import scramble
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import prefetch
from fcsolve.engine.shortest.kernel.layout import LAYERS, PER_MOVE, SCORES, SUPERSEDED, Key, Search


@inline
def hash_of(key: Key) -> int:
    return scramble(scramble(key.dealt) ^ key.cells ^ scramble(scramble(key.on_first) ^ key.on_second)) & HASH_BITS


@inline
def _same(one: Key, other: Key) -> bool:
    unmoved = (one.dealt ^ other.dealt) | (one.cells ^ other.cells)
    return unmoved | (one.on_first ^ other.on_first) | (one.on_second ^ other.on_second) == 0


@outline
def index_node(search: Search, number: int) -> bool:
    """Enter a node in the hash table, unless its position was already reached as cheaply."""
    node, seen = search.nodes[number], search.seen
    hashed = hash_of(node.key)
    slot = probe(seen, hashed, hashed)
    while node_in(seen, slot):
        known = search.nodes[node_in(seen, slot)]
        if _same(known.key, node.key):
            if known.spent <= node.spent:
                return False
            known.spent = SUPERSEDED
            break
        slot = probe(seen, hashed, slot + 1)
    enter(seen, slot, hashed, number)
    return True


@inline
def enqueue(search: Search, number: int) -> None:
    node = search.nodes[number]
    queues, score = search.queues[node.spent & (LAYERS - 1)], PER_MOVE * node.bound + node.penalty
    node.next_in_queue = queues[score]
    queues[score] = number
    search.last_layer = max(search.last_layer, node.spent)
    if node.spent == search.layer:
        search.score = min(search.score, score)


@inline
def dequeue(search: Search) -> int:
    """The best node of the cheapest layer, or 0 when none is left."""
    while search.layer <= search.last_layer:
        queues = search.queues[search.layer & (LAYERS - 1)]
        while search.score < SCORES:
            number = queues[search.score]
            if number:
                if search.layer_expanded < search.width:
                    queues[search.score] = search.nodes[number].next_in_queue
                    prefetch(search.nodes, queues[search.score])
                    return number
                queues[search.score] = 0
                search.narrowed = 1
            search.score += 1
        search.layer += 1
        search.score = search.layer_expanded = 0
    return 0
