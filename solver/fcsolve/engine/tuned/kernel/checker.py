"""Replays single moves on plain piles, by rules that it is given as tables. It has none of the search's logic."""

from fcsolve.engine.runtime.bits import choose
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import copy
from fcsolve.engine.tuned.kernel.layout import FIRST_COLUMN, FOUNDATIONS, PILES, Referee, Search

PAST_THE_KINGS = 0b1111 << 52


@inline
def pile_takes(referee: Referee, pile: int, height: int) -> int:
    on_top = choose(pile >= FIRST_COLUMN, referee.onto_card[referee.piles.cards[pile][height]], 0)
    return choose(height, on_top, referee.into_pile[pile])


@outline
def replays_to_a_win(search: Search) -> bool:
    referee = search.referee
    piles, wanted = referee.piles, 0
    copy(piles, search.start)
    for suit in range(4):
        wanted |= 1 << 4 * piles.foundations[suit] + suit
    for index in range(search.transfer_count):
        source, target = search.transfers[index].source, search.transfers[index].target
        if source >= FOUNDATIONS or target >= PILES or piles.heights[source] == 0:
            return False
        card, height = piles.cards[source][piles.heights[source]], piles.heights[target]
        if not choose(target == FOUNDATIONS, wanted, pile_takes(referee, target, height)) >> card & 1:
            return False
        piles.heights[source] -= 1
        piles.heights[target], piles.cards[target][height + 1] = height + 1, card
        wanted ^= choose(target == FOUNDATIONS, 0b1_0001 << card, 0)
    return wanted == PAST_THE_KINGS
