"""Shows that the tests can fail: each pruning rule is broken in a copy of the kernel, which runs as plain Python."""

import shutil
import sys
from pathlib import Path

import pytest

import fcsolve
from fcsolve.engine.tuned.kernel import layout
from tests.engine.mutants import MUTANTS
from tests.engine.witnesses import WITNESSES, complaint
from tests.support.command import process
from tests.support.naive import can_be_won
from tests.support.outside import ROOT


@pytest.fixture
def kernel(tmp_path):
    shutil.copytree(Path(fcsolve.__file__).parent, tmp_path / "fcsolve")
    return tmp_path / "fcsolve" / "engine" / "tuned" / "kernel"


def complaint_about(kernel, *names):
    command = [sys.executable, "-m", "tests.engine.witnesses", *names]
    ran = process(command, cwd=ROOT, PYTHONPATH=str(kernel.parents[3]), NUMBA_DISABLE_JIT="1", OPENBLAS_NUM_THREADS="1")
    assert ran.status == 0, ran.err
    return ran.out.strip()


@pytest.mark.parametrize("name", MUTANTS)
def test_the_engine_and_the_naive_solver_agree_on_the_witnesses(name):
    assert WITNESSES[name]
    for board, won in WITNESSES[name]:
        assert can_be_won(board) == won
        assert complaint(board, won, MUTANTS[name].method) is None


@pytest.mark.parametrize("mutant", MUTANTS.values(), ids=list(MUTANTS))
def test_each_mutant_still_fits_the_kernel(mutant):
    source = (Path(layout.__file__).parent / mutant.file).read_text()
    assert mutant.applied_to(source) != source


@pytest.mark.slow
def test_an_unbroken_copy_passes(kernel):
    assert complaint_about(kernel, *MUTANTS) == ""


@pytest.mark.slow
@pytest.mark.parametrize("name", MUTANTS)
def test_a_broken_copy_fails(name, kernel):
    path = kernel / MUTANTS[name].file
    path.write_text(MUTANTS[name].applied_to(path.read_text()))
    assert complaint_about(kernel, name)
