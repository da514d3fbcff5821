"""Limits give "undecided" and name themselves; slices and reuse change no result."""

import random
import sys
import threading

import pytest

from fcsolve import InputError, Limits, Rules, deal
from fcsolve.engine.deciding.boards import decide, verdict_on
from fcsolve.engine.deciding.sweeper import Sweeper
from fcsolve.engine.outcomes import SOLVABLE, UNDECIDED
from fcsolve.engine.tuned import searcher
from fcsolve.game.cards import DECK
from fcsolve.game.deals import LAST_DEAL, microsoft_order
from tests.support.command import FCSOLVE, process

LONG_BOARD = deal(384243, Rules(cells=2))


@pytest.mark.parametrize(
    ("limits", "name"),
    [
        (Limits(max_states=500), "states"),
        (Limits(timeout=1e-9), "time"),
        (Limits(max_memory=2**20), "memory"),
        (Limits(max_memory=1), "memory"),
    ],
)
def test_a_limit_leaves_the_board_undecided(limits, name):
    result = decide(LONG_BOARD, limits)
    assert (result.verdict, result.limit, result.moves) == ("undecided", name, ())


def test_the_limit_on_positions_is_exact():
    needed = decide(deal(11982)).states
    assert decide(deal(11982), Limits(max_states=needed - 1)).states == needed - 1
    assert verdict_on(deal(11982), Limits(max_states=needed - 1)) == "undecided"
    assert verdict_on(deal(11982), Limits(max_states=needed + 1)) == "unsolvable"


def test_little_memory_never_changes_a_verdict():
    rules, deals = Rules(cells=2), range(1, 301)
    exact = Sweeper(rules).decide_deals(deals).verdicts
    for size in (2**16, 100_000, 2**20):
        cramped = Sweeper(rules, Limits(max_memory=size)).decide_deals(deals).verdicts
        assert 0 < cramped.count(UNDECIDED) < len(deals)
        assert all(verdict in (UNDECIDED, truth) for verdict, truth in zip(cramped, exact, strict=True))


@pytest.mark.skipif(sys.platform != "linux", reason="ulimit -v is only enforced on Linux")
def test_a_limit_on_address_space_is_lived_within():
    decide(LONG_BOARD, Limits(max_states=1))  # compiled beforehand
    ran = process(["sh", "-c", 'ulimit -v 700000; exec "$@"', "sh", *FCSOLVE, "--deal", "11982"])
    assert (ran.status, ran.err) == (0, "")


def test_results_do_not_depend_on_slices_or_on_earlier_deals(monkeypatch):
    rules, deals = Rules(cells=2), list(range(1, 101))
    whole = Sweeper(rules).decide_deals(deals)
    monkeypatch.setattr(searcher, "_SLICE", 37)
    monkeypatch.setattr(searcher, "_LARGE_JOB", 300)
    backwards = Sweeper(rules).decide_deals(deals[::-1])
    assert (backwards.verdicts[::-1], backwards.states[::-1]) == whole[:2]


@pytest.mark.parametrize("rules", [Rules(), Rules(columns=13), Rules("seahaven"), Rules("eight-off")], ids=str)
def test_the_kernel_deals_as_plain_python_does(rules):
    chance = random.Random(1)
    numbers = [1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, LAST_DEAL, *(chance.randint(1, LAST_DEAL) for _ in range(60))]
    orders = bytes(DECK.index(card) for number in numbers for card in microsoft_order(number))
    dealt = Sweeper(rules).decide_deals(numbers)
    assert Sweeper(rules).decide_orders(orders) == dealt
    assert [decide(deal(number, rules)).states for number in numbers] == list(dealt.states)
    assert SOLVABLE in dealt.verdicts


def test_the_kernel_is_given_no_bad_deal():
    sweeper = Sweeper(Rules())
    for numbers in (range(-3, 5), [LAST_DEAL + 1], range(LAST_DEAL, LAST_DEAL + 2)):
        with pytest.raises(InputError, match="deal numbers run from"):
            sweeper.decide_deals(numbers)
    with pytest.raises(ValueError, match="every card once"):
        sweeper.decide_orders(bytes(52))
    assert len(sweeper.decide_deals([]).verdicts) == 0


def test_a_sweep_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(searcher.StoppedError):
        Sweeper(Rules()).decide_deals(range(1, 10), stop)
