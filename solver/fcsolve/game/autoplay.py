"""The foundation moves that a player's program makes by itself."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple, TypeAlias, get_args

from fcsolve.game.board import Board
from fcsolve.game.cards import DECK, Card, rank_of, suit_of
from fcsolve.game.checker import Table
from fcsolve.game.errors import check_choice
from fcsolve.game.moves import HOME, Move

AutoHome: TypeAlias = Literal["safe", "raymond", "all", "none"]
AUTO_HOME_RULES: tuple[AutoHome, ...] = get_args(AutoHome)

_RANK_AND_SUIT = {card: (rank_of(card), suit_of(card)) for card in DECK}
# For each suit, the other one of its colour and the two of the other colour.
_OTHER_SUITS = {"C": ("S", "D", "H"), "S": ("C", "D", "H"), "D": ("H", "C", "S"), "H": ("D", "C", "S")}


class Turn(NamedTuple):
    """A move that the player makes, and the automatic foundation moves that follow it."""

    move: Move
    automatic: tuple[Move, ...] = ()


class Line(NamedTuple):
    """A game as a player counts it. `opening` holds the automatic moves before the first turn."""

    opening: tuple[Move, ...]
    turns: tuple[Turn, ...]

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move, in order."""
        return (*self.opening, *(move for turn in self.turns for move in (turn.move, *turn.automatic)))


def is_safe(table: Table, card: Card, rule: AutoHome = "safe") -> bool:
    """Whether the card fits its foundation, and the rule sends it there.

    "safe" is Horne's rule: no card could still need to lie on it. An ace never needs a two, and built by suit,
    the only card that fits on this one is already home. "raymond" also lets it go when all that could lie on it,
    and on those, could go home instead. Neither ever loses a win. "all" can.
    """
    rank, suit = _RANK_AND_SUIT[card]
    home = table.foundations
    if home[suit] != rank - 1 or rule == "none":
        return False
    if rule == "all" or rank <= 2 or table.rules.by_suit:
        return True
    twin, first, second = _OTHER_SUITS[suit]
    opposite = min(home[first], home[second])
    return opposite >= rank - 1 or (rule == "raymond" and opposite >= rank - 2 and home[twin] >= rank - 3)


def play_safe_cards(table: Table, rule: AutoHome = "safe", *, keeping: Container[Card] = ()) -> tuple[Move, ...]:
    """Send cards home by the rule until none is left, lowest first, and return those moves. Those in `keeping` stay."""
    check_choice("auto_home", rule, AUTO_HOME_RULES)
    played: list[Move] = []
    piles = table.piles.items()
    while safe := [
        (pile[-1], place)
        for place, pile in piles
        if pile and is_safe(table, pile[-1], rule) and pile[-1] not in keeping
    ]:
        card, place = min(safe, key=lambda found: rank_of(found[0]))
        played.append(Move(place, HOME, (card,)))
        table.play(played[-1])
    return tuple(played)


def play_turn(table: Table, move: Move, rule: AutoHome = "safe") -> Turn:
    table.play(move)
    return Turn(move, play_safe_cards(table, rule))


def what_remains(table: Table, move: Move) -> Move | None:
    """`move` without its cards that are already home, or None if they all are."""
    cards = tuple(card for card in move.cards if rank_of(card) > table.foundations[suit_of(card)])
    return move._replace(cards=cards) if cards else None


def fold_safe_moves(board: Board, moves: Iterable[Move], rule: AutoHome = "safe") -> Line:
    """Rewrite legal `moves` so that each card goes home as soon as the rule sends it.

    The turns can be played in a program with autoplay, and `.moves` in one without.
    Each move stays legal and none is added: the table is always the original one less some cards that are home,
    and a card that went home early is never built on, as whatever fits on it is home too.
    Only "all" breaks that promise: a move that then fails raises IllegalMoveError.
    """
    table = Table(board)
    opening = play_safe_cards(table, rule)
    turns = [play_turn(table, rest, rule) for move in moves if (rest := what_remains(table, move))]
    return Line(opening, tuple(turns))


def with_autoplay(board: Board, moves: Iterable[Move], rule: AutoHome = "safe") -> tuple[Move, ...]:
    """Every move of `fold_safe_moves`, in order."""
    return fold_safe_moves(board, moves, rule).moves
