"""How far one can get on a board that cannot be won, and which cards stay buried."""

from typing import TYPE_CHECKING

from fcsolve.engine.deciding.kernels import as_searched, searched_rules, tuned_rules
from fcsolve.engine.outcomes import Reach
from fcsolve.engine.tuned.reach import tuned_reach
from fcsolve.game.bases import real_card, real_moves
from fcsolve.game.board import Board
from fcsolve.game.cards import Card
from fcsolve.game.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from fcsolve.engine.general.boards import Decider


def reach(board: Board, limits: Limits = DEFAULT_LIMITS) -> Reach:
    searched = as_searched(board, searched_rules(board.rules))
    if searched.rules == tuned_rules(board.rules):
        found = tuned_reach(searched, limits)
    else:
        decider = _decider(searched, limits)
        found = decider.furthest(searched)
        if found.complete:
            found = found._replace(buried=decider.buried(searched))
    return found._replace(moves=real_moves(found.moves, board.rules), buried=_real(found.buried, board))


def buried_cards(board: Board, limits: Limits = DEFAULT_LIMITS) -> frozenset[Card] | None:
    """The `buried` of `reach`, with no search for the rest."""
    searched = as_searched(board, searched_rules(board.rules))
    is_tuned = searched.rules == tuned_rules(board.rules)
    return _real(
        tuned_reach(searched, limits).buried if is_tuned else _decider(searched, limits).buried(searched), board
    )


def _decider(searched: Board, limits: Limits) -> "Decider":
    from fcsolve.engine.general.boards import Decider

    return Decider(searched.rules, limits)


def _real(cards: frozenset[Card] | None, board: Board) -> frozenset[Card] | None:
    return cards and frozenset(real_card(card, board.rules) for card in cards)
