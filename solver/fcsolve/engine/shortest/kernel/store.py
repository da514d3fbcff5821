"""The positions met so far, and the queues of those that wait. Positions are compared in full."""

from fcsolve.engine.runtime.bits import scramble
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import prefetch
from fcsolve.engine.shortest.kernel.layout import LAYERS, PER_MOVE, SCORES, SUPERSEDED, Position, Search

# A slot holds a node's number under the upper half of its hash.
_NUMBER = 0xFFFF_FFFF


@inline
def hash_of(position: Position) -> int:
    moved = scramble(scramble(position.on_next) ^ position.on_previous)
    return scramble(scramble(scramble(position.dealt) ^ position.cells) ^ moved)


@inline
def _same(one: Position, other: Position) -> bool:
    unmoved = (one.dealt ^ other.dealt) | (one.cells ^ other.cells)
    return unmoved | (one.on_next ^ other.on_next) | (one.on_previous ^ other.on_previous) == 0


@outline
def index_node(search: Search, number: int) -> bool:
    """Enter a node in the hash table, unless its position was already reached as cheaply."""
    node = search.nodes[number]
    code = hash_of(node.position)
    slot = code & search.slot_mask
    while search.slots[slot]:
        entry = search.slots[slot]
        known = search.nodes[entry & _NUMBER]
        if (entry ^ code) & ~_NUMBER == 0 and _same(known.position, node.position):
            if known.spent <= node.spent:
                return False
            known.spent = SUPERSEDED
            break
        slot = (slot + 1) & search.slot_mask
    search.slots[slot] = code & ~_NUMBER | number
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
