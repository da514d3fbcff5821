"""Turns the starting table into the first position, and works out what stays fixed during a job."""

from fcsolve.engine.core.cards import CLUBS, DECK, FIRST_TWINS, children
from fcsolve.engine.core.numbering import CARDS, RANK
from fcsolve.engine.runtime.bits import choose, lowest
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe
from fcsolve.engine.tuned.kernel.layout import FIRST_CELL, FIRST_COLUMN, Pass, Search

TOP_RANK = 12
EIGHTHS = 3  # the shift for the weights of a pass that describe dealt cards
HEAVIEST = 40
NO_LOAD = -128


@outline
def set_up(search: Search) -> None:
    deal, start = search.deal, search.deal.start
    wipe(start)
    deal.misfits = deal.blockers = 0
    start.home = DECK
    for column in range(search.columns):
        set_up_column(search, column)
    for pile in range(FIRST_CELL, FIRST_CELL + search.cells):
        if search.start.heights[pile]:
            card = search.start.cards[pile][1]
            start.parked |= 1 << card
            deal.shown[card] = deal.lifted[card] = 0
    start.home ^= start.parked


@inline
def set_up_column(search: Search, column: int) -> None:
    deal, pile = search.deal, FIRST_COLUMN + column
    cards, height = search.start.cards[pile], search.start.heights[pile]
    whole = 0
    for level in range(1, height + 1):
        whole |= 1 << cards[level]
    beneath = under = anchored = 0  # `anchored` is what stays so while the card at this level is exposed
    for level in range(1, height + 1):
        card = cards[level]
        bit = 1 << card
        root, built = choose(under, 0, bit), children(search.by_suit, under) & bit
        on_first = choose(search.by_suit | under & FIRST_TWINS, built, 0)
        deal.start.on_first |= root | on_first
        deal.start.on_second |= root | built ^ on_first
        deal.misfits |= bit ^ (root | built)
        deal.blockers |= choose(beneath & bit - 1, bit, 0)
        deal.lifted[card] = whole & ~anchored
        anchored = choose(root | built, anchored, beneath | bit)
        deal.shown[card] = whole & ~anchored
        deal.place[card], deal.level[card], deal.under[card] = column, level, lowest(under | 1 << CARDS)
        deal.cards[column][level] = card
        beneath |= bit
        under = bit
    deal.columns[column] = whole
    deal.start.anchored |= anchored
    deal.start.home ^= whole
    deal.start.covered |= whole ^ under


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
    return min(max(weight >> EIGHTHS, 1), HEAVIEST)


@inline
def cover_cost(plan: Pass, card: int, beneath: int) -> int:
    """What it costs to build on a card where it was dealt."""
    gap = card // RANK - lowest(beneath) // RANK
    return choose(gap > 0, plan.covers + plan.covers_low * gap >> EIGHTHS, 0)


@outline
def weigh_deal(search: Search, plan: Pass) -> None:
    deal = search.deal
    for column in range(search.columns):
        beneath, load = 0, NO_LOAD
        for level in range(1, search.start.heights[FIRST_COLUMN + column] + 1):
            card = search.start.cards[FIRST_COLUMN + column][level]
            weight = choose(deal.misfits >> card & 1, dealt_weight(plan, card, beneath, level), 0)
            load = min(load + weight, 127)
            deal.weight[card], deal.cover[card] = weight, cover_cost(plan, card, beneath)
            deal.load_to_card[card] = deal.load_to_level[column][level] = load
            beneath |= 1 << card
