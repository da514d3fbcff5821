"""Clocks, child processes and tables, for every benchmark."""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import NamedTuple

import fcsolve
from fcsolve.engine.runtime.target import host_cpu


class Finished(NamedTuple):
    output: str
    wall_seconds: float
    cpu_seconds: float
    peak_bytes: int


class Child:
    """A process that starts at once. It may cache bytecode, as an installed program has."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(environment or {})}
        self._output = tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed in finish
        self._started = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=self._output, stderr=subprocess.STDOUT, env=settings
        )

    def finish(self) -> Finished:
        _, status, usage = os.wait4(self._process.pid, 0)
        wall = time.perf_counter() - self._started
        self._process.returncode = os.waitstatus_to_exitcode(status)
        with self._output as file:
            file.seek(0)
            output = file.read()
        if status:
            sys.exit(f"{self._process.args!r} failed:\n{output}")
        return Finished(output, wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def setting() -> dict[str, object]:
    """The versions and hardware that a figure belongs to."""
    return {
        "fcsolve": fcsolve.__version__,
        "python": platform.python_version(),
        **{package: version(package) for package in ("numba", "llvmlite")},
        "system": f"{platform.system()} {platform.machine()}",
        "cpu": host_cpu()[0],
        "cores": os.cpu_count(),
    }


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """In Markdown, ready for the docs."""
    for row in (header, ["---", *["---:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
