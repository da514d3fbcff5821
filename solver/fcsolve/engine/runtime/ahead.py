"""Compiles the kernels that a first run did not need, in the background, so that nobody waits twice.

Run as a program, it compiles those that are not saved yet, and ends.
"""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress

from fcsolve.engine.runtime.building import Build, claim, python_settings
from fcsolve.engine.runtime.saved import Name, Saved, cache_directory

# Those that are likeliest to be needed come first.
KERNELS = [
    Name("tuned", (False,)),
    Name("shortest"),
    Name("playout"),
    Name("fitting"),
    Name("tuned", (True,)),
    Name("general"),
    Name("beam"),
    Name("net"),
]
_NICENESS = 10

_started: list["subprocess.Popen[bytes]"] = []


def start() -> None:
    """The process holds none of our streams, nor our folder or terminal, and gives way to all other work."""
    if _started or all(Saved(name).read() for name in KERNELS):
        return
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    folder, nowhere = os.path.abspath(cache_directory()), subprocess.DEVNULL
    places = {"FCSOLVE_CACHE_DIR": folder, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=python_settings() | places,
            cwd=folder,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            start_new_session=True,
            creationflags=flags,
        )
        _started.append(process)


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    for name in KERNELS:
        with ExitStack() as stack:
            if claim(file := Saved(name), stack) and not file.read():
                file.write(Build(name, stack).code())


if __name__ == "__main__":
    main()
