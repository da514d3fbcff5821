"""The two programs of docs/library.md."""

import io
import re

import pytest

from tests.support.outside import ROOT

GAME, STUDY = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "library.md").read_text("utf-8"), re.DOTALL)


def test_the_game_loop(monkeypatch, capsys):
    typed = "a1 hello 26 76 72 72 5a 27 57 67 1b 61 41 4h 4h 41 45 34 3c 6d 5b"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed.replace(" ", "\n")))
    exec(GAME, {})
    printed = capsys.readouterr().out
    assert len(GAME.splitlines()) == 10
    assert "cell a is empty" in printed
    assert printed.count("\nsolvable\n") == len(typed.split())
    assert printed.endswith("You won.\n")


def test_the_study(monkeypatch, tmp_path):
    pytest.importorskip("pandas")
    pytest.importorskip("matplotlib").use("agg")
    monkeypatch.chdir(tmp_path)
    exec(STUDY, names := {})
    assert len(names["deals"]) == 1000
    assert names["means"][4] < names["means"][12] < names["means"][16]
    assert (tmp_path / "aces.png").read_bytes().startswith(b"\x89PNG")
