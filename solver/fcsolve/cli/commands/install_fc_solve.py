"""`fcsolve install-fc-solve`: puts the stand-in on the PATH, which installing the package never does."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import click

from fcsolve.cli import terminal
from fcsolve.game.errors import InputError
from fcsolve.saving import write_text

_SIGNATURE = "Written by fcsolve install-fc-solve."
_IS_WINDOWS = os.name == "nt"


@click.command()
@click.argument("directory", default="~/.local/bin")
@click.option("--remove", is_flag=True, help="Take it away again.")
def install(directory: str, remove: bool) -> None:
    """Put the stand-in on the PATH under the name fc-solve.

    This writes a small script into DIRECTORY (default: ~/.local/bin). It never replaces or removes another program.
    """
    script = Path(os.path.abspath(os.path.expanduser(directory)), "fc-solve.cmd" if _IS_WINDOWS else "fc-solve")
    if os.path.lexists(script) and not _is_ours(script):
        raise InputError(f"{script} is another program, and is left as it is; name another directory")
    if not remove:
        _install(script)
    elif script.exists():
        script.unlink()
        print(f"Removed {script}")
    else:
        raise InputError(f"there is no {script} to remove")


def _install(script: Path) -> None:
    script.parent.mkdir(parents=True, exist_ok=True)
    write_text(script, _launcher())
    script.chmod(0o755)
    print(f"Installed {script}")
    found = shutil.which("fc-solve")
    if not found or not script.samefile(found):
        problem = f"{found} comes first" if found else "it is not found yet"
        terminal.warn(f"{problem}; put {script.parent} at the start of PATH")


def _launcher() -> str:
    # -P keeps the client's working directory off the import path.
    if _IS_WINDOWS:
        return f'@rem {_SIGNATURE}\r\n@"{sys.executable}" -P -m fcsolve fc-solve %*\r\n'
    return f'#!/bin/sh\n# {_SIGNATURE}\nexec {shlex.quote(sys.executable)} -P -m fcsolve fc-solve "$@"\n'


def _is_ours(script: Path) -> bool:
    if not script.is_file():
        return False
    with script.open("rb") as file:
        return _SIGNATURE.encode() in file.read(100)
