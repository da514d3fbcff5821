"""What the tests need from outside the repository. Without it they skip, except in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def unavailable(reason, required_by="CI"):
    if os.environ.get(required_by):
        pytest.fail(f"{reason}, and with {required_by} set this test must run")
    pytest.skip(reason)


def shared(name):
    """A file or folder of ../shared. A plain clone has none, so only .ci/run insists on it."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        unavailable(f"../shared/{name} is missing", required_by="FCSOLVE_REQUIRE_SHARED")
    return path


def program(name, debian_package):
    """The path of an installed program."""
    path = shutil.which(name)
    if not path:
        unavailable(f"{name} is not installed (Debian: {debian_package})")
    return path
