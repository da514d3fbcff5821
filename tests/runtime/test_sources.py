"""A kernel is compiled again when one of its sources changes. So it may import nothing else of the package."""

import sys
from pathlib import Path

import pytest

import fcsolve
from tests.support.command import process

KERNELS = sorted(entry.parents[1].name for entry in Path(fcsolve.__file__).parent.glob("engine/*/kernel/entry.py"))

STRAYS = """
import sys
import fcsolve.engine.{kernel}.kernel.entry, {also}
from fcsolve.engine.runtime.target import sources
listed, above = sources("{kernel}"), ("fcsolve.version", "fcsolve.game", "fcsolve.engine", "fcsolve.engine.{kernel}")
files = {{name: module.__file__ for name, module in sys.modules.items() if name.startswith("fcsolve.")}}
print(*(name for name, file in files.items() if file not in listed and name not in above))
"""


def strays(kernel, also="sys"):
    ran = process([sys.executable, "-c", STRAYS.format(kernel=kernel, also=also)])
    assert ran.status == 0, ran.err
    return ran.out.split()


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernel_imports_only_what_the_key_of_its_cache_covers(kernel):
    assert strays(kernel) == []


def test_a_stray_import_is_noticed():
    assert "tuned" in KERNELS
    assert "fcsolve.game.errors" in strays("playout", also="fcsolve.game.errors")
