"""Weights and budgets steer the search. Whatever they are, it may give up, but never gives a wrong verdict."""

from collections import Counter
from ctypes import c_int64, sizeof
from random import Random

import pytest

from fcsolve import Limits, Rules
from fcsolve.engine.outcomes import SOLVABLE, UNDECIDED, UNSOLVABLE
from fcsolve.engine.tuned import tuning
from fcsolve.engine.tuned.batch import TunedSweeper
from fcsolve.engine.tuned.kernel.layout import Pass

LIMITS = Limits(max_states=2_000, max_memory=2**24)
DEALS = range(100_000_001, 100_000_101)
TRIES = 8

# Every family of weights, on tables where both verdicts are common if there are any.
RULE_SETS = [
    *(Rules(cells=cells) for cells in (1, 2, 3)),
    Rules(cells=7, columns=5),
    Rules(cells=3, empty="kings"),
    Rules(cells=6, columns=6, empty="none"),
    *map(Rules, ("bakers", "bakers-kings", "eight-off", "seahaven")),
]


def any_number(random):
    return random.choice([0, 50, *(random.randint(-size // 4, size) for size in (60, 500, 5_000, 2**31))])


def from_random_weights(random, rules):
    """As if every cell of weights.tsv held any number, those that are left blank included."""
    shipped = tuning.read_weights()
    rough, complete = (next(row for name, row in shipped.items() if kind in name) for kind in ("rough", "complete"))
    rows = {"rough": [*rough], "complete": [*(rough | complete)]}
    return [
        tuning.make_pass(name, {row: any_number(random) for row in rows[name.partition("/")[2]]})
        for name in shipped
        if tuning.is_for(name, rules)
    ]


def from_random_memory(random, rules):
    """Only the kind of each pass is kept. So budgets are covered too, and any number that a pass may gain."""
    plan = []
    for shipped in tuning.plan_for(rules):
        plan.append(made := Pass.from_buffer_copy(random.randbytes(sizeof(Pass))))
        for name, ctype in Pass._fields_:
            if ctype is c_int64:
                setattr(made, name, shipped.kind if name == "kind" else any_number(random))
    return plan


@pytest.mark.parametrize("random_plan", [from_random_weights, from_random_memory])
@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.title)
def test_no_number_falsifies_a_verdict(rules, random_plan):
    random, pairs = Random(rules.title), Counter()
    truths = TunedSweeper(rules, LIMITS).decide_deals(DEALS).verdicts
    for _ in range(TRIES):
        verdicts = TunedSweeper(rules, LIMITS, random_plan(random, rules)).decide_deals(DEALS).verdicts
        pairs.update(zip(truths, verdicts, strict=True))
    assert pairs[SOLVABLE, UNSOLVABLE] == pairs[UNSOLVABLE, SOLVABLE] == 0
    assert pairs[SOLVABLE, SOLVABLE] + pairs[UNSOLVABLE, UNSOLVABLE] > 0


def test_every_family_is_tried():
    assert set(map(tuning.family, RULE_SETS)) == {name.partition("/")[0] for name in tuning.read_weights()}


def test_a_complete_pass_ignores_the_numbers_that_cut_corners():
    rules, deals = Rules("bakers"), range(1, 2001)
    ((name, weights),) = (item for item in tuning.read_weights().items() if tuning.is_for(item[0], rules))
    hasty = tuning.make_pass(name, weights | {"greedy_below": 50, "margin": 1, "cutoff": 1})
    assert TunedSweeper(rules, plan=[hasty]).decide_deals(deals) == TunedSweeper(rules).decide_deals(deals)


def test_a_plan_that_ends_without_a_proof_is_undecided():
    rough, complete = tuning.plan_for(Rules())
    brief = Pass.from_buffer_copy(complete)
    brief.budget = 100
    for plan in ([rough], [brief], [rough, brief, brief, brief]):
        assert list(TunedSweeper(Rules(), plan=plan).decide_deals([11982]).verdicts) == [UNDECIDED]


@pytest.mark.parametrize("name", ["from_rot", "kind"])
def test_what_is_no_weight_is_refused(name):
    title, weights = next(iter(tuning.read_weights().items()))
    with pytest.raises(ValueError, match=f"no weight '{name}'"):
        tuning.make_pass(title, weights | {name: 0})
