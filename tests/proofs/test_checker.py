import subprocess
import sys
from functools import cache
from itertools import cycle, product
from random import Random

import pytest

from fcsolve import Board, Rules, deal
from fcsolve.engine.tuned.boards import decide_with
from fcsolve.engine.tuned.closed_set import ClosedSet
from fcsolve.proofs import making
from fcsolve.proofs.files import Proof
from fcsolve.proofs.game import Game
from fcsolve.proofs.leaps import leaps, tidyings
from fcsolve.proofs.making import prove
from fcsolve.proofs.pooling import PooledGame
from fcsolve.proofs.positions import PAIRS, SYMBOL, WON, parse, position_of, spell
from tests.engine.close_calls import FAMILIES, close_calls, proving_pass, with_cells
from tests.engine.witnesses import WITNESSES
from tests.proofs.closure import closure, first_fault
from tests.support.outside import ROOT

# Lost, but won with one more cell.
SMALL = deal(3, Rules(cells=1))


@cache
def proof_of(board):
    return prove(board)[1]


def holds_a_win(proof):
    return any(line.startswith(WON) for line in proof.lines)


def test_the_proof_of_11982_is_accepted():
    proof = proof_of(deal(11982))
    assert len(proof.blurred) == 26
    assert first_fault(deal(11982), proof) is None


@pytest.mark.parametrize("rules", [Rules("eight-off", cells=4), Rules("seahaven"), Rules("bakers"), Rules(cells=2)])
def test_proofs_of_whole_deals_are_accepted(rules):
    boards = [board for board in (deal(number, rules) for number in range(1, 31)) if proof_of(board)]
    assert boards
    assert [first_fault(board, proof_of(board)) for board in boards] == [None] * len(boards)


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_the_engines_proofs_of_small_losses_are_accepted(game, empty):
    lost = [board for board, won in close_calls(game, empty).items() if not won]
    for board in lost[::2]:
        assert first_fault(board, proof_of(board)) is None, board


def proof_by(method, board):
    searcher = proving_pass(board.rules, method=method)
    if decide_with(searcher, board).verdict == "unsolvable":
        return making.proof_of(ClosedSet(searcher), board.rules)
    return None


@pytest.mark.parametrize(
    ("method", "empty"), [("local", "any"), ("local", "none"), *product(["pooled", "light"], ["kings", "none"])]
)
def test_local_and_pooled_proofs_are_accepted_and_need_every_position(method, empty):
    boards = [deal(number, Rules(cells=1, empty=empty)) for number in range(1, 11)]
    boards += [board for board, won in close_calls("freecell", empty).items() if not won][::3]
    proofs = {board: proof for board in boards if (proof := proof_by(method, board))}
    assert len(proofs) > 20
    for board, proof in proofs.items():
        assert (proof.kind, first_fault(board, proof)) == (method.replace("light", "pooled"), None), board
        assert bool(proof.light_ranks) == (method == "light")
    board = min(proofs, key=lambda board: abs(len(proofs[board].lines) - 30))
    for line in proofs[board].lines:
        assert first_fault(board, proofs[board]._replace(lines=sorted({*proofs[board].lines} - {line})))


def test_a_local_proof_must_blur_the_pairs_that_were_met_both_ways():
    board = deal(4, Rules(cells=1))  # for some deals, the set stays closed when it is filled in
    proof = proof_by("local", board)
    blurred = {SYMBOL[pair]: [SYMBOL[card] for card in cards] for pair, cards in PAIRS.items()}

    def filled_in(line):
        cards = line[4:]
        for symbol, (first, second) in blurred.items():
            cards = cards.replace(symbol, first, 1).replace(symbol, second, 1)
        return spell(parse(line[:4] + cards))

    assert first_fault(board, proof._replace(lines=list(map(filled_in, proof.lines)))).endswith("leaves the set")


@pytest.mark.slow
@pytest.mark.parametrize("empty", ["kings", "none"])
def test_the_pooled_lemma_keeps_every_win_of_the_naive_solver(empty):
    boards = [board for board, won in close_calls("freecell", empty).items() if won][::2]
    for board, light_ranks in zip(boards, cycle([0, 6, 0, 8, 9, 10, 11])):
        game = PooledGame(Game(board.rules), light_ranks)
        seen, waiting = set(), [game.pooled(position_of(board))]
        while waiting[-1][0] != WON:
            found = {spell(game.pooled(leap)) for leap in game.leaps(waiting.pop())} - seen
            seen |= found
            waiting += map(parse, sorted(found))
            assert waiting, board


def test_it_rejects_a_pooled_proof_where_columns_are_parking_places():
    proof = proof_by("pooled", deal(1, Rules(cells=0, empty="none")))
    board = deal(1, Rules(cells=0))
    assert first_fault(board, proof._replace(rules=board.rules)).startswith("a pooled proof says nothing")


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_the_lemmas_agree_with_the_naive_solver_however_one_tidies(game, empty):
    random = Random(1)
    for board, won in list(close_calls(game, empty).items())[::3]:
        if won and board.rules.columns > 6:
            continue  # leaps taken in no good order need too long to find the win
        proof = closure(board, lambda options: random.choice([*options * 10, None]))
        assert holds_a_win(proof) == won, board
        if not won:
            assert first_fault(board, proof) is None, board


def test_the_lemmas_keep_the_wins_that_broken_searches_lose():
    for board, won in (case for cases in WITNESSES.values() for case in cases):
        assert holds_a_win(closure(board, lambda options: options[0])) == won, board


def test_it_rejects_a_proof_with_any_one_position_removed():
    proof = proof_of(SMALL)
    assert len(proof.lines) > 50
    for index in range(len(proof.lines)):
        fault = first_fault(SMALL, proof._replace(lines=proof.lines[:index] + proof.lines[index + 1 :]))
        assert fault.endswith(("leaves the set", "not in the set"))


def test_it_rejects_a_proof_for_another_deal():
    assert first_fault(deal(146692), proof_of(deal(11982))) == "the start is not in the set"


@pytest.mark.parametrize("change", [{"cells": 5}, {"empty": "kings"}, {"game": "bakers"}])
def test_it_rejects_a_proof_for_other_rules(change):
    board = deal(11982, Rules(**change))
    assert first_fault(board, proof_of(deal(11982))) == f"it is a proof for FreeCell, not for {board.rules.title}"


@pytest.mark.parametrize(
    ("lost_under", "won_under"),
    [(Rules(cells=1), Rules(cells=2)), (Rules("bakers-kings"), Rules("bakers")), (Rules("bakers"), Rules())],
)
def test_it_rejects_a_proof_that_claims_easier_rules(lost_under, won_under):
    proofs = {n: proof_of(deal(n, lost_under)) for n in range(1, 21) if not proof_of(deal(n, won_under))}
    forged = {number: proof._replace(rules=won_under) for number, proof in proofs.items() if proof}
    assert forged
    for number, proof in forged.items():
        assert first_fault(deal(number, won_under), proof).endswith("set")


@pytest.mark.parametrize(("game", "empty"), FAMILIES)
def test_it_rejects_the_proof_for_one_cell_fewer_of_each_bare_win(game, empty):
    cases = close_calls(game, empty)
    for board in (board for board, won in cases.items() if not won and board.rules.cells < 10):
        roomier = with_cells(board, board.rules.cells + 1)
        if cases.get(roomier):
            assert first_fault(roomier, proof_of(board)._replace(rules=roomier.rules)), board


def test_it_rejects_a_closed_set_that_holds_a_win_or_hides_it():
    board = Board(["QS KS", "QH KH", "KC", "KD"], [], {"C": 12, "D": 12, "H": 11, "S": 11}, Rules(columns=4))
    proof = closure(board, lambda options: None, until_won=False)
    assert first_fault(board, proof).endswith("is a win")
    hidden = proof._replace(lines=[line for line in proof.lines if not line.startswith(WON)])
    assert first_fault(board, hidden).endswith("leaves the set")


def test_it_rejects_an_empty_set():
    assert first_fault(SMALL, Proof(SMALL.rules, [], [])) == "the start is not in the set"


def test_it_rejects_a_proof_that_misstates_its_blurred_pairs():
    assert first_fault(deal(11982), proof_of(deal(11982))._replace(blurred=[]))


def test_members_with_a_card_or_a_column_missing_stand_for_nothing_else():
    proof = proof_of(SMALL)
    for damage in (lambda line: line[:-1], lambda line: line.replace(" ", "", 1), lambda line: "1" + line[1:]):
        assert first_fault(SMALL, proof._replace(lines=[damage(line) for line in proof.lines]))


def blurred(position, pair):
    table = {ord(SYMBOL[card]): SYMBOL[pair] for card in PAIRS[pair]}
    home, rest = spell(position).split("/", 1)
    return parse(f"{home}/{rest.translate(table)}")


def test_a_blurred_pair_must_answer_for_both_ways_to_fill_it_in():
    rules, home = Rules(cells=0, columns=4, empty="none"), {"C": 10, "D": 11, "H": 10, "S": 13}
    game = Game(rules)
    position = blurred(position_of(Board(["JH KC QD", "JC KH QC", "QH", "KD"], [], home, rules)), "Qr")
    freed = {spell(leap) for leap in leaps(game, position) if leap[0] == "TKQT"}
    assert freed == {
        spell(position_of(Board(columns, [], home | {"D": 12}, rules)))
        for columns in (["JH KC", "JC KH QC", "QH", "KD"], ["JH KC QH", "JC KH QC", "", "KD"])
    }


def test_a_safe_card_waits_while_it_is_blurred_with_one_that_is_not():
    rules = Rules(cells=0, columns=4, empty="none")
    rest = [rank + suit for rank in "KQJT9876543" for suit in "CDHS"]
    board = Board([[*rest, "AH", "AC", "AS", "2C", "2S"], ["2D"], ["2H"], []], [], {"D": 1}, rules)
    assert [home for home, _, _ in tidyings(Game(rules), position_of(board))] == ["0020"]
    assert list(tidyings(Game(rules), blurred(position_of(board), "2r"))) == []


def test_the_checker_and_its_reader_import_nothing_of_the_engine():
    program = (
        "import sys, fcsolve\n"
        "assert fcsolve.check_proof(fcsolve.deal(3, fcsolve.Rules(cells=1)), sys.argv[1]).valid\n"
        "print(*sys.modules)"
    )
    sample = ROOT / "tests" / "samples" / "proof-v1.gz"
    modules = subprocess.run([sys.executable, "-c", program, sample], capture_output=True, text=True, check=True).stdout
    assert "fcsolve.proofs.leaps" in modules.split()
    assert not [name for name in modules.split() if name.startswith(("fcsolve.engine", "numpy", "numba", "llvmlite"))]
