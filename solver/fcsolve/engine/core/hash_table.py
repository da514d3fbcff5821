"""Finds stored positions by their hash, in an open-addressed table.

A slot holds a node's number in its low bits, and above them the bits of the hash that its index does not give.
A hash only suggests a node. The caller compares the positions in full, and probes on if they differ:

    slot = probe(table, hashed, hashed)
    while node_in(table, slot) and not is_same(...):
        slot = probe(table, hashed, slot + 1)
"""

from fcsolve.engine.core.layout import HashTable
from fcsolve.engine.runtime.bits import choose
from fcsolve.engine.runtime.jit import inline

HASH_BITS = 2**32 - 1


@inline
def probe(table: HashTable, hashed: int, start: int) -> int:
    """The first slot from `start` on that is free or may hold this hash, which must fit HASH_BITS."""
    slot = start & table.mask
    while table.slots[slot] and table.slots[slot] ^ hashed > table.mask:
        slot = slot + 1 & table.mask
    return slot


@inline
def node_in(table: HashTable, slot: int) -> int:
    """Nodes are numbered from 1 to the table's mask. A free slot gives 0."""
    return table.slots[slot] & table.mask


@inline
def first_guess(table: HashTable, hashed: int) -> int:
    """The node that a probe would suggest at its first slot, or 0."""
    entry = table.slots[hashed & table.mask]
    return choose(entry ^ hashed > table.mask, 0, entry & table.mask)


@inline
def enter(table: HashTable, slot: int, hashed: int, node: int) -> None:
    table.slots[slot] = hashed & ~table.mask | node


@inline
def enter_new(table: HashTable, hashed: int, node: int) -> None:
    """Enter a node whose position is known not to be there."""
    slot = hashed & table.mask
    while table.slots[slot]:
        slot = slot + 1 & table.mask
    enter(table, slot, hashed, node)


@inline
def clear(table: HashTable, size: int) -> None:
    """`size` is a power of two."""
    table.mask = size - 1
    for slot in range(size):
        table.slots[slot] = 0
