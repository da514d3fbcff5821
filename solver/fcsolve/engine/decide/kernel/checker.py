"""Replays single moves on plain piles. It takes the layout of a table from the search, and none of its logic."""

from fcsolve.engine.decide.kernel.layout import ANY, FIRST_COLUMN, FOUNDATIONS, KINGS_ONLY, PILES, Search, Table
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import copy

KING = 12


@inline
def may_lie_on(search: Search, card: int, under: int) -> bool:
    one_lower = card // 4 + 1 == under // 4
    suit, under_suit = card % 4, under % 4
    return one_lower & (suit == under_suit if search.by_suit else suit // 2 != under_suit // 2)


@inline
def accepts(search: Search, table: Table, pile: int, card: int) -> bool:
    """Every case is worked out and joined with & and |, since branches here would often be mispredicted."""
    is_empty = table.heights[pile] == 0
    is_cell = pile < search.cells
    is_column = (pile >= FIRST_COLUMN) & (pile < FIRST_COLUMN + search.columns)
    may_start = (search.empty_rule == ANY) | (search.empty_rule == KINGS_ONLY) & (card // 4 == KING)
    may_build = may_lie_on(search, card, table.piles[pile][table.heights[pile]])
    is_next_home = table.foundations[card % 4] == card // 4
    return (
        is_cell & is_empty
        | is_column & (is_empty & may_start | (not is_empty) & may_build)
        | (pile == FOUNDATIONS) & is_next_home
    )


@outline
def replays_to_a_win(search: Search) -> bool:
    table = search.replayed
    copy(table, search.start)
    for index in range(search.transfer_count):
        source, target = search.transfers[index].source, search.transfers[index].target
        if source >= FOUNDATIONS or target >= PILES or table.heights[source] == 0:
            return False
        card = table.piles[source][table.heights[source]]
        if not accepts(search, table, target, card):
            return False
        table.heights[source] -= 1
        table.heights[target] += 1
        table.piles[target][table.heights[target]] = card
        table.foundations[card % 4] += target == FOUNDATIONS
    return table.foundations[0] + table.foundations[1] + table.foundations[2] + table.foundations[3] == 52
