"""Ctrl-C is heard from inside each kernel. How soon is a matter of slices, which are counted, not timed."""

import signal
import subprocess
import sys
import time
from operator import attrgetter

import psutil
import pytest

from fcsolve import Limits, Rules, deal, solve
from fcsolve.engine.playout.games import play_games
from fcsolve.engine.runtime import loader
from fcsolve.engine.shortest.passes import Passes
from fcsolve.engine.tuned.batch import TunedSweeper

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="only a console can send Ctrl-C there")

HEAD_START, FOR_EVER = 0.1, 60  # CPU seconds: to be well inside the kernel, and to give up on a process that is deaf
HARD_DEAL, HARD_RULES = 2, Rules(cells=1, columns=12, empty="none")
HARD_OPTIONS = [f"--{name}={value}" for name, value in HARD_RULES.to_json().items()]

# Says when it has loaded its kernel, and then starts on minutes of work.
LIBRARY = """
import sys
from fcsolve import *
from fcsolve.cli.main import main
from fcsolve.engine.tuned.batch import TunedSweeper
from fcsolve.engine.playout.games import play_games
try:
    {}
    print("ready", file=sys.stderr, flush=True)
    {}
except KeyboardInterrupt:
    sys.exit(130)
"""


def command_line(*arguments):
    arguments = list(map(str, arguments))
    return f"main({[*arguments, '--max-states=30000']})", f"sys.exit(main({arguments}))"


WORK = {
    "one board": command_line("--deal", HARD_DEAL, "--fast", *HARD_OPTIONS),
    "one board of a survey": command_line("survey", f"{HARD_DEAL}-{HARD_DEAL}", *HARD_OPTIONS),
    "many deals": ("sweeper = TunedSweeper(Rules())", "sweeper.decide_deals(range(1, 5_000_000))"),
    "a shortest win": command_line("--deal", 100_000_005, "--shortest"),
    "simulated games": ("play_games(deal(1), 1)", "play_games(deal(1), 10**9)"),
}


def lasts(process, seconds):
    """Whether the process is still running when it has taken that much more of the processor."""
    deadline = sum(process.cpu_times()[:2]) + seconds
    while process.poll() is None:
        if sum(process.cpu_times()[:2]) > deadline:
            return True
        time.sleep(0.01)
    return False


@pytest.mark.parametrize("work", WORK)
def test_ctrl_c_ends_the_work(work):
    command = [sys.executable, "-c", LIBRARY.format(*WORK[work])]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "ready\n" in process.stderr
            assert lasts(process, HEAD_START), "the work is too easy to be interrupted"
            process.send_signal(signal.SIGINT)
            assert not lasts(process, FOR_EVER), "Ctrl-C was not heard"
        finally:
            if process.poll() is None:
                process.kill()
        assert (process.returncode, "Traceback" in process.stderr.read()) == (130, False)


SLICED = {
    "one board": (
        lambda: TunedSweeper(HARD_RULES, Limits(max_states=600_000)).decide_deals([HARD_DEAL]),
        attrgetter("leaps_taken"),
        110_000,
    ),
    "many deals": (lambda: TunedSweeper(Rules()).decide_deals(range(1, 20_001)), attrgetter("finished"), 4_000),
    "simulated games": (lambda: play_games(deal(1), 2_000), attrgetter("games"), 300),
}


@pytest.mark.parametrize(("work", "done", "most"), SLICED.values(), ids=list(SLICED))
def test_a_kernel_comes_back_after_a_small_slice(monkeypatch, work, done, most):
    slices, load = [], loader.load

    def measured(*name):
        def run(state):
            before, answer = done(state), load(*name)(state)
            slices.append(done(state) - before)
            return answer

        return run

    monkeypatch.setattr(loader, "load", measured)
    work()
    assert 0 < max(slices) < most < sum(slices) / 4


def test_a_shortest_win_is_sought_in_small_slices(monkeypatch):
    slices, advance = [], Passes.advance

    def measured(passes, visits):
        before = passes.visited
        advance(passes, visits)
        slices.append(passes.visited - before)

    monkeypatch.setattr(Passes, "advance", measured)
    assert solve(deal(100_000_005), length="shortest", limits=Limits(max_states=400_000)).limit == "states"
    assert max(slices) < 50_000
