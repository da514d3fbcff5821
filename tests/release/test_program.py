"""A program written against commit 84d1a7e, which it must pass too. Add to it, but never bend it to a change."""

import csv
import dataclasses
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import fcsolve
from fcsolve import Board, IllegalMoveError, InputError, Limits, Move, Rules, deal, solve, verify
from tests.release.recording import FILES
from tests.support.command import FCSOLVE
from tests.support.command import fcsolve as run

RULES = Rules("bakers", cells=1, columns=4, empty="kings")
ENDING = Board([["QS", "KS"], ["KH"], [], []], ["QH"], {"C": 13, "D": 13, "H": 11, "S": 11}, RULES)
LOST = deal(3, Rules(cells=1))
FEW = Limits(max_states=100, timeout=600.0, max_memory=2**28)


def test_rules_and_limits():
    assert (RULES.game, RULES.cells, RULES.columns, RULES.empty, RULES.by_suit) == ("bakers", 1, 4, "kings", True)
    assert (Rules() == Rules("freecell", cells=4), Rules(columns=4).title) == (True, "FreeCell, 4 columns")
    assert [RULES.builds_on("QS", "KS"), RULES.builds_on(card="QH", under="KS")] == [True, False]
    assert [RULES.starts_column("KS"), RULES.starts_column(card="QS")] == [True, False]
    assert Rules().longest_run(free_cells=2, empty_columns=1) == 6
    assert [Rules(game).columns for game in ("bakers-kings", "eight-off", "seahaven")] == [8, 8, 10]
    assert (FEW.max_states, FEW.timeout, FEW.max_memory) == (100, 600, 2**28)
    assert (Limits().max_states, Limits().timeout, Limits().max_memory) == (None, None, 2**32)


def test_boards():
    assert (ENDING.columns, ENDING.cells) == ((("QS", "KS"), ("KH",), (), ()), ("QH",))
    assert (ENDING.foundations, ENDING.rules) == ({"C": 13, "D": 13, "H": 11, "S": 11}, RULES)
    assert (ENDING.is_won, ENDING.with_rules(Rules(columns=4)).cells) == (False, ("QH", None, None, None))
    assert deal(1).columns[0] == ("JD", "KD", "2S", "4C", "3S", "6D", "6S")
    assert len({deal(1), deal("1", "freecell", numbering="microsoft", dealing="pysolfc"), deal(2)}) == 2
    assert deal(100_000, numbering="pysolfc") != deal(100_000)
    assert deal(1, "seahaven", dealing="kpat") != deal(1, "seahaven")
    assert (fcsolve.identify(deal(617)), fcsolve.identify(ENDING)) == (617, None)


def test_reading(tmp_path):
    text, path = run("deal", 617).out, tmp_path / "board.txt"
    path.write_text(text)
    assert text.splitlines()[0] == "7D TD TH KD 4C 4S JD"
    assert all(fcsolve.read_board(source) == deal(617) for source in (text, text.encode(), path))
    assert fcsolve.read_board(text, "bakers", layout="columns", dealing="pysolfc") == deal(617, "bakers")
    assert fcsolve.read_moves(deal(1), "1a", autoplay=False) == (Move("1", "a", ("6S",)),)
    played = [len(fcsolve.read_moves(deal(1), "6a 6b", autoplay=autoplay)) for autoplay in (False, True, None)]
    assert played == [2, 5, 5]


def test_solving_and_verifying():
    result = solve(deal(1))
    assert (result.verdict, result.board, result.limit, result.optimal) == ("solvable", deal(1), None, False)
    assert (result.states > 0, result.seconds > 0, type(result.moves)) == (True, True, tuple)
    replay = verify(deal(1), iter(result.moves))
    assert (replay.outcome, replay.won, replay.played, replay.reason) == ("won", True, len(result.moves), None)
    assert (replay.board.is_won, isinstance(replay, fcsolve.Replay)) == (True, True)
    source, target, cards = result.moves[0]
    assert verify(deal(1), [Move(source=source, target=target, cards=cards)]).outcome == "unfinished"
    illegal = verify(ENDING, [Move("1", "2", ("KS",))])
    assert (illegal.outcome, illegal.played, illegal.board, "KS" in illegal.reason) == ("illegal", 0, ENDING, True)
    assert (solve(LOST).verdict, solve(LOST).moves) == ("unsolvable", ())
    stopped = solve(deal(11982), limits=FEW)
    assert (stopped.verdict, stopped.limit) == ("undecided", "states")


def test_shortest_wins():
    heard = []
    cards = solve(deal(3, "bakers"), length="shortest", progress=heard.append)
    runs = solve(cards.board, length="shortest", counting="runs")
    assert [(r.counting, r.optimal, r.lower_bound == len(r.moves)) for r in (cards, runs)] == [
        ("cards", True, True),
        ("runs", True, True),
    ]
    assert all(len(move.cards) == 1 for move in cards.moves)
    states, best, lower_bound = heard[-1]
    assert heard[-1] == fcsolve.Progress(states=states, best=best, lower_bound=lower_bound)
    assert lower_bound <= len(cards.moves) <= best


def test_answers_can_be_copied_and_made_in_threads():
    with ThreadPoolExecutor(2) as threads:
        results = list(threads.map(lambda number: solve(deal(number), length="fast"), range(1, 5)))
    assert all(verify(result.board, result.moves).won for result in results)
    assert pickle.loads(pickle.dumps([results, RULES, FEW])) == [results, RULES, FEW]
    assert dataclasses.replace(FEW, timeout=None) == Limits(max_states=100, max_memory=2**28)
    assert dataclasses.asdict(results[0])["board"]["rules"]["game"] == "freecell"


def test_errors():
    for misuse in (lambda: Rules(cells=11), lambda: deal(0), lambda: fcsolve.read_board("KS"), lambda: Board([["KS"]])):
        with pytest.raises(InputError):
            misuse()
    with pytest.raises(IllegalMoveError):
        fcsolve.read_moves(deal(6), "12")


def test_proofs(tmp_path):
    path, heard = tmp_path / "loss.gz", []
    assert (fcsolve.write_proof(deal(1), path).verdict, path.exists()) == ("solvable", False)
    assert fcsolve.write_proof(LOST, str(path), limits=Limits()).verdict == "unsolvable"
    check = fcsolve.check_proof(LOST, path, progress=lambda done, whole: heard.append(done <= whole))
    assert (check, all(heard)) == (fcsolve.ProofCheck(True, check.positions), True)
    rejected = fcsolve.check_proof(deal(1), path)
    assert (rejected.valid, type(rejected.reason)) == (False, str)


def test_hints_and_reviews():
    hint = fcsolve.hint(deal(1941), all_moves=True, limits=Limits())
    assert (hint.board, hint.verdict, hint.decided) == (deal(1941), "solvable", True)
    assert (hint.moves[hint.move], fcsolve.hint(LOST).move, fcsolve.hint(LOST).moves) == ("solvable", None, None)
    game = fcsolve.review(deal(6), FILES["lost-game.txt"], limits=Limits())
    assert (game.outcome, game.verdict, game.decided, game.board) == ("lost", "unsolvable", True, deal(6))
    assert (game.losing_move, game.undos, game.winnable_after, game.lost_after) == (12, 8, 11, 12)
    assert (len(game.written), len(game.alternatives), len(game.winning_moves)) == (19, 9, 6)
    assert verify(game.last_winnable, game.win).won
    assert fcsolve.review(deal(6), game.moves[:3]).outcome == "winnable"
    assert fcsolve.review(LOST, []).outcome == "lost-from-start"
    assert "My game" in fcsolve.html_page(game, title="My game")


def test_profiles_and_finds():
    profile = fcsolve.analyse(deal(617), limits=Limits())
    assert (profile.verdict, profile.min_cells, profile.depths["AD"], profile.decided) == ("solvable", 4, 6, True)
    assert (profile.by_cells[3], profile.games["freecell"], profile.board) == ("unsolvable", "solvable", deal(617))
    assert (len(profile.openings), list(profile.losing_openings)) == (11, [Move("3", "a", ("KC",))])
    rating = profile.difficulty
    assert (rating.level, rating.win_rate, rating.compared_with) == ("expert", rating.wins / rating.games, 400)
    assert all(fcsolve.html_page(answer).lower().startswith("<!doctype html>") for answer in (profile, solve(LOST)))
    heard = []
    finds = fcsolve.find("freecell", difficulty="expert", min_cells=4, count=1, deals=[617], progress=heard.append)
    assert finds == fcsolve.Finds(
        deals=(fcsolve.Find(deal=617, min_cells=4, difficulty=rating),), searched=1, undecided=()
    )
    assert (finds.decided, bool(heard)) == (True, True)


def test_surveys(tmp_path):
    out, table = tmp_path / "stored", tmp_path / "verdicts.csv"
    survey = fcsolve.run_survey(range(1, 1001), ["freecell", Rules("bakers")], workers=1, out=out, csv=table)
    assert (fcsolve.read_survey(out), survey.missing, type(survey.title)) == (survey, 0, str)
    bakers, (pair,) = survey.results[1], survey.comparisons
    assert (bakers.rules.game, bakers.deals, bakers.solvable, bakers.unsolvable) == ("bakers", 1000, 766, 234)
    assert (bakers.undecided, bakers.rate, bakers.bounds) == (0, 0.766, (0.766, 0.766))
    assert bakers.interval == pytest.approx((0.739, 0.791), abs=0.001)
    assert (pair.freecell, pair.bakers) == (Rules(), bakers.rules)
    assert (pair.both, pair.only_freecell, pair.only_bakers, pair.neither, pair.undecided) == (766, 234, 0, 0, 0)
    header, first, *rest = csv.reader(table.read_text().splitlines())
    assert header == ["deal", "game", "cells", "verdict", "states"]
    assert (first[:4], len(rest)) == (["1", "freecell", "4", "solvable"], 1999)
    assert fcsolve.run_survey([11982, 1], limits=FEW, client=None).results[0].first_deals["undecided"] == (11982,)
    assert fcsolve.run_survey(range(1, 10**6), "bakers", sample=50, seed=7, progress=False).results[0].solvable == 36
    assert fcsolve.run_survey([1]).results[0].rules == Rules()
    assert fcsolve.run_survey(rules="bakers", shuffles=50, seed=7).results[0].solvable == 34
    assert run("report", out, "--out", tmp_path / "page").status == 0
    assert (tmp_path / "page" / "report.md").exists()


def test_the_moves_of_json_win_and_length_counts_them():
    answer = json.loads(run("--json", stdin=run("deal", 1).out).out)
    moves = [Move(move["from"], move["to"], tuple(move["cards"])) for move in answer["moves"]]
    assert verify(Board(**answer["board"], rules=Rules(**answer["rules"])), moves).won
    assert answer["length"] == {"cards": sum(len(move.cards) for move in moves), "runs": len(moves)}[answer["counting"]]


@pytest.mark.parametrize("notation", ["text", "standard", "standard-full", "extended"])
def test_each_notation_is_checked_as_a_win(notation):
    moves = run("--deal", 2, "--fast", "--notation", notation, "--moves-only").out
    assert run("check", "--deal", 2, "--moves", "-", stdin=moves).status == 0


def test_the_stand_in():
    board = run("deal", 617).out
    won = run("fc-solve", "-m", "-snx", "-opt", "-p", "-t", "-sam", stdin=board)
    assert (won.status, "This game is solveable." in won.out) == (0, True)
    assert "I could not solve this game." in run("fc-solve", "-sel", "--freecells-num", 1, "-", stdin=board).out
    assert "Iterations count exceeded." in run("fc-solve", "-sel", "-mi", 1, stdin=board).out


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_closed_pipe_is_status_141():
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*FCSOLVE, "deal", "1"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")
