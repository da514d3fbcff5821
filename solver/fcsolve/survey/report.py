"""Everything that a report shows, gathered in one pass over a stored survey."""

from typing import NamedTuple

from fcsolve.engine.decide.batch import SOLVABLE, UNDECIDED, UNSOLVABLE, VERDICTS
from fcsolve.game.result import Verdict
from fcsolve.game.rules import Rules
from fcsolve.survey.effort import Effort
from fcsolve.survey.results import Survey
from fcsolve.survey.store import Store
from fcsolve.survey.totals import Totals


class Report(NamedTuple):
    survey: Survey
    efforts: dict[tuple[Rules, Verdict], Effort]


def report_on(store: Store) -> Report:
    manifest = store.manifest
    totals = Totals(manifest.rule_sets)
    efforts = {(rules, code): Effort() for rules in manifest.rule_sets for code in (SOLVABLE, UNSOLVABLE, UNDECIDED)}
    for block in store.blocks():
        totals.add(block)
        for (rules, code), effort in efforts.items():
            if rules in block:
                rows = block[rules].select(block[rules].verdicts == code)
                effort.add(rows.deals, rows.states)
    return Report(
        totals.survey(manifest.title, sum(map(len, manifest.spans))),
        {(rules, VERDICTS[code]): effort for (rules, code), effort in efforts.items() if effort.deals},
    )
