"""Turns the starting table into the first position, and works out what stays fixed during a pass."""

from fcsolve.engine.core.cards import CLUBS, DECK, children
from fcsolve.engine.core.numbering import RANK
from fcsolve.engine.decide.kernel.layout import CARDS, FIRST_CELL, FIRST_COLUMN, Node, Pass, Search
from fcsolve.engine.decide.kernel.position import AT_HOME, OUT_OF_REACH, PARKED
from fcsolve.engine.runtime.bits import choose, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.lanes import where, write

TOP_RANK = 12
WEIGHT_UNIT = 8  # the weights of a pass that describe dealt cards are in eighths
HEAVIEST = 40


@inline
def dealt_weight(plan: Pass, card: int, beneath: int, height: int) -> int:
    """How much it is worth to move a card off the cards that it was dealt on."""
    rank, lowest_rank = card // RANK, lowest(beneath) // RANK
    lower_of_suit = beneath & CLUBS << card % RANK & (1 << card) - 1
    weight = (
        plan.dealt
        + choose(rank > lowest_rank, plan.blocks + plan.rank_gap * (rank - lowest_rank), 0)
        + choose(lower_of_suit, plan.blocks_suit, 0)
        + plan.buries_low * (TOP_RANK - lowest_rank)
        + plan.own_rank * rank
        + plan.height * height
    )
    return min(max(weight // WEIGHT_UNIT, 1), HEAVIEST)


@inline
def cover_cost(plan: Pass, card: int, beneath: int) -> int:
    """What it costs to build on a card where it was dealt."""
    gap = card // RANK - lowest(beneath) // RANK
    return choose(gap > 0, (plan.covers + plan.covers_low * gap) // WEIGHT_UNIT, 0)


@inline
def set_up_column(search: Search, plan: Pass, node: Node, pile: int) -> None:
    deal, cards, height = search.deal, search.start.piles[pile], search.start.heights[pile]
    whole = 0
    for level in range(1, height + 1):
        whole |= 1 << cards[level]
    beneath = under = anchored = 0  # `anchored` is what stays so while the card at this level is exposed
    for level in range(1, height + 1):
        card = cards[level]
        bit = 1 << card
        is_base = (children(search.by_suit, under) & bit == 0) & (level > 1)
        deal.lifted[card] = whole & ~anchored
        anchored = choose(is_base, beneath | bit, anchored)
        deal.shown[card] = whole & ~anchored
        deal.blockers |= choose(beneath & bit - 1, bit, 0)
        deal.weight[card] = choose(is_base, dealt_weight(plan, card, beneath, level), 0)
        deal.cover[card] = cover_cost(plan, card, beneath)
        deal.under[card] = lowest(under | 1 << CARDS)
        beneath |= bit
        under = bit
    load = 0
    for level in range(height, 0, -1):
        card = cards[level]
        node.place[card], node.above[card], node.load[card] = cards[1], height - level, min(load, OUT_OF_REACH)
        load += deal.weight[card]
    node.anchored |= anchored
    node.home &= ~whole


@outline
def set_up(search: Search, plan: Pass, node: Node) -> None:
    write(node.place, where(0, 0, AT_HOME))
    write(node.above, where(0, 0, OUT_OF_REACH))
    write(node.load, where(0, 0, 0))
    node.anchored, node.home = 0, DECK
    node.journal_end = node.toll = search.deal.blockers = 0
    for pile in range(FIRST_COLUMN, FIRST_COLUMN + search.columns):
        set_up_column(search, plan, node, pile)
    for pile in range(FIRST_CELL, FIRST_CELL + search.cells):
        if search.start.heights[pile]:
            card = search.start.piles[pile][1]
            node.place[card], node.above[card] = PARKED + card, 0
            node.home &= ~(1 << card)
            search.deal.shown[card] = search.deal.lifted[card] = 0
