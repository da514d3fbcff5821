"""A looser game, for wide tables whose empty columns are no parking places. Losing it proves the real one lost.

There a few thousand ways to dig into the columns come with millions of ways to stack the cards that were dug out.
So all loose cards but the roots go into one pool, which is kept as the parked cards, and may be restacked at will.
What is left of the rules is that the pool must fit on the table whenever a card leaves its column or goes home.

A pass may loosen the game further, and make the lowest ranks light: they need no place at all. Moving a light card can
do no harm, so it leaves its column as soon as it is exposed, and only the heavy cards are left to choose among.
"""

from fcsolve.engine.core.cards import FIRST_TWINS, KINGS, SECOND_TWINS, parents, safe_by_horne, wanted
from fcsolve.engine.core.numbering import RANK
from fcsolve.engine.runtime.bits import choose, count, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe
from fcsolve.engine.tuned.kernel.keys import child_pairs
from fcsolve.engine.tuned.kernel.layout import KINGS_ONLY, PLAY_HOME, STAND_ALONE, Child, Pass, Search
from fcsolve.engine.tuned.kernel.leaps import staying
from fcsolve.engine.tuned.kernel.position import Position, empty_columns, lift, park, play_home, uncovered
from fcsolve.engine.tuned.kernel.scoring import WORST


@inline
def tallied(cards: int) -> int:
    """Forgets which twin is which: the first is in the set if one is, and the second if both are."""
    return (cards | cards >> 1) & FIRST_TWINS | cards & cards << 1 & SECOND_TWINS


@outline
def cells_needed(search: Search, position: Position, pool: int, standing: int, carriers: int) -> int:
    """For the heavy cards of the pool that cannot be stacked on the `standing` cards or in empty columns.

    Only `carriers` take a card. Stacking as many as possible at each rank leaves the most places at the next.
    All kings are let into one empty column, which only makes the game looser.
    """
    has_column = (search.empty_rule == KINGS_ONLY) & (empty_columns(search, position) > 0)
    kings = choose(has_column, tallied(pool & KINGS), 0)
    stacked, before, bases = kings, -1, tallied(standing)
    while stacked != before:
        built = stacked & tallied(carriers)
        places = bases | built | (bases & built) << 1 & SECOND_TWINS
        before = stacked
        stacked = kings | tallied(pool) & (
            child_pairs(places & FIRST_TWINS) | child_pairs(places >> 1 & FIRST_TWINS) << 1
        )
    return count(pool & ~search.light) - count(stacked & ~search.light)


@inline
def list_pooled_leaps(search: Search, plan: Pass, position: Position) -> None:
    """A card goes home if the others fit without it, and into the pool if they fit with nothing on it."""
    wipe(search.legal)
    pool = position.parked
    standing = uncovered(position) & ~pool
    to_home, to_pool = uncovered(position) & wanted(position.home), standing & ~staying(search, position)
    while to_home | to_pool:
        kind, cards = choose(to_home, PLAY_HOME, STAND_ALONE), choose(to_home, to_home, to_pool)
        card = cards & -cards
        if to_home:
            cells, to_home = cells_needed(search, position, pool & ~card, standing & ~card, pool & ~card), cards ^ card
        else:
            cells, to_pool = cells_needed(search, position, pool | card, standing & ~card, pool), cards ^ card
        search.legal[kind] |= choose(cells <= search.cells, card, 0)
        search.scores[kind][lowest(card)] = min(max(plan.crowding * cells, 0), WORST)


@outline
def settle_pool(search: Search, position: Position, child: Child) -> Position:
    """Pool the loose cards and the exposed light ones, and play the safe cards home.

    Here a card is safe only if nothing but an ace or a light card can lie on it, however the pool is stacked.
    """
    while True:
        anchored, home, parked, on_first, on_second, covered = position
        built = (on_first ^ on_second) & ~anchored
        covered &= ~(parents(False, built & on_first) & FIRST_TWINS | parents(False, built & on_second) & SECOND_TWINS)
        position = Position(anchored, home, parked | built, on_first & ~built, on_second & ~built, covered)
        leaving = (safe_by_horne(False, home) | wanted(home) & search.light << RANK) & ~covered
        floating = search.light & uncovered(position) & ~position.parked
        if leaving:
            position = play_home(lift(search, position, lowest(leaving)), lowest(leaving), child)
        elif floating:
            position = park(lift(search, position, lowest(floating)), lowest(floating), child)
        else:
            child.placement_count = 0  # a pooled win is never turned into moves
            return position


@inline
def take_pooled_leap(search: Search, position: Position, kind: int, card: int, child: Child) -> Position:
    child.placement_count, lifted = 0, lift(search, position, card)
    return play_home(lifted, card, child) if kind == PLAY_HOME else park(lifted, card, child)
