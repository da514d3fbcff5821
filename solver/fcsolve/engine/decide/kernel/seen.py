"""The positions met so far, and when two are the same."""

from fcsolve.engine.core.cards import FIRST_TWINS, twins
from fcsolve.engine.core.hash_table import HASH_BITS, clear, enter, enter_new, node_in, probe
from fcsolve.engine.decide.kernel.layout import Pass, Search
from fcsolve.engine.decide.kernel.position import PARKED, Position, parked, position_of, roots, swappable
from fcsolve.engine.runtime.bits import scramble
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.lanes import Lanes, digest, gather, maximum, member, minimum, where

FIRST_SIZE = 2048
EVERY_LANE = -1


@inline
def column_names(search: Search, position: Position) -> Lanes:
    """Each card's place, under names that do not change when twins are swapped. No two columns share a name.

    A column is named after the first twin of its root. Of two with twin roots, one takes the second twin's name:
    the longer one, if the roots are swappable.
    """
    places = minimum(position.place, PARKED)
    twin_roots = roots(position) & twins(roots(position))
    if not twin_roots:
        return places & ~1
    misnamed = twin_roots & swappable(search, position) & FIRST_TWINS & (position.above > gather(position.above, 1, 0))
    second_names = twin_roots & ~FIRST_TWINS ^ misnamed * 0b11
    return places & ~1 ^ where(member(second_names, places & PARKED - 1) & ~parked(position), 1, 0)


@inline
def canonical_places(search: Search, position: Position) -> Lanes:
    """With the anchored cards, the exact key: these lie as dealt, and the loose cards of a column form a run on them.

    Swappable twins list their two places in order.
    """
    if search.by_suit:
        return position.place
    names = column_names(search, position)
    others = gather(names, 1, 0)
    ordered = where(FIRST_TWINS, minimum(names, others), maximum(names, others))
    return where(swappable(search, position), ordered, names)


@inline
def outline_hash(position: Position) -> int:
    """Of all but which of two twins each card lies on. By suit there is no such choice."""
    return scramble(
        scramble(position.anchored) ^ position.home ^ scramble(parked(position)) ^ scramble(~roots(position))
    )


@inline
def hash_of(search: Search, plan: Pass, position: Position) -> int:
    if search.by_suit or plan.rough:
        return outline_hash(position) & HASH_BITS
    return scramble(scramble(position.anchored) ^ digest(canonical_places(search, position))) & HASH_BITS


@inline
def is_same(search: Search, position: Position, other: Position) -> bool:
    places_agree = canonical_places(search, position) == canonical_places(search, other)
    return position.anchored == other.anchored and places_agree == EVERY_LANE


@inline
def add(search: Search, plan: Pass, position: Position, hashed: int, node: int) -> bool:
    """Enter a position as `node`, unless it is there already. Only a rough pass trusts the hash alone."""
    table = search.table
    slot = probe(table, hashed, hashed)
    while node_in(table, slot):
        if plan.rough or is_same(search, position, position_of(search.nodes[node_in(table, slot)])):
            return False
        slot = probe(table, hashed, slot + 1)
    enter(table, slot, hashed, node)
    return True


@inline
def reset(search: Search, size: int) -> None:
    clear(search.table, size)
    search.indexed = 0


@outline
def refill(search: Search) -> None:
    """After a reset, enter the stored nodes again, as far as the fuel goes."""
    while search.indexed < search.stored and search.fuel > 0:
        search.fuel -= 1
        search.indexed += 1
        enter_new(search.table, search.nodes[search.indexed].hash, search.indexed)
