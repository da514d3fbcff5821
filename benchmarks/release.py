"""The first release, unpacked from the repository's history, to be run beside today's code."""

import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

COMMIT = "84d1a7e"

_ROOT = Path(__file__).resolve().parents[1]


def release_environment() -> dict[str, str]:
    """The settings under which a new Python process imports the release as `fcsolve`."""
    folder = _ROOT / "work" / f"release-{COMMIT}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            packed = Path(draft, "release.zip")
            subprocess.run(["git", "archive", "-o", packed, COMMIT, "solver"], cwd=_ROOT, check=True)
            with zipfile.ZipFile(packed) as archive:
                archive.extractall(draft)
            shutil.move(Path(draft, "solver"), folder)
    return {"PYTHONPATH": str(folder)}
