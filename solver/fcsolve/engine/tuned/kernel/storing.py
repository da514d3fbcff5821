"""The nodes of a pass that compares exact keys, and the table that finds them."""

from fcsolve.engine.core.hash_table import clear, enter, enter_new, node_in, probe
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import copy
from fcsolve.engine.tuned.kernel.journal import record
from fcsolve.engine.tuned.kernel.keys import hash_of, home_of, is_same
from fcsolve.engine.tuned.kernel.layout import FIRST_SLOTS, MOST_CHILDREN, MOST_PLACEMENTS, SMALL_TABLE, Child, Search
from fcsolve.engine.tuned.kernel.scoring import forget_visits

FIRST_COUNTERS = 8192  # of visits, which are counted once the first table is outgrown


@inline
def slot_of(search: Search, child: Child) -> int:
    """The slot that holds the child's position, or else the free one where it belongs."""
    table = search.table
    slot = probe(table, child.hash, child.hash)
    while node_in(table, slot) and not is_same(child.node, search.nodes[node_in(table, slot)]):
        slot = probe(table, child.hash, slot + 1)
    return slot


@inline
def may_store(search: Search) -> bool:
    return search.stored < search.most_stored and search.journal_end + MOST_PLACEMENTS <= len(search.journal)


@inline
def store(search: Search, child: Child, slot: int) -> int:
    node = search.indexed = record(search, child, child.node.fixed & ~child.node.first, home_of(child.node))
    copy(search.nodes[node], child.node)
    enter(search.table, slot, child.hash, node)
    return node


@inline
def is_crowded(search: Search) -> bool:
    """Whether the table should grow before another batch is stored."""
    slots = search.table.mask + 1
    is_small = slots < min(SMALL_TABLE, len(search.table.slots))
    return search.stored > (slots // 4 if is_small else slots * 3 // 4 - MOST_CHILDREN)


@outline
def new_table(search: Search, slots: int) -> None:
    clear(search.table, slots)
    search.indexed = 0
    if not search.by_suit and (FIRST_SLOTS < slots <= FIRST_COUNTERS or slots > SMALL_TABLE):
        forget_visits(search, max(slots, FIRST_COUNTERS))


@outline
def grow_table(search: Search) -> bool:
    """False if it cannot. Until `refill_table` has entered all nodes again, none may be looked up."""
    slots = search.table.mask + 1
    if slots == len(search.table.slots):
        return False
    new_table(search, min(slots * (4 if slots < SMALL_TABLE else 2), len(search.table.slots)))
    return True


@outline
def refill_table(search: Search, most: int) -> None:
    last = min(search.stored, search.indexed + most)
    for index in range(search.indexed + 1, last + 1):
        enter_new(search.table, hash_of(search.nodes[index]), index)
    search.fuel -= last - search.indexed
    search.indexed = last
