"""The nodes or leaps that wait, best score first and newest first among equals."""

from fcsolve.engine.runtime.bits import choose, lowest
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.records import Items
from fcsolve.engine.runtime.references import wipe
from fcsolve.engine.tuned.kernel.layout import BUCKETS, Link, QueuedLeap, Search

LOWEST_SCORE = -2000
SCORE_SHIFT = 1  # two scores share a bucket
NOT_WAITING = 2**32 - 1
LAST_BIT = -(2**63)


@inline
def clear(search: Search) -> None:
    search.queue.groups = 0
    wipe(search.queue.occupied)


@inline
def push(search: Search, entries: Items[Link] | Items[QueuedLeap], entry: int, score: int) -> None:
    queue = search.queue
    bucket = min(max(score - LOWEST_SCORE >> SCORE_SHIFT, 0), BUCKETS - 1)
    group, bit = bucket >> 6, 1 << (bucket & 63)
    entries[entry].next = choose(queue.occupied[group] & bit, queue.tops[bucket], 0)
    queue.tops[bucket] = entry
    queue.occupied[group] |= bit
    queue.groups |= 1 << group


@inline
def best_bucket(search: Search) -> int:
    """Any bucket, if the queue is empty."""
    group = lowest(search.queue.groups | LAST_BIT)
    return group << 6 | lowest(search.queue.occupied[group] | LAST_BIT)


@inline
def best_score(search: Search) -> int:
    return LOWEST_SCORE + (best_bucket(search) << SCORE_SHIFT)


@inline
def pop(search: Search, entries: Items[Link] | Items[QueuedLeap]) -> int:
    queue, bucket = search.queue, best_bucket(search)
    group, member = bucket >> 6, bucket & 63
    entry = queue.tops[bucket]
    link = entries[entry]
    queue.tops[bucket] = link.next
    queue.occupied[group] ^= (link.next == 0) << member
    queue.groups ^= (queue.occupied[group] == 0) << group
    link.next = NOT_WAITING
    return entry
