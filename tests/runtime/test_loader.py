"""The cache of object code, on the smallest kernel and in processes of their own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fcsolve
from tests.support.command import FCSOLVE, process

LAYOUT = """
from functools import cache
from fcsolve.engine.runtime.records import Record, number, record

@cache
def layout():
    return record(type("Sum", (Record,), {"term": number()}))
"""
ENTRY = """
from fcsolve.engine.runtime.jit import outline

@outline
def run(state):
    return state.term + 1
"""
USE = """
import sys
from fcsolve.engine.runtime import loader
from fcsolve.engine.tiny.kernel.layout import layout
loader.on_compile, loader.on_trouble = lambda: print("compiling"), print
print(loader.load("tiny")(layout()(41)), "numba" in sys.modules)
"""
COMPILED, LOADED = "compiling\n42 False\n", "42 False\n"


class Sandbox:
    """A copy of the package with one more kernel, and a cache of its own."""

    def __init__(self, folder):
        package = shutil.copytree(Path(fcsolve.__file__).parent, folder / "fcsolve")
        self.kernel = package / "engine" / "tiny" / "kernel"
        self.kernel.mkdir(parents=True)
        (self.kernel / "layout.py").write_text(LAYOUT)
        (self.kernel / "entry.py").write_text(ENTRY)
        self.cache = folder / "cache"
        self.settings = {"PYTHONPATH": str(folder), "FCSOLVE_CACHE_DIR": str(self.cache)}

    def use(self, before="", **settings):
        ran = process([sys.executable, "-c", before + USE], **self.settings | settings)
        assert ran.err == ""
        return ran.out


@pytest.fixture
def sandbox(tmp_path):
    return Sandbox(tmp_path)


def test_only_the_first_run_compiles_until_the_source_or_the_processor_changes(sandbox):
    assert [sandbox.use(), sandbox.use()] == [COMPILED, LOADED]
    assert sandbox.use(NUMBA_CPU_NAME="generic") == COMPILED
    (sandbox.kernel / "entry.py").write_text(ENTRY.replace("+ 1", "+ 2"))
    assert sandbox.use() == "compiling\n43 False\n"


def test_a_damaged_file_is_rebuilt(sandbox):
    sandbox.use()
    (saved,) = sandbox.cache.iterdir()
    whole = saved.read_bytes()
    for damaged in (b"", whole[:-9], whole[:100] + bytes([whole[100] ^ 1]) + whole[101:]):
        saved.write_bytes(damaged)
        assert sandbox.use() == COMPILED
    assert sandbox.use() == LOADED


def test_two_first_runs_at_once_leave_one_good_file(sandbox):
    command, settings = [sys.executable, "-c", USE], os.environ | sandbox.settings
    runs = [subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert all(run.communicate()[0].endswith(LOADED) for run in runs)
    assert len(list(sandbox.cache.iterdir())) == 1
    assert sandbox.use() == LOADED


def test_it_works_where_nothing_can_be_saved(sandbox):
    sandbox.cache.write_text("a file, where the folder should be")
    assert re.fullmatch("compiling\n.*cannot be saved; set FCSOLVE_CACHE_DIR.*\n42 False\n", sandbox.use())


def test_numba_takes_over_when_loading_fails(sandbox):
    no_linker = "import llvmlite.binding as llvm; del llvm.create_lljit_compiler"
    assert sandbox.use(no_linker).endswith("42 True\n")


def test_a_warm_answer_imports_neither_numba_nor_numpy():
    process([*FCSOLVE, "--deal", "1"])
    ran = process([*FCSOLVE, "--deal", "1", "--game", "freecell"], PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    assert "llvmlite.binding" in imported
    assert not imported & {"numba", "numpy"}
