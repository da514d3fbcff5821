"""From marks to a board, without the net."""

from itertools import permutations, product
from random import Random

import pytest

import fcsolve
from fcsolve.formats.pictures.marks import Mark
from fcsolve.formats.pictures.matching import cheapest
from fcsolve.game.games import GAMES
from scripts.pictures.dice import Dice
from scripts.pictures.screens import played
from tests.pictures.sights import PITCH, TOP, UNIT, WIDTH, card_mark, marks_of, read, without_suit

MIDDLE = fcsolve.read_board("""
Foundations: H-2 C-3 D-A S-0
Freecells: 4H - TC -
:
: QC 8H JD 7D KC 3D KS
: JH TS 3H 6C KH QS
: JS 4C AS 2D
: 8C 5C QH 9C QD 9D 8S 7H 6S 5D 4S
: 4D 9H JC TD 9S 8D 7C 6D
: 5S 5H 3S
: 2S TH KD 7S 6H
""")
SHUFFLED = fcsolve.random_deal(1)


def is_refused_or_doubted(marks, **given):
    try:
        return not read(marks, **given).is_certain
    except fcsolve.InputError:
        return True


def test_the_matching_is_the_cheapest():
    dice = Random(1)
    for _ in range(100):
        costs = [[dice.randint(-9, 9) for _ in range(4)] for _ in range(dice.randint(1, 5))]
        ways = [way for way in product(range(4), repeat=len(costs)) if all(way.count(n) < 2 for n in range(3))]
        total, chosen = cheapest(costs)
        assert tuple(chosen) in ways
        assert total == min(sum(row[n] for row, n in zip(costs, way, strict=True)) for way in ways)


@pytest.mark.parametrize("places", ["cells first", "cells last", "sides", "cells below"])
def test_cells_and_foundations_stand_anywhere(places):
    board = read(marks_of(MIDDLE, places)).board()
    assert (board.columns, board.foundations, board.rules) == (MIDDLE.columns, MIDDLE.foundations, MIDDLE.rules)
    assert board.cells == (MIDDLE.cells if "cells" in places and "below" not in places else ("4H", "TC", None, None))


def test_an_empty_column_at_the_edge_is_placed_by_the_top_row():
    marks = marks_of(MIDDLE, empty_columns=False)
    assert read(marks).board() == MIDDLE
    assert "only 7 of 8 columns show" in read({card: it for card, it in marks.items() if it.costs}, cells=4).trouble


def test_a_wide_row_may_stand_over_more_columns_than_eight():
    marks = marks_of(MIDDLE, empty_columns=False)
    apart = {key: it._replace(x=it.x + PITCH * (1 if it.x >= 4 * PITCH else -1)) for key, it in marks.items()}
    assert "only 7 of 8" in read(marks | {key: it for key, it in apart.items() if it.y < TOP}).trouble


def test_an_endgame_may_show_no_two_neighbouring_columns():
    columns = ["", "KC QD JC", "", "", "KH QS JD TC", "", "", "KS QH JS TH"]
    board = fcsolve.Board(columns, ["QC", "JH", "KD"], {"C": 9, "D": 10, "H": 9, "S": 10})
    assert read(marks_of(board, empty_columns=False)).board() == board


def test_foundations_at_the_side_do_not_shift_the_columns_of_eight_off():
    columns = ["", "TS 4S TH 9H 8H 7H 6H", "KH QH JH", "", "", "KS QS JS", "", ""]
    home = {"C": 13, "D": 13, "H": 5, "S": 3}
    board = fcsolve.Board(columns, ["5S", "6S", "7S", "8S", "9S"], home, fcsolve.Rules("eight-off"))
    marks = marks_of(board, "cells below", empty_columns=False)
    marks |= {card: card_mark(card, -2 * PITCH, TOP + n * 110) for n, card in enumerate(board.tops)}
    assert read(marks).board().columns == board.columns


@pytest.mark.parametrize(("game", "places"), [("eight-off", "cells last"), ("seahaven", "cells between")])
@pytest.mark.parametrize("moves", [0, 30])
def test_the_table_tells_the_game(game, places, moves):
    board = played(Dice(3), game, moves)
    assert read(marks_of(board, places)).board() == board


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_read_when_it_is_named(game):
    board = played(Dice(4), game, 10)
    assert read(marks_of(board), game=game, base=board.rules.base).board() == board


def test_the_game_is_asked_for_when_the_cards_show_that_it_is_not_freecell():
    board = played(Dice(2), "bakers", 60)
    assert read(marks_of(board)).trouble.endswith("use --game bakers or --game bakers-kings")
    assert "--game forecell or --game eight-off" in read(marks_of(fcsolve.deal(1, "forecell"))).trouble
    with pytest.raises(fcsolve.InputError, match="shows 10 columns, but FreeCell has 8; use --game seahaven"):
        read(marks_of(fcsolve.deal(1, "seahaven")), game="freecell")
    with pytest.raises(fcsolve.InputError, match="as in --base 7"):
        read(marks_of(fcsolve.deal(1, "penguin")), game="penguin")


def test_unusual_numbers_of_cells_and_columns():
    for rules in (fcsolve.Rules(cells=6), fcsolve.Rules(columns=6)):
        assert read(marks_of(board := fcsolve.deal(1, rules))).board() == board
    marks = marks_of(board := fcsolve.deal(1, fcsolve.Rules(cells=2)))
    assert read(marks).trouble == "the picture seems to show 2 cells; use --cells 2 or --cells 4"
    assert read(marks, cells=2).board() == board


def test_cells_that_do_not_show_are_asked_for_unless_the_game_is_named():
    marks = {card: mark for card, mark in marks_of(SHUFFLED).items() if mark.costs}
    assert read(marks).trouble == "the picture does not show how many cells there are; use --cells 4"
    assert read(marks, cells=4).board() == read(marks, game="freecell").board() == SHUFFLED


def test_a_faint_slot_makes_no_fourth_cell():
    marks = marks_of(fcsolve.deal(1, fcsolve.Rules(cells=3)))
    marks["corner"] = marks[6]._replace(x=marks[6].x + PITCH, chance=0.2)
    assert read(marks).trouble == "the picture seems to show 3 cells; use --cells 3 or --cells 4"


def test_a_slot_has_room_in_the_picture():
    marks = marks_of(fcsolve.deal(1, fcsolve.Rules(cells=3)))
    marks["corner"] = marks[6]._replace(x=marks[6].x + 0.95 * PITCH)
    assert "3 cells" in read(marks, width=marks["corner"].x + WIDTH / 3).trouble


def test_a_foundation_out_of_sight_hides_no_fifth_cell():
    marks = marks_of(fcsolve.deal(1, fcsolve.Rules(cells=5)), "cells below")
    marks = {key: it._replace(x=-2 * PITCH, y=key * 110) if key in range(4) else it for key, it in marks.items()}
    marks |= {n: marks[n]._replace(y=10) for n in range(4, 9)} | {0: marks[0]._replace(y=440, chance=0.3)}
    assert read(marks).trouble == "the picture seems to show 5 cells; use --cells 4 or --cells 5"


@pytest.mark.parametrize("count", [2, 4])
def test_a_row_of_buttons_adds_no_cells(count):
    marks = marks_of(MIDDLE, "sides")
    slot = next(mark for mark in marks.values() if not mark.costs)
    level = max(mark.y for mark in marks.values() if mark.x < 0)
    marks |= {("button", n): slot._replace(x=(9.5 + n) * PITCH, y=level) for n in range(count)}
    assert read(marks).trouble == f"the picture seems to show {4 + count} cells; use --cells 4 or --cells {4 + count}"
    assert read(marks, cells=4).position.columns == MIDDLE.columns


def test_words_outside_the_cells_raise_no_doubt():
    score = card_mark("2C", 3 * PITCH, -60, uncovered=False)._replace(chance=0.6)
    assert read(marks_of(MIDDLE) | {"score": score}).board() == MIDDLE


def test_one_hidden_suit_follows_from_the_others_but_two_do_not():
    assert read(without_suit(marks_of(SHUFFLED), "JH")).board() == SHUFFLED
    assert read(without_suit(marks_of(SHUFFLED), "JH", "JD")).doubts == ["JD", "JH"]


def test_a_hidden_suit_may_be_that_of_a_foundation():
    board = fcsolve.Board([[card for card in it if card != "AH"] for it in SHUFFLED.columns], foundations={"H": 1})
    assert read(without_suit(marks_of(board), "AH", "AD")).doubts == ["AD", "AH"]


def test_a_numbered_deal_settles_hidden_suits():
    board = fcsolve.deal(7_776_669)
    assert read(without_suit(marks_of(board), *(rank + suit for rank in "AJQK" for suit in "CDHS"))).board() == board


def test_a_deal_that_is_nearly_numbered_is_not_forced_to_be_it():
    marks = without_suit(marks_of(fcsolve.deal(617)), "JH", "JD")
    marks["5C"], marks["9D"] = (marks[a]._replace(costs=marks[b].costs) for a, b in permutations(("5C", "9D")))
    assert read(marks).doubts == ["JD", "JH"]


@pytest.mark.parametrize("game", ["freecell", "seahaven"])
def test_a_numbered_deal_settles_the_cards_that_have_not_moved(game):
    board = played(Dice(7), game, 25, is_numbered=True)
    covered = [card for column in board.columns for card in column[:-1] if card[0] in "AJQK"]
    assert read(without_suit(marks_of(board), *covered)).board() == board


def test_a_numbered_deal_says_nothing_of_a_card_that_may_have_moved():
    columns = [list(column) for column in fcsolve.deal(1101).columns]
    assert (columns[1][-2:], columns[7][-2:]) == (["2H", "AS"], ["2D", "AC"])
    columns[1][-1], columns[7][-1] = "AC", "AS"
    assert read(without_suit(marks_of(fcsolve.Board(columns)), "AC", "AS", "JC", "JS")).doubts == ["AC", "AS"]


def test_a_card_beyond_the_deal_must_fit():
    marks = marks_of(MIDDLE)
    marks["6S"], marks["KS"] = (marks[a]._replace(costs=marks[b].costs) for a, b in permutations(("6S", "KS")))
    assert "KS" in read(marks).doubts


def test_no_board_with_a_hidden_card_is_certain():
    marks = marks_of(MIDDLE)
    for card in [card for card in marks if isinstance(card, str)]:
        assert is_refused_or_doubted({other: mark for other, mark in marks.items() if other != card}), card


def test_a_hidden_card_is_put_in_its_gap():
    marks = marks_of(MIDDLE)
    del marks["JD"]
    reading = read(marks)
    assert (reading.position.columns, reading.trouble) == (MIDDLE.columns, "JD cannot be seen")


def test_a_two_in_a_cell_is_no_foundation_when_its_ace_is_hidden():
    marks = marks_of(MIDDLE)
    slot = next(key for key, mark in marks.items() if not mark.costs)
    marks["2S"] = card_mark("2S", marks[slot].x, marks[slot].y)
    del marks[slot], marks["AS"]
    assert "2S" in read(marks).doubts


def test_an_ace_in_a_cell_is_not_home_but_in_doubt():
    board = fcsolve.Board(
        [[card for card in it if card != "AS"] for it in MIDDLE.columns], ["4H", "AS", "TC"], MIDDLE.foundations
    )
    reading = read(marks_of(board))
    assert (reading.position.cells, reading.doubts) == (board.cells, ["AS"])


@pytest.mark.parametrize(
    ("game", "places"), [("eight-off", "cells below"), ("eight-off", "cells last"), ("seahaven", "cells between")]
)
def test_an_ace_that_was_dealt_to_a_cell_is_seen_there_or_at_home(game, places):
    dealt = next(board for n in range(1, 99) if "AC" in (board := fcsolve.deal(n, game)).cells)
    cells = [None if card == "AC" else card for card in dealt.cells]
    for board in (dealt, fcsolve.Board(dealt.columns, cells, {"C": 1}, dealt.rules)):
        assert read(marks_of(board, places)).board().foundations == board.foundations


def test_a_card_that_is_being_dragged_is_in_no_cell():
    assert "6H" in read(marks_of(MIDDLE) | {"6H": card_mark("6H", 9.5 * PITCH, 400)}).doubts


def test_part_of_a_board_and_two_decks_are_refused():
    marks = marks_of(SHUFFLED)
    with pytest.raises(fcsolve.InputError, match="only part of a board"):
        read({card: mark for card, mark in marks.items() if mark.x < 6 * PITCH})
    twins = {(card, 2): it._replace(x=it.x + 8 * PITCH) for card, it in marks.items() if it.costs}
    with pytest.raises(fcsolve.InputError, match="more cards than one deck"):
        read(marks | twins)


def test_columns_of_no_card_that_is_left_are_no_board():
    ghosts = [card_mark("5H", n * PITCH, TOP + 30 * depth)._replace(chance=0.6) for n in range(3) for depth in range(2)]
    kings = [card_mark("K" + suit, n * PITCH, 10) for n, suit in enumerate("CDHS")]
    marks = [*kings, *(it._replace(costs=(*(40.0 * (n > 0) for n in range(13)), *it.costs[13:])) for it in ghosts)]
    with pytest.raises(fcsolve.InputError, match="shows no board"):
        read(dict(enumerate(marks)))


def test_a_shape_beside_the_columns_makes_no_other_game():
    columns = "JS TH 9S,6D 3S 7S AC JD TC 9H 8C,KC 6H QH 2S JH QD JC TD 9C 8H,3C 3D 7C KH QC,5C 2H 5S 6S 5H 4S,"
    columns += "QS 3H 4H 8S 4D TS 9D,2D 7D 6C 5D 4C,7H AS 8D"
    marks = marks_of(board := fcsolve.Board(columns.split(","), ["2C", "KS", None, "KD"], {"H": 1, "D": 1}))
    marks["shape"] = next(mark for mark in marks.values() if not mark.costs)._replace(x=8 * PITCH, y=TOP)
    assert read(marks).trouble == "the picture seems to show 10 columns; use --columns 10 or --columns 8"
    assert read(marks, columns=8).board() == board


def test_aces_on_both_sides_of_the_table_are_not_both_home():
    columns = [[card for card in it if card not in ("AH", "AS", "JS")] for it in SHUFFLED.columns]
    marks = marks_of(fcsolve.Board(columns, ["AH", "JS"], {"C": 0, "S": 1}), "sides")
    marks["AS"] = marks["AS"]._replace(y=marks["AH"].y)
    assert "AH" in read({card: mark for card, mark in marks.items() if mark.costs}, cells=4).doubts


def test_a_stray_slot_puts_no_ace_of_the_foundations_in_a_cell_for_certain():
    columns = [[card for card in it if card[0] != "A" and card != "JS"] for it in SHUFFLED.columns]
    marks = marks_of(fcsolve.Board(columns, ["JS"], dict.fromkeys("CDHS", 1)))
    assert read(marks).is_certain
    marks[3] = marks[3]._replace(x=8 * PITCH)
    assert read(marks).doubts == ["AC"]


def test_a_stray_slot_pushes_no_ace_out_of_a_stack_of_foundations_for_certain():
    columns = [[card for card in it if card[0] != "A" and card != "JS"] for it in SHUFFLED.columns]
    marks = marks_of(fcsolve.Board(columns, ["JS"], dict.fromkeys("CDHS", 1)), "sides")
    assert read(marks).is_certain
    marks["AH"] = marks["AH"]._replace(x=marks["AH"].x + 3)
    marks[7] = marks[7]._replace(x=marks["AC"].left - 1, y=TOP + 4 * 110)
    assert "AH" in read(marks).doubts


def test_the_panes_of_a_status_bar_are_no_cells():
    marks = marks_of(MIDDLE)
    slot = next(mark for mark in marks.values() if not mark.costs)
    marks |= {("pane", x): slot._replace(x=x * PITCH, y=900) for x in (0, 1.9, 3.8, 7)}
    assert read(marks).board() == MIDDLE


def test_ranks_in_the_right_corners_of_the_last_column_make_no_other():
    marks = marks_of(SHUFFLED)
    marks = {key: it._replace(x=1.4 * it.x) for key, it in marks.items()}
    last = [marks[card] for card in SHUFFLED.columns[-1][:3]]
    marks |= {it: it._replace(x=it.x + PITCH, chance=0.6) for it in last}
    assert read(marks).board() == SHUFFLED


def test_slots_beside_eight_columns_make_no_seahaven():
    columns = [[card for card in it if card[0] in "9TJQK"] for it in SHUFFLED.columns]
    marks = marks_of(board := fcsolve.Board(columns, foundations=dict.fromkeys("CDHS", 8)))
    marks |= {x: Mark(0.99, x, TOP, UNIT, WIDTH) for x in (-PITCH, 8 * PITCH)}
    assert read(marks).trouble == "the picture seems to show 10 columns; use --columns 10 or --columns 8"
    assert read(marks, columns=8).board() == board


def test_a_card_that_fits_only_by_rank_leaves_the_usual_game_to_be_chosen():
    columns = [list(column) for column in SHUFFLED.columns]
    columns[0].append(columns[7].pop())
    assert columns[0][-2:] == ["4C", "3S"]
    assert read(marks_of(fcsolve.Board(columns))).trouble.endswith("use --game freecell or --build rank")


def test_a_seventh_card_must_fit_in_a_column_that_was_dealt_six():
    columns = [list(column) for column in SHUFFLED.columns]
    columns[7].append(card := columns[3].pop())
    assert not SHUFFLED.rules.builds_on(card, columns[7][-2])
    assert card in read(marks_of(fcsolve.Board(columns))).doubts
