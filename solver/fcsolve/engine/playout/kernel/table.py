"""The rules of the game, and the moving of cards."""

from fcsolve.engine.playout.kernel.layout import BOTTOM, CARDS, CELL, HOME, KING, LOG_LENGTH, Position, Session
from fcsolve.engine.runtime.bits import count, highest, lowest
from fcsolve.engine.runtime.jit import inline, outline

DECK = (1 << CARDS) - 1
ACES, ACES_AND_TWOS = 0xF, 0xFF
BLACK = 0x3_3333_3333_3333
CLUBS_AND_DIAMONDS = 0x5_5555_5555_5555


@inline
def wanted(position: Position) -> int:
    """The cards that the foundations take next."""
    return (position.home << 4 | ACES) & ~position.home & DECK


@inline
def safe(session: Session, position: Position) -> int:
    """The wanted cards on which nothing is left to be built: Horne's rule, as in most programs."""
    if session.by_suit:
        return wanted(position)
    pairs_home = (position.home & position.home >> 1 & CLUBS_AND_DIAMONDS) * 3
    other_colour = (pairs_home & BLACK) << 2 | (pairs_home & ~BLACK) >> 2
    return wanted(position) & (other_colour << 4 | ACES_AND_TWOS)


@inline
def parents(session: Session, card: int) -> int:
    """The cards that this one may lie on."""
    return (16 << card if session.by_suit else 48 << ((card & ~1) ^ 2)) & DECK


@inline
def run_base(session: Session, position: Position, column: int) -> int:
    card = position.top[column]
    while parents(session, card) >> position.under[card] & 1:
        card = position.under[card]
    return card


@inline
def free_cells(session: Session, position: Position) -> int:
    return session.cells - count(position.parked)


@inline
def longest_run(session: Session, position: Position, to_empty_column: int) -> int:
    doublings = count(position.empty_columns) - to_empty_column if session.starters == DECK else 0
    return (free_cells(session, position) + 1) << doublings


@inline
def _account(session: Session, position: Position, card: int, sign: int) -> None:
    """Add a card's burden in its column to the totals, or take it off."""
    habits, under, rank = session.habits, position.under[card], card >> 2
    burden = 0
    if under == BOTTOM:
        burden = habits.column_in_use + habits.column_on_low_card * (KING - rank)
    elif not parents(session, card) >> under & 1:
        burden = habits.card_out_of_sequence
        position.work += sign
    if position.least_rank[under] < rank:
        burden += habits.card_over_lower * (KING - position.least_rank[under])
    position.clutter += sign * burden


@outline
def put(session: Session, position: Position, card: int, place: int) -> None:
    position.place[card] = place
    if place == HOME:
        position.home |= 1 << card
        position.work -= 1
    elif place == CELL:
        position.parked |= 1 << card
    else:
        under = position.top[place]
        position.top[place] = card
        position.under[card] = under
        position.height[card] = position.height[under] + 1
        position.least_rank[card] = min(card >> 2, position.least_rank[under])
        position.exposed = position.exposed & ~(1 << under) | 1 << card
        position.empty_columns &= ~(1 << place)
        _account(session, position, card, 1)


@inline
def _lift(session: Session, position: Position, base: int) -> int:
    """Take up a card and those on it, and return them."""
    column = position.place[base]
    if column == CELL:
        position.parked ^= 1 << base
        return 1 << base
    cards, card = 0, position.top[column]
    while not cards >> base & 1:
        _account(session, position, card, -1)
        cards |= 1 << card
        card = position.under[card]
    position.top[column] = card
    position.exposed = (position.exposed & ~cards | 1 << card) & DECK
    if card == BOTTOM:
        position.empty_columns |= 1 << column
    return cards


@outline
def move(session: Session, position: Position, base: int, place: int) -> None:
    """Move a card and those on it. Imagined moves are logged too, where the real ones will overwrite them."""
    session.moved[position.played & (LOG_LENGTH - 1)] = base
    session.moved_to[position.played & (LOG_LENGTH - 1)] = place
    position.played += 1
    cards = _lift(session, position, base)
    while cards:
        card = highest(cards)
        cards ^= 1 << card
        put(session, position, card, place)


@inline
def first_empty_column(position: Position) -> int:
    return lowest(position.empty_columns)
