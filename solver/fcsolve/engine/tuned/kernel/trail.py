"""Lets the win of an easier game steer the passes after it. A real win often goes much the same way."""

from fcsolve.engine.core.cards import DECK, FIRST_TWINS
from fcsolve.engine.core.numbering import CARDS
from fcsolve.engine.runtime.bits import count, scramble
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.tuned.kernel.keys import out_of_order, packed_position, swap_twins
from fcsolve.engine.tuned.kernel.layout import POOLED, Pass, Search
from fcsolve.engine.tuned.kernel.position import Position, loose_pairs

DUG_ALIKE, STACKED_ALIKE = 1, 2  # marks


@inline
def digging_hash(position: Position) -> int:
    return scramble(scramble(position.anchored) ^ position.home)


@inline
def stacking_hash(position: Position) -> int:
    """Of all but which twin is which."""
    blurred = swap_twins(position, out_of_order(position, loose_pairs(position) & FIRST_TWINS))
    return scramble(digging_hash(position) ^ scramble(blurred.on_first) ^ scramble(~blurred.on_second))


@inline
def progress(position: Position) -> int:
    return CARDS - count(position.anchored) + count(position.home)


@outline
def mark_trail(search: Search) -> None:
    """Walk back from the win that was just found."""
    trail, index, search.has_trail = search.trail, search.furthest, True
    mask, unmarked = len(trail.marks) - 1, len(trail.moved) - 1
    moved = home = DECK
    while unmarked >= 0:
        position = packed_position(search, search.nodes[index])
        while unmarked > (progress(position) if index else -1):
            trail.moved[unmarked], trail.home[unmarked] = moved, home
            unmarked -= 1
        if index:
            moved, home, index = ~position.anchored, position.home, search.links[index].parent
            if search.passes[search.stage].kind != POOLED:
                trail.marks[digging_hash(position) & mask] |= DUG_ALIKE
                trail.marks[stacking_hash(position) & mask] |= STACKED_ALIKE


@outline
def trail_score(search: Search, plan: Pass, position: Position) -> int:
    """A card strays if it has moved, or gone home, but had not when the last win had made as much progress."""
    trail, so_far = search.trail, progress(position)
    strays = count(DECK & ~position.anchored & ~trail.moved[so_far]) + count(position.home & ~trail.home[so_far])
    score, mask = plan.stray * strays, len(trail.marks) - 1
    if trail.marks[digging_hash(position) & mask] & DUG_ALIKE:
        score += plan.on_trail + (plan.on_line if trail.marks[stacking_hash(position) & mask] & STACKED_ALIKE else 0)
    return score
