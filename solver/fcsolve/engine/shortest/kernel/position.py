"""Card sets, and the unpacking of a position into columns."""

from fcsolve.engine.runtime.bits import count, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.shortest.kernel.layout import ACES, CARD_SLOTS, DECK, LANE, Position, Search

_LAST_BIT = CARD_SLOTS - 1
_PAST_KINGS = ACES << 13


@inline
def to_next_lane(cards: int, turn: int) -> int:
    """The same ranks one lane up, from the last lane round to the first. With no `turn`, the same cards."""
    return (cards << turn | cards >> (-turn & _LAST_BIT)) & DECK


@inline
def to_previous_lane(cards: int, turn: int) -> int:
    return (cards >> turn | cards << (-turn & _LAST_BIT)) & DECK


@inline
def parents(cards: int, turn: int) -> int:
    """The cards that any of these may lie on."""
    return (to_next_lane(cards, turn) | to_previous_lane(cards, turn)) << 1 & DECK


@inline
def lowest_of_each_suit(cards: int) -> int:
    return cards & ~((cards | _PAST_KINGS) - ACES)


@inline
def lower_in_suit(card: int) -> int:
    return (1 << card) - (1 << (card & -LANE))


@inline
def in_play(position: Position) -> int:
    return position.dealt | position.cells | position.on_next | position.on_previous


@inline
def safe_cards(playing: int, turn: int) -> int:
    """The cards that the foundations take and that no card still needs to lie on (Horne's rule).

    Playing one at once loses nothing: strike it from the rest of any win, and every move stays legal.
    An ace never needs a two, since it can go home instead.
    """
    return lowest_of_each_suit(playing) & ~parents(playing & ~ACES, turn)


@outline
def unpack(search: Search, position: Position) -> None:
    """Fill `search.spread`."""
    spread = search.spread
    starters = position.on_next & position.on_previous
    spread.in_columns = in_play(position) & ~position.cells
    spread.bottoms = spread.block_bases = spread.stuck = spread.empty_columns = 0
    for column in range(search.columns):
        start = search.start[column]
        height = count(position.dealt & start.cards)
        for level in range(height):
            spread.pile[level] = start.order[level]
        if height == 0 and starters:
            spread.pile[0] = lowest(starters)
            starters &= starters - 1
            height = 1
        if height == 0:
            spread.empty_columns += 1
        else:
            _describe_column(search, column, _stack_moved_cards(search, position, height))


@inline
def _stack_moved_cards(search: Search, position: Position, height: int) -> int:
    """Add to the pile the cards that were moved onto it, and return its full height."""
    pile = search.spread.pile
    while True:
        one_lower = 1 << pile[height - 1] >> 1 & DECK
        from_previous = to_previous_lane(one_lower, search.turn) & position.on_next & ~position.on_previous
        from_next = to_next_lane(one_lower, search.turn) & position.on_previous & ~position.on_next
        if not from_previous | from_next:
            return height
        pile[height] = lowest(from_previous | from_next)
        height += 1


@inline
def _describe_column(search: Search, column: int, height: int) -> None:
    spread = search.spread
    pile = spread.pile
    cards = 0
    for level in range(height - 1, -1, -1):
        spread.above[pile[level]] = cards
        cards |= 1 << pile[level]
    spread.columns[column] = cards
    spread.bottoms |= 1 << pile[0]
    block = 0
    for level in range(height):
        card = pile[level]
        if search.counts_runs and level and parents(1 << card, search.turn) >> pile[level - 1] & 1:
            spread.rider[pile[level - 1]] = 1 << card
        else:
            spread.block_bases |= 1 << card
            block = 0
        block |= 1 << card
        spread.block[card] = block
        spread.rider[card] = 0
        spread.under[card] = pile[level - 1] if level else card
        spread.column_of[card] = column
        spread.stuck |= block if cards & ~spread.above[card] & lower_in_suit(card) | spread.stuck & block else 0
