"""Lays a position out in columns. Only the cards that have moved take any work."""

from fcsolve.engine.core.cards import DECK, parent, parents
from fcsolve.engine.runtime.bits import choose, count, highest, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import copy
from fcsolve.engine.shortest.kernel.layout import NO_COLUMN, NOTHING, Key, Search, Spread


@inline
def in_play(key: Key) -> int:
    return key.dealt | key.cells | key.on_first | key.on_second


@inline
def above(spread: Spread, card: int) -> int:
    place = spread.places[card]
    return spread.piles[place.column] & ~place.pile


@inline
def lay_out_start(search: Search) -> None:
    """Fill `search.as_dealt`."""
    spread = search.as_dealt
    for target in range(NOTHING, len(spread.places)):
        spread.places[target].under, spread.places[target].column = NOTHING, NO_COLUMN
    for column in range(search.columns):
        order = search.start[column].order
        for level in range(count(search.start[column].cards)):
            _lay(search, spread, order[level + 1], order[level], column)


@outline
def unpack(search: Search, key: Key) -> None:
    """Fill `search.spread`."""
    spread = search.spread
    copy(spread.places, search.as_dealt.places)
    spread.bases, spread.bearers = search.as_dealt.bases & key.dealt, search.as_dealt.bearers & key.dealt
    starters = key.on_first & key.on_second
    vacant = 0
    for column in range(search.columns):
        start = search.start[column]
        top = spread.tops[column] = start.order[count(key.dealt & start.cards)]
        spread.bearers &= ~(1 << top)
        vacant |= (top == NOTHING) << column
    # From the kings down, so that each card finds its parent in place.
    moved = key.on_first | key.on_second
    while moved:
        card = highest(moved)
        moved ^= 1 << card
        starts = starters >> card & 1
        under = choose(starts, NOTHING, parent(search.by_suit, card, key.on_second >> card & 1))
        _lay(search, spread, card, under, choose(starts, lowest(vacant), spread.places[under].column))
        vacant &= vacant - starts
    spread.empty_columns = count(vacant)
    _sum_up(search, key)


@outline
def _lay(search: Search, spread: Spread, card: int, under: int, column: int) -> None:
    place, below = spread.places[card], spread.places[under]
    joins = search.counts_runs & parents(search.by_suit, 1 << card) >> under
    block = choose(joins, below.block, 0) | 1 << card
    place.pile, place.block = below.pile | 1 << card, block
    place.stuck = below.stuck | choose(below.waiting >> card & 1 | below.stuck & block, block, 0)
    place.waiting = below.waiting | search.waiting_for[card]
    place.under, place.column = under, column
    spread.tops[column] = card
    spread.bases |= (1 - joins) << card
    spread.bearers |= joins << under


@inline
def _sum_up(search: Search, key: Key) -> None:
    spread = search.spread
    exposed = parked = key.cells
    while parked:
        place = spread.places[lowest(parked)]
        place.pile = place.block = parked & -parked
        place.under, place.column = NOTHING, NO_COLUMN
        parked &= parked - 1
    stuck = 0
    for column in range(search.columns):
        top = spread.tops[column]
        spread.piles[column] = spread.places[top].pile
        stuck |= spread.places[top].stuck
        exposed |= 1 << top
    spread.in_columns, spread.exposed, spread.stuck = in_play(key) & ~key.cells, exposed & DECK, stuck
