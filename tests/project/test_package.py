"""The wheel holds all that the program needs."""

import sys
import zipfile

from tests.support.command import FCSOLVE, process
from tests.support.outside import ROOT


def test_the_wheel_runs_outside_the_checkout_and_writes_nothing_there(tmp_path):
    built = process([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)], cwd=ROOT)
    assert built.status == 0, built.err
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    files = set(site.rglob("*"))
    assert site / "fcsolve" / "py.typed" in files

    def run(*command):
        return process(command, cwd=tmp_path, PYTHONPATH=str(site), PYTHONDONTWRITEBYTECODE="1")

    assert run(sys.executable, "-c", "import fcsolve; print(fcsolve.__file__)").out.startswith(str(site))
    assert "Solvable" in run(*FCSOLVE, "--deal", "1", "--html", "page.html").out
    assert (tmp_path / "page.html").exists()
    assert set(site.rglob("*")) == files
