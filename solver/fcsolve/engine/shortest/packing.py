"""Between boards and moves on one side, and the kernel's card sets and steps on the other."""

from collections.abc import Iterable
from math import prod

from fcsolve.engine.shortest.kernel import layout
from fcsolve.engine.shortest.kernel.layout import Node, Position, Search
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK, Card, rank_of, suit_of
from fcsolve.game.checker import Table
from fcsolve.game.moves import HOME, Move
from fcsolve.game.rules import Rules

BIT_OF = {card: layout.LANES.index(suit_of(card)) * layout.LANE + rank_of(card) - 1 for card in DECK}
CARD_AT = {bit: card for card, bit in BIT_OF.items()}


def start_of(board: Board) -> Position:
    return Position(set_of(card for column in board.columns for card in column), set_of(filter(None, board.cells)))


def set_of(cards: Iterable[Card]) -> int:
    return sum(1 << BIT_OF[card] for card in cards)


def describe_rules(search: Search, rules: Rules) -> None:
    search.turn = 0 if rules.by_suit else layout.LANE
    search.cells, search.columns = rules.cells, rules.columns
    search.starters = set_of(filter(rules.starts_column, DECK))


def describe_start(search: Search, board: Board, largest_table: int) -> None:
    """Where the table of bounds would be too large, it leaves the top cards of the tallest columns to the digs."""
    tabled = [_unstuck(column, board.rules, bool(search.counts_runs)) for column in board.columns]
    while prod(len(cards) + 1 for cards in tabled) > max(largest_table, 1):
        max(tabled, key=len).pop()
    search.table_size = 1
    for index, column in enumerate(board.columns):
        start = search.start[index]
        start.cards, start.tabled, start.stride = set_of(column), set_of(tabled[index]), search.table_size
        for level, card in enumerate(column):
            start.order[level] = BIT_OF[card]
            start.prefixes[level + 1] = set_of(tabled[index][: level + 1])
            search.dealt_above[BIT_OF[card]] = set_of(column[level + 1 :])
        search.tabled |= start.tabled
        search.table_size *= len(tabled[index]) + 1


def _unstuck(column: tuple[Card, ...], rules: Rules, counts_runs: bool) -> list[Card]:
    """The cards of the blocks that lie above no lower card of their own suits."""
    blocks: list[list[Card]] = []
    stuck = set()
    for level, card in enumerate(column):
        if not (counts_runs and level and rules.builds_on(card, column[level - 1])):
            blocks.append([])
        blocks[-1].append(card)
        if any(suit_of(lower) == suit_of(card) and rank_of(lower) < rank_of(card) for lower in column[:level]):
            stuck.add(card)
    return [card for block in blocks if stuck.isdisjoint(block) for card in block]


class Playback:
    """Turns the kernel's steps into moves on the user's own layout."""

    def __init__(self, board: Board) -> None:
        self._table = Table(board)
        self._moves: list[Move] = []

    def play(self, path: Iterable[Node]) -> list[Move]:
        for node in path:
            if node.parent:
                self._step(node)
            self._catch_up(node.position)
        return self._moves

    def _step(self, node: Node) -> None:
        if node.target in CARD_AT:
            target = self._uncover(CARD_AT[node.target])
        source = self._uncover(CARD_AT[node.top])
        if node.target == layout.TO_HOME:
            target = HOME
        elif node.target == layout.TO_COLUMN:
            target = self._table.empty_columns()[0]
        elif node.target == layout.TO_CELL:
            target = self._table.free_cells()[0]
        pile = self._table.piles[source]
        self._move(source, target, pile[pile.index(CARD_AT[node.card]) :])

    def _uncover(self, card: Card) -> str:
        """Park whatever lies on a card, and say where it is."""
        place, pile = next((place, pile) for place, pile in self._table.piles.items() if card in pile)
        while pile[-1] != card:
            self._move(place, self._table.free_cells()[0], pile[-1:])
        return place

    def _catch_up(self, position: Position) -> None:
        """Play the safe cards that the kernel played."""
        playing = position.dealt | position.cells | position.on_next | position.on_previous
        while ready := [place for place, pile in self._table.piles.items() if pile and self._is_due(pile[-1], playing)]:
            for place in ready:
                self._move(place, HOME, self._table.piles[place][-1:])

    def _is_due(self, card: Card, playing: int) -> bool:
        return not playing >> BIT_OF[card] & 1 and rank_of(card) == self._table.foundations[suit_of(card)] + 1

    def _move(self, source: str, target: str, cards: list[Card]) -> None:
        self._moves.append(Move(source, target, tuple(cards)))
        self._table.play(self._moves[-1])
