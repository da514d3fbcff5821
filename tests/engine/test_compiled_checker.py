"""The checker inside the kernel, which is all that stands behind a survey's wins."""

from collections import Counter
from random import Random

import pytest

from fcsolve import Board, Limits, Move, Rules, verify
from fcsolve.engine.deciding.boards import decide
from fcsolve.engine.tuned.kernel import layout
from fcsolve.engine.tuned.searcher import Searcher
from fcsolve.engine.tuned.translation import PILE_NAMES, board_bytes
from fcsolve.game.table import Table
from tests.engine.close_calls import FAMILIES
from tests.support.positions import small_position

PILES = {name: pile for pile, name in PILE_NAMES.items()} | {"nowhere": layout.PILES}
LIMITS = Limits(max_memory=2**22)


def compiled_checker_accepts(board, line, searcher=None):
    searcher = searcher or Searcher(board.rules, LIMITS)
    state = searcher.state
    state.cards = bytearray(board_bytes(board))
    for index, (source, target) in enumerate(line):
        state.transfers[index].source, state.transfers[index].target = PILES[source], PILES[target]
    state.transfer_count = len(line)
    (ending,), _ = searcher.run(layout.REPLAY, 1)
    assert ending in (layout.WON, layout.REJECTED)
    return ending == layout.WON


def plain_checker_accepts(board, line):
    """The line names no cards, so they are found by moving them with no regard for the rules."""
    piles, moves = Table(board).piles, []
    for source, target in line:
        card = piles[source].pop() if piles.get(source) else "AS"
        piles.setdefault(target, []).append(card)
        moves.append(Move(source, target, (card,)))
    return verify(board, moves).won


def ending(rules):
    columns = ["KS QH", "KC", "KH QS JS", "KD", ""]
    return Board(columns, ["QC"], {"C": 11, "D": 12, "H": 11, "S": 10}, Rules(**rules, cells=2, columns=5))


def parsed(text):
    return [tuple(move.split("-")) for move in text.split()]


WIN = "3-home 3-home a-home 1-home 1-home 2-home 3-home 4-home"
FREECELL, BAKERS = {"game": "freecell"}, {"game": "bakers"}


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        (FREECELL, WIN),
        (FREECELL, f"3-b b-1 1-5 5-1 1-home {WIN.removeprefix('3-home')}"),
        (FREECELL, f"a-4 4-a {WIN}"),
        (BAKERS, f"a-2 2-a {WIN}"),
        ({"empty": "kings"}, WIN.replace("4-home", "4-5 5-home")),
    ],
)
def test_it_accepts_legal_wins(rules, line):
    assert compiled_checker_accepts(ending(rules), parsed(line))
    assert plain_checker_accepts(ending(rules), parsed(line))


# Each line would bring every card home, were it not for its one fault.
FAULTS = {
    "no moves": (FREECELL, ""),
    "unfinished": (FREECELL, WIN.removesuffix("4-home")),
    "home out of order": (FREECELL, "3-home 3-home 2-home a-home 1-home 1-home 3-home 4-home"),
    "from an empty column": (FREECELL, f"5-b b-5 {WIN}"),
    "from an empty cell": (FREECELL, f"b-5 5-b {WIN}"),
    "from the foundations": (FREECELL, f"{WIN} home-5"),
    "into a full cell": (FREECELL, f"4-a a-4 {WIN}"),
    "into a cell that the game lacks": (FREECELL, f"4-c c-4 {WIN}"),
    "into a column that the game lacks": (FREECELL, f"4-6 6-4 {WIN}"),
    "off the table": (FREECELL, f"4-nowhere nowhere-4 {WIN}"),
    "onto itself": (FREECELL, f"1-1 {WIN}"),
    "onto the same colour": (FREECELL, f"a-2 2-a {WIN}"),
    "onto its twin's suit": (FREECELL, f"1-4 4-home {WIN.replace('1-home', '', 1)}"),
    "onto a card two ranks up": (FREECELL, f"3-4 4-home {WIN.removeprefix('3-home')}"),
    "onto the same rank": (FREECELL, f"a-1 1-a {WIN}"),
    "onto a lower card": (FREECELL, f"2-1 1-2 {WIN}"),
    "by suit, onto the other colour": (BAKERS, f"a-4 4-a {WIN}"),
    "by suit, onto the same colour": (BAKERS, f"1-4 4-home {WIN.replace('1-home', '', 1)}"),
    "a queen where only kings go": ({"empty": "kings"}, f"a-5 5-a {WIN}"),
    "a king where nothing goes": ({"empty": "none"}, WIN.replace("4-home", "4-5 5-home")),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_it_rejects(fault):
    rules, line = FAULTS[fault]
    assert not compiled_checker_accepts(ending(rules), parsed(line))
    assert not plain_checker_accepts(ending(rules), parsed(line))


def changed(random, line, places):
    """With a move dropped, two swapped, or one sent by way of another place. Some such changes do no harm."""
    line, at = list(line), random.randrange(len(line) - 1)
    (source, target), place = line[at], random.choice(places)
    line[at : at + 2] = random.choice(
        [[line[at + 1]], [line[at + 1], line[at]], [(source, place), (place, target), line[at + 1]]]
    )
    return line


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_it_agrees_with_the_plain_checker_on_damaged_wins(game, empty):
    random, accepted = Random(f"{game} {empty}"), Counter()
    rules = Rules(game, cells=3, columns=5, empty=empty)
    searcher = Searcher(rules, LIMITS)
    for _ in range(40):
        board = small_position(random, rules, 14)
        win = [(move.source, move.target) for move in decide(board).moves]
        for _ in range(15 if win else 0):
            line = changed(random, win, [*"abcd123456", "home"])
            expected = plain_checker_accepts(board, line)
            assert compiled_checker_accepts(board, line, searcher) == expected, (board, line)
            accepted[expected] += 1
    assert min(accepted[True], accepted[False]) > 50
