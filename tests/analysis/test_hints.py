from itertools import islice
from random import Random

import pytest

from fcsolve import Board, Limits, Move, Rules, deal, hint, solve, verify
from fcsolve.analysis import hints
from fcsolve.analysis.choices import after, arrangement, distinct_moves, work_left
from fcsolve.engine.decide.boards import decide, judge
from fcsolve.game.checker import Table
from tests.analysis.games import RULE_SETS, lost_games, title, verdict_after
from tests.support.positions import small_position


def follow_hints(board):
    """The hinted moves to the end. It fails as soon as a position comes back."""
    seen, moves = set(), []
    while not board.is_won:
        assert board not in seen, f"the hints go round in a circle: {moves}"
        seen.add(board)
        moves.append(hint(board).move)
        board = after(board, moves[-1:])
    return moves


def winnable_positions(rules, cards, count):
    random = Random(2)
    boards = (small_position(random, rules, cards) for _ in range(1000))
    found = list(islice((board for board in boards if judge(board) == "solvable"), count))
    assert len(found) == count
    return found


@pytest.mark.parametrize("rules", RULE_SETS, ids=title)
def test_hints_lead_to_the_win(rules):
    for board in winnable_positions(rules, 24, 3):
        assert verify(board, follow_hints(board)).won


def test_hints_win_a_whole_deal_about_as_quickly_as_its_solution():
    assert len(follow_hints(deal(1))) <= 1.1 * len(solve(deal(1)).moves)


def test_hints_lead_to_the_win_even_if_the_solver_goes_round_in_circles(monkeypatch):
    def dithering_win(board, limits):
        """Starts with a move that gains nothing, wherever one keeps the win."""
        for move in distinct_moves(board):
            successor = after(board, [move])
            if work_left(successor) == work_left(board) and judge(successor) == "solvable":
                return (move, *decide(successor).moves)
        return decide(board).moves

    monkeypatch.setattr(hints, "short_win", dithering_win)
    boards = [deal(2), *winnable_positions(Rules(cells=1), 28, 3), *winnable_positions(Rules("seahaven"), 28, 2)]
    for board in boards:
        assert verify(board, follow_hints(board)).won
    monkeypatch.setattr(hints, "_is_steady", lambda board, limits: True)
    with pytest.raises(AssertionError, match="circle"):
        follow_hints(deal(2))


@pytest.mark.parametrize("rules", RULE_SETS, ids=title)
def test_no_move_raises_the_work_left_and_distinct_moves_miss_nothing(rules):
    random = Random(3)
    for board in (small_position(random, rules, 20) for _ in range(15)):
        successors = [after(board, [move]) for move in Table(board).legal_moves()]
        assert all(work_left(successor) <= work_left(board) for successor in successors)
        distinct = [arrangement(after(board, [move])) for move in distinct_moves(board)]
        assert len(set(distinct)) == len(distinct)
        assert set(distinct) == set(map(arrangement, successors)) - {arrangement(board)}


@pytest.mark.parametrize("game", ["freecell", "bakers", "seahaven"])
def test_all_marks_every_legal_move(game):
    _, start, moves = next(lost_games(game))
    played = next(n for n in range(len(moves)) if verdict_after(start, moves[: n + 1]) == "unsolvable")
    board = after(start, moves[:played])
    answer = hint(board, all_moves=True)
    assert answer.moves == {move: verdict_after(board, [move]) for move in Table(board).legal_moves()}
    assert (answer.moves[answer.move], answer.moves[moves[played]]) == ("solvable", "unsolvable")


def test_a_lost_position_has_no_hint():
    answer = hint(deal(11982), all_moves=True)
    assert (answer.verdict, answer.move, set(answer.moves.values())) == ("unsolvable", None, {"unsolvable"})


def test_a_won_position_has_no_hint():
    answer = hint(Board([[]] * 8, foundations=dict.fromkeys("CDHS", 13)))
    assert (answer.verdict, answer.move, answer.moves, answer.decided) == ("solvable", None, None, True)


def test_moves_of_runs_are_marked_too():
    columns = ["JC 9C QH JS", "KS", "9S KC", "TC KH", "TS KD", "TH QC", "TD QS", "9H 9D JH JD QD"]
    board = Board(columns, foundations=dict.fromkeys("CDHS", 8), rules=Rules(cells=1))
    assert Move("1", "2", ("QH", "JS")) in hint(board, all_moves=True).moves


def test_undecided_stays_undecided():
    answer = hint(deal(11982), all_moves=True, limits=Limits(max_states=5))
    assert (answer.verdict, answer.move, answer.decided) == ("undecided", None, False)
    assert "undecided" in answer.moves.values()
    assert "solvable" not in answer.moves.values()
