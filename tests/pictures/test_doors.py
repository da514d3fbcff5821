"""Pictures, through the net, at every door."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from PIL import Image

import fcsolve
from benchmarks.pictures import OUTCOMES, generated, labelled, row
from fcsolve.formats import pictures
from scripts.pictures import screens
from tests.pictures.samples import BOARD, art, covered, encoded, heading, screenshot
from tests.support.command import fcsolve as run
from tests.support.command import process
from tests.support.outside import shared


def counts(samples):
    return dict(zip(OUTCOMES, map(int, row("", samples)[2:]), strict=False))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_each_format_is_read(kind):
    assert fcsolve.read_board(encoded(screenshot(), kind)) == BOARD


def test_a_picture_is_read_as_it_is_shown():
    turned = Image.Exif()
    turned[0x0112] = 6
    assert fcsolve.read_board(encoded(screenshot().rotate(90, expand=True), "JPEG", exif=turned)) == BOARD
    framed = Image.new("RGBA", (1500, 900))
    framed.paste(screenshot().quantize(dither=Image.Dither.NONE), (500, 100))
    assert fcsolve.read_board(encoded(framed)) == BOARD


def test_commands_and_calls_take_a_picture(tmp_path):
    (path := tmp_path / "board.png").write_bytes(encoded(screenshot(), compress_level=0) + bytes(10**6))
    solved = run(path, "--fast")
    assert solved.status == 0
    assert str(BOARD) in solved.out
    assert json.loads(run("hint", "--json", stdin=path.read_bytes()).out)["verdict"] == fcsolve.verdict(path)


def test_a_doubtful_picture_gets_no_verdict_but_text_to_correct():
    ran = run(stdin=encoded(covered()))
    with pytest.raises(fcsolve.DoubtfulPictureError) as doubt:
        fcsolve.read_board(encoded(covered()))
    assert (ran.status, ran.out) == (2, "")
    assert BOARD.columns[2][2] in doubt.value.cards
    assert all(card in ran.err.splitlines()[0] for card in doubt.value.cards)
    assert ran.err.endswith(doubt.value.text + "\n")
    assert fcsolve.read_board(doubt.value.text) == BOARD


def test_a_doubt_comes_with_the_command_that_opens_the_editor(tmp_path):
    (path := tmp_path / "my game's end.png").write_bytes(encoded(covered()))
    command = run("hint", path, "--game", "relaxed-freecell").err.splitlines()[0].split("with: ")[1]
    assert shlex.split(command) == ["fcsolve", "play", str(path), "--game", "relaxed-freecell"]


REFUSED = {
    "shows no board": lambda: encoded(Image.linear_gradient("L")),
    "shows no board: ": lambda: encoded(Image.new("I;16", (1, 3000))),
    "only part of a board": lambda: encoded(screenshot().crop((0, 0, screenshot().width * 2 // 3, 999))),
    "damaged or cut short": lambda: encoded(screenshot())[:5000],
    "limit of 50 megapixels": lambda: heading(8000, 6251),
    "larger than the limit of 50": lambda: heading(10**5, 10**5),
    "save it as PNG, JPEG or WebP": lambda: encoded(screenshot(), "BMP"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause):
    ran = run(stdin=REFUSED[cause]())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_text_loads_nothing_for_pictures_and_a_picture_needs_no_numpy():
    program = (
        "import sys, fcsolve; fcsolve.read_board(str(fcsolve.deal(1))); print(*sys.modules);"
        "import fcsolve.formats.pictures.reading; print(*sys.modules)"
    )
    for_text, for_pictures = process([sys.executable, "-c", program]).out.splitlines()
    assert "pictures" not in for_text
    assert not {"PIL", "numpy", "numba", "torch"} & {*for_pictures.split()}
    assert Path(pictures.__file__).with_name("weights.bin").stat().st_size < 10**6


def test_real_screenshots():
    found = counts(labelled(shared("screenshots")))
    assert found["right"] >= 12
    assert found["right and certain"] >= 10
    assert found["wrong and certain"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("harm", screens.HARMS)
def test_no_wrong_board_is_certain(harm):
    found = counts(generated(art(), harm, range(10)))
    assert found["wrong and certain"] == 0
    assert found["right"] > 0
