"""Which kernel searches under which rules."""

from dataclasses import replace
from functools import lru_cache

from fcsolve.engine.runtime import loader
from fcsolve.game.bases import from_ace
from fcsolve.game.board import Board, trusted_board
from fcsolve.game.rules import CLASSIC, Rules, Served

_TUNED = Served("the deciding search", **CLASSIC)


@lru_cache(maxsize=256)
def searched_rules(rules: Rules) -> Rules:
    """The simplest rules that give the same answers, once the base is renamed as the ace.

    By suit, taking back gains nothing. Follow any line, but leave each card at home once it has been there. A card
    that was never home lies only on the next of its suit, which was never home either. So each of its moves can
    still be made, with at least as much room, and as many cards get home or are uncovered.
    """
    return replace(rules, base="A", take_back=rules.take_back and rules.build != "suit")


@lru_cache(maxsize=256)
def tuned_rules(rules: Rules) -> Rules | None:
    """The searched rules, made stricter where the tuned kernel needs it, if that is enough. Its wins then hold."""
    stricter = replace(rules, base="A", runs="limited", take_back=False)
    return None if _TUNED.lacks(stricter) else stricter


def expect_to_decide(rules: Rules) -> None:
    """For work that starts with another kernel and will meet lost boards, so that a first run waits only once."""
    if tuned := tuned_rules(rules):
        loader.expect("tuned", rules.build == "suit")
    if tuned != searched_rules(rules):
        loader.expect("general")
        loader.expect("fitting")


def as_searched(board: Board, rules: Rules) -> Board:
    """The board with its base renamed as the ace, under the searched or the tuned rules."""
    if board.rules == rules:
        return board
    renamed = from_ace(board)
    return trusted_board(renamed.columns, renamed.cells, renamed.foundations, rules)
