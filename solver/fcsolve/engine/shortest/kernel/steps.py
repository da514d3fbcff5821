"""The steps from a position: park exactly the cards in the way, then make one move.

A move to a cell can wait until a later move needs the place that it uncovers. Waiting leaves more cells
free and adds no move, so some shortest win is made of these steps alone.
"""

from fcsolve.engine.runtime.bits import count, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.shortest.kernel.layout import (
    DECK,
    TO_CELL,
    TO_COLUMN,
    TO_HOME,
    Position,
    Search,
    Step,
)
from fcsolve.engine.shortest.kernel.position import (
    in_play,
    lowest_of_each_suit,
    parents,
    safe_cards,
    to_next_lane,
    to_previous_lane,
)


@outline
def list_steps(search: Search, position: Position) -> None:
    """Fill `search.steps` for the unpacked position."""
    spread = search.spread
    free = search.cells - count(position.cells)
    wanted = lowest_of_each_suit(in_play(position))
    safe = safe_cards(in_play(position), search.turn)
    reachable = _reachable(search, free, safe)
    search.step_count = 0
    tops = reachable | position.cells
    while tops:
        top = lowest(tops)
        tops &= tops - 1
        parked = spread.above[top] if reachable >> top & 1 else 0
        if wanted >> top & 1:
            _add(search, parked, 1 << top, top, top, TO_HOME)
        if safe >> top & 1:
            continue
        if spread.bottoms >> top & 1 and count(parked) < free and _wants_empty_column(search):
            _add(search, parked, 1 << top, top, top, TO_CELL)
        card, carried = top, 1 << top
        while True:
            _list_placings(search, free, reachable, parked, carried, card, top)
            if not (spread.in_columns & ~spread.block_bases) >> card & 1:
                break
            card = spread.under[card]
            carried |= 1 << card


@inline
def _reachable(search: Search, free: int, safe: int) -> int:
    """The cards that parking can uncover. A safe card is never parked, as it can go home for nothing."""
    reachable = 0
    cards = search.spread.in_columns
    while cards:
        above = search.spread.above[lowest(cards)]
        reachable |= cards & -cards if (count(above) <= free) & (above & safe == 0) else 0
        cards &= cards - 1
    return reachable


@inline
def _wants_empty_column(search: Search) -> bool:
    """Whether to clear a column into the cells.

    While another column is empty, that one can serve instead and the clearing can wait. But where runs
    count as one move and any card starts a column, a second empty column lets longer runs move.
    """
    lengthens_runs = search.counts_runs != 0 and search.starters == DECK
    return lengthens_runs or (search.starters != 0 and search.spread.empty_columns == 0)


@inline
def _list_placings(search: Search, free: int, reachable: int, parked: int, carried: int, card: int, top: int) -> None:
    """Add the steps that put the run `carried`, from `card` up to `top`, on a card or into an empty column."""
    spread = search.spread
    doublings = spread.empty_columns if search.starters == DECK else 0
    starts_column = spread.empty_columns and (search.starters & ~spread.bottoms) >> card & 1
    if starts_column and count(carried) <= (free - count(parked) + 1) << max(doublings - 1, 0):
        _add(search, parked, carried, card, top, TO_COLUMN)
    targets = parents(1 << card, search.turn) & reachable & ~parked
    while targets:
        target = lowest(targets)
        targets &= targets - 1
        in_the_way = parked | spread.above[target]
        # A single card may leave for a cell and come back lower down in its own column.
        if in_the_way & carried and (card != top or spread.under[card] == target):
            continue
        if count(in_the_way) <= free and count(carried) <= (free - count(in_the_way) + 1) << doublings:
            _add(search, in_the_way, carried, card, top, target)


@outline
def _add(search: Search, parked: int, carried: int, card: int, top: int, target: int) -> None:
    step = search.steps[search.step_count]
    step.parked, step.carried, step.card, step.top, step.target = parked, carried, card, top, target
    search.step_count += 1


@inline
def take_step(search: Search, position: Position, step: Step, after: Position) -> None:
    """Write into `after` the position that the step leads to."""
    lifted = step.parked | step.carried
    after.dealt = position.dealt & ~lifted
    after.cells = (position.cells | step.parked) & ~step.carried
    after.on_next = position.on_next & ~lifted
    after.on_previous = position.on_previous & ~lifted
    base = 1 << step.card
    onto = 1 << step.target & DECK
    if step.target == TO_CELL:
        after.cells |= base
    elif step.target == TO_COLUMN:
        after.on_next |= base
        after.on_previous |= base
    built = step.carried if onto else step.carried & ~base
    on_next = to_previous_lane((step.carried | onto) >> 1 & DECK, search.turn)
    after.on_next |= built & on_next
    after.on_previous |= built & ~on_next


@outline
def play_safe_cards(search: Search, position: Position) -> None:
    while True:
        built_on = to_next_lane(position.on_next & ~position.on_previous, search.turn)
        built_on |= to_previous_lane(position.on_previous & ~position.on_next, search.turn)
        ready = candidates = safe_cards(in_play(position), search.turn) & ~(built_on << 1)
        while candidates:
            card = lowest(candidates)
            candidates &= candidates - 1
            ready ^= (position.dealt & 1 << card) if position.dealt & search.dealt_above[card] else 0
        if not ready:
            return
        position.dealt &= ~ready
        position.cells &= ~ready
        position.on_next &= ~ready
        position.on_previous &= ~ready
