"""The leaps that a position allows, and taking one. A leap is the search's move, and may stand for many real ones.

Parking is never a leap: it can always wait for the first move that needs it. A leap parks just the cards in its
way, if there is room for them, and then plays a card home, builds, starts a column or clears one.
"""

from fcsolve.engine.core.cards import DECK, KINGS, at_parent, child_set, parent, twins, wanted
from fcsolve.engine.runtime.bits import choose, lowest
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import Lanes, maximum, where
from fcsolve.engine.tuned.kernel.keys import swap_twins
from fcsolve.engine.tuned.kernel.layout import (
    ANY,
    BUILD,
    CHEAT,
    KINDS,
    KINGS_ONLY,
    NOTHING,
    PLAY_HOME,
    STAND_ALONE,
    START,
    Child,
    Opened,
    Search,
)
from fcsolve.engine.tuned.kernel.position import (
    TO_HOME_AS_TWIN,
    Position,
    empty_columns,
    lay,
    lift,
    note,
    park,
    play_home,
    position_of,
    room,
    roots,
    save,
    start_column,
    uncover,
)
from fcsolve.engine.tuned.kernel.spread import Spread, cards_above


@inline
def list_leaps(search: Search, position: Position, spread: Spread, swappable: int, opened: Opened) -> None:
    """Fill `search.legal` with the cards that each kind of leap can move."""
    places = room(search, position)
    save(opened.sets, position)
    opened.has_room = places > 0
    within_reach = DECK & (spread.above <= places)
    search.legal[PLAY_HOME] = wanted(position.home) & within_reach
    # A card may go home in its twin's place, as it could in the position with the two swapped.
    search.legal[CHEAT] = twins(wanted(position.home)) & swappable & within_reach
    search.legal[STAND_ALONE] = clearings(search, position, spread) | king_starts(search, position) & within_reach
    for which in range(1 if search.by_suit else 2):
        search.legal[BUILD + which] = builds(search, position, spread, which, places)
        search.legal[START + which] = (
            starts(search, position, spread, which, places) if can_start(search, position) else 0
        )
    search.uncovered |= within_reach | position.home
    search.cheated |= search.legal[CHEAT] | twins(search.legal[CHEAT])


@inline
def clearings(search: Search, position: Position, spread: Spread) -> int:
    """The roots of the columns that can be parked whole. A column that takes nothing is not worth clearing.

    This cannot be put off while another column is empty: later there may be no room for it.
    """
    return choose(search.empty_rule == NOTHING, 0, roots(position) & (spread.above < room(search, position)))


@inline
def staying(search: Search, position: Position) -> int:
    """The roots of columns that take nothing. Where it stands, a root can do all that it could do elsewhere."""
    return choose(search.empty_rule == NOTHING, roots(position), 0)


@inline
def king_starts(search: Search, position: Position) -> int:
    """Where only kings start columns, a column is no parking place, so going there is a leap of its own."""
    return choose(
        (search.empty_rule == KINGS_ONLY) & (empty_columns(search, position) > 0), KINGS & ~roots(position), 0
    )


@inline
def shares_column(search: Search, spread: Spread, which: int) -> int:
    """The cards that are in one column with their parent."""
    return spread.place == at_parent(search.by_suit, spread.place, which)


@inline
def in_the_way(spread: Spread, for_parent: Lanes, together: int) -> Lanes:
    """How many cards must be parked for a card and its parent. In one column, the deeper count holds the other."""
    return where(together, maximum(spread.above, for_parent), spread.above + for_parent)


@inline
def builds(search: Search, position: Position, spread: Spread, which: int, places: int) -> int:
    """The cards that can be laid on their parent where it is. In one column, something must lie between the two."""
    together = shares_column(search, spread, which)
    on_parent = at_parent(search.by_suit, spread.above, which)
    apart = ~together | (on_parent > spread.above + 1)
    parent_is_parked = child_set(search.by_suit, position.parked, which)
    return (
        ~parent_is_parked & ~staying(search, position) & (apart & (in_the_way(spread, on_parent, together) <= places))
    )


@inline
def can_start(search: Search, position: Position) -> bool:
    return search.empty_rule == ANY and empty_columns(search, position) > 0


@inline
def starts(search: Search, position: Position, spread: Spread, which: int, places: int) -> int:
    """The cards that can be laid on their parent once it has gone to an empty column, which is parking it too.

    A parent that is a root need not move: that leap is a build.
    """
    for_parent = at_parent(search.by_suit, spread.above + where(position.parked, 0, 1), which)
    to_park = in_the_way(spread, for_parent, shares_column(search, spread, which))
    return ~child_set(search.by_suit, roots(position), which) & (to_park <= places)


@inline
def take_leap(search: Search, opened: Opened, kind: int, card: int, child: Child) -> Position:
    base = choose(kind < BUILD, card, parent(search.by_suit, card, kind - BUILD & 1))
    position = position_of(opened.sets)
    if opened.has_room:
        position = uncover(search, position, base, cards_above(opened, base))
        position = uncover(search, position, card, cards_above(opened, card))
    child.placement_count = 0
    if kind >= BUILD:
        if kind >= START:
            position = start_column(lift(search, position, base), base, child)
        return lay(search, lift(search, position, card), card, base, child)
    if not search.by_suit and kind == CHEAT:
        note(child, card, TO_HOME_AS_TWIN)
        position = swap_twins(position, 1 << (card & ~1))
        card ^= 1
    lifted = lift(search, position, card)
    if kind != STAND_ALONE:
        return play_home(lifted, card, child)
    return park(lifted, card, child) if roots(position) >> card & 1 else start_column(lifted, card, child)


@inline
def kinds_listed(search: Search) -> int:
    kinds = 0
    for kind in range(KINDS):
        kinds |= (search.legal[kind] != 0) << kind
    return kinds


@inline
def next_leap(search: Search, kinds: int) -> tuple[int, int, int]:
    """Take a leap off the list: its kind, its card, and the kinds that are left.

    This lets one loop go over all kinds, and the end of every loop costs a mispredicted branch.
    """
    kind = lowest(kinds)
    cards = search.legal[kind]
    search.legal[kind] = cards & cards - 1
    return kind, lowest(cards), kinds & kinds - (cards & cards - 1 == 0)
