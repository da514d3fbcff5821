"""The steps that wait to be taken, best score first and newest first among equals.

A step is queued on a guess at its result. The position is only built if the step's turn comes.
"""

from fcsolve.engine.decide.kernel.layout import BUCKETS, SCORE_UNIT, QueuedStep, Search
from fcsolve.engine.runtime.bits import choose, lowest
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.references import wipe


@inline
def clear(search: Search) -> None:
    queue = search.queue
    search.steps_queued += queue.size
    queue.size = queue.groups = 0
    wipe(queue.occupied)


@inline
def push(search: Search, score: int, parent: int, kind: int, card: int) -> None:
    queue = search.queue
    bucket = min(max(score // SCORE_UNIT, 0), BUCKETS - 1)
    group, bit = bucket >> 6, 1 << (bucket & 63)
    queue.size += 1
    step = search.steps[-queue.size]
    step.parent, step.kind, step.card = parent, kind, card
    step.next = choose(queue.occupied[group] & bit, queue.tops[bucket], 0)
    queue.tops[bucket] = queue.size
    queue.occupied[group] |= bit
    queue.groups |= 1 << group


@inline
def pop(search: Search) -> QueuedStep:
    queue = search.queue
    group = lowest(queue.groups)
    member = lowest(queue.occupied[group])
    bucket = group << 6 | member
    step = search.steps[-queue.tops[bucket]]
    queue.tops[bucket] = step.next
    queue.occupied[group] ^= (step.next == 0) << member
    queue.groups ^= (queue.occupied[group] == 0) << group
    return step
