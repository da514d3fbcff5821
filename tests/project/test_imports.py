"""The contracts of .importlinter hold, and each of them can fail."""

import configparser
import shutil
import sys

from tests.support.command import process
from tests.support.outside import ROOT

CONTRACTS = ROOT / ".importlinter"
LINT = "import sys; from importlinter.cli import lint_imports; sys.exit(lint_imports(sys.argv[1], no_cache=True))"

# For each contract, a module and an import that it must not have.
TRESPASSES = [
    ("layers", "game.cards", "fcsolve.cli.main"),
    ("layers", "formats.boards", "fcsolve.engine.solve"),
    ("layers", "game.result", "fcsolve.formats.boards"),
    ("circles", "game.table", "fcsolve.game.board"),
    ("engine", "engine.playout.games", "fcsolve.engine.tuned.boards"),
    ("runtime", "engine.runtime.records", "fcsolve.game.cards"),
    ("general", "survey", "fcsolve.engine.general.kernel.layout"),
    ("tuned", "survey", "fcsolve.engine.tuned.kernel.layout"),
    ("shortest", "engine.solve", "fcsolve.engine.shortest.kernel.layout"),
    ("playout", "analysis", "fcsolve.engine.playout.kernel.layout"),
    ("fitting", "analysis", "fcsolve.engine.fitting.kernel.layout"),
    ("fitting-checker", "engine.fitting.kernel.checker", "fcsolve.engine.core.cards"),
    ("checkers", "proofs.checker", "fcsolve.engine.core.numbering"),
    ("second-opinion", "proofs.second_opinion", "fcsolve.proofs.positions"),
    ("compiled-checker", "engine.tuned.kernel.checker", "fcsolve.engine.core.cards"),
    ("numba", "engine.core.cards", "numba"),
    ("front-door", "game.rules", "fcsolve"),
]


def lint(folder):
    ran = process([sys.executable, "-c", LINT, CONTRACTS], cwd=folder, COLUMNS="500")
    return ran.status, ran.out + ran.err


def test_the_contracts_hold():
    status, report = lint(ROOT / "solver")
    assert status == 0, report


def test_each_contract_catches_its_trespass(tmp_path):
    package = shutil.copytree(ROOT / "solver" / "fcsolve", tmp_path / "fcsolve", ignore=shutil.ignore_patterns("*.pyc"))
    for _, module, imported in TRESPASSES:
        path = package.joinpath(*module.split("."))
        with open(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"), "a") as file:
            print(f"import {imported}", file=file)
    status, report = lint(tmp_path)
    contracts = configparser.ConfigParser()
    contracts.read(CONTRACTS)
    names = {key.rpartition(":")[2]: contracts[key]["name"] for key in contracts if ":contract:" in key}
    assert (status, set(names)) == (1, {contract for contract, _, _ in TRESPASSES})
    for contract, module, imported in TRESPASSES:
        assert f"{names[contract]} BROKEN" in report
        assert (
            "No cycles are allowed in fcsolve.game." if contract == "circles" else f"fcsolve.{module} -> {imported} "
        ) in report
