"""The budget, and arenas as each system treats them."""

import signal
import sys

import psutil
import pytest

from fcsolve.engine.runtime import memory, pages
from fcsolve.engine.runtime.memory import Arena, affordable, budget
from tests.support.command import process

MIB = 2**20
IMPORTS = "from fcsolve.engine.runtime.memory import *\n"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Lays out the files of control groups, on a machine of 8 GiB."""

    def lay_out(own_groups, limits):
        for path, text in {"own": own_groups, **limits}.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(f"{text}\n")

    monkeypatch.setattr(memory, "_OWN_GROUPS", str(tmp_path / "own"))
    monkeypatch.setattr(memory, "_GROUPS", str(tmp_path))
    monkeypatch.setattr(memory, "_installed", memory._installed.__wrapped__)
    monkeypatch.setattr(memory, "_address_room", lambda: sys.maxsize)
    monkeypatch.setattr(pages, "physical_memory", lambda: 8192 * MIB)
    return lay_out


@pytest.mark.parametrize(
    ("own_groups", "limits", "megabytes"),
    [
        ("0::/", {"memory.max": "max"}, 6144),
        ("0::/", {"memory.max": 1024 * MIB}, 768),
        ("0::/slurm/job/step", {"slurm/job/memory.max": 400 * MIB, "slurm/job/step/memory.max": "max"}, 300),
        ("0::/mine", {"theirs/memory.max": 400 * MIB}, 6144),
        ("5:cpu:/\n4:memory:/docker/abc", {"memory/memory.limit_in_bytes": 1024 * MIB}, 768),
        ("4:memory:/job", {"memory/job/memory.limit_in_bytes": 2**63 - 4096}, 6144),
    ],
)
def test_the_budget_is_three_quarters_of_the_tightest_limit(machine, own_groups, limits, megabytes):
    machine(own_groups, limits)
    assert budget() == affordable(2**45) == Arena(2**45).size == megabytes * MIB
    assert affordable(MIB) == MIB


def test_the_size_of_the_machine_is_real():
    assert pages.physical_memory() == psutil.virtual_memory().total


def test_under_a_limit_on_addresses_the_budget_is_granted_and_then_less():
    script = f"""{IMPORTS}
import resource
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
before = budget()
first, second = Arena(2**32), Arena(2**32)
print(before, first.size, budget(), second.size)"""
    before, first, after, second = map(int, process([sys.executable, "-c", script]).out.split())
    assert 6e8 < before < 7.5e8
    assert first == pytest.approx(before, rel=0.01) == after
    assert 0 < second < 10**9 - first


def test_released_pages_leave_the_process_and_come_back_as_zeros():
    arena, size = Arena(2**32), 64 * MIB
    arena.commit(size)
    arena.memory[:size] = b"x" * size
    held = psutil.Process().memory_info().rss
    arena.release()
    assert psutil.Process().memory_info().rss < held - size // 2
    arena.commit(size)
    assert not any(arena.memory[:size:4096])


def test_the_addresses_last_as_long_as_a_view_of_them():
    arena = Arena(MIB)
    address, view = arena.address, arena.memory[8:]
    del arena
    assert address in memory._reserved
    del view
    assert address not in memory._reserved


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        ("arena.commit(2**20 + 1)", 0),
        ("arena.commit(2**60)", 0),
        ("arena.commit(2**20)", -signal.SIGSEGV),
        ("arena.commit(2**21); arena.release()", -signal.SIGSEGV),
    ],
)
def test_in_strict_mode_only_committed_pages_can_be_touched(steps, status):
    script = f"{IMPORTS}arena = Arena(2**22); {steps}; arena.memory[2**20] = 1"
    assert process([sys.executable, "-c", script], FCSOLVE_STRICT_MEMORY="1").status == status


def test_a_refused_commit_is_an_error_that_changes_nothing(monkeypatch):
    monkeypatch.setattr(pages, "NEED_COMMIT", True)
    arena = Arena(4 * MIB)
    arena.commit(MIB)
    monkeypatch.setattr(pages, "commit", lambda address, size: False)
    with pytest.raises(MemoryError):
        arena.commit(2 * MIB)
    assert arena.committed == MIB
