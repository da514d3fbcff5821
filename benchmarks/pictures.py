"""How often a screenshot is read rightly, how often that is certain, and whether a wrong board ever is."""

import io
import shutil
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from statistics import median

import click
import psutil

import fcsolve
from benchmarks.measuring import timed
from benchmarks.tables import ROOT, publish, table, write_option
from fcsolve.formats.pictures.decoding import pixels_of
from fcsolve.formats.pictures.marks import look_at
from fcsolve.formats.pictures.reading import Reading, read_sight
from fcsolve.game.table import Position
from fcsolve.game.terms import Terms
from fcsolve.web.site.files import site_files
from fcsolve.web.site.folder import SiteFolder
from fcsolve.web.site.pyodide import pyodide_files
from scripts.pictures import fonts, screens
from scripts.pictures.art import Art
from scripts.pictures.dice import Dice

SEED = 100_000_000  # training uses another
GAMES = tuple(map(fcsolve.Rules, ("freecell",) * 8 + ("eight-off", "seahaven")))
UNUSUAL = (*(fcsolve.Rules(cells=n) for n in (1, 2, 3, 5, 6)), *(fcsolve.Rules(columns=n) for n in (5, 6, 7, 9, 10)))
OUTCOMES = ("right", "right and certain", "refused", "wrong and certain")

Sample = tuple[bytes, fcsolve.Board | None]


def labelled(folder: Path) -> Iterator[Sample]:
    """A picture without a text beside it cannot be read with certainty."""
    for path in _pictures(folder):
        label = path.with_suffix(".txt")
        yield path.read_bytes(), fcsolve.read_board(label) if label.exists() else None


def _pictures(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if path.suffix in (".png", ".jpg", ".webp")]


def generated(art: Art, harm: str, seeds: Iterable[int], games: Sequence[fcsolve.Rules] = GAMES) -> Iterator[Sample]:
    for dice in map(Dice, seeds):
        board = screens.played(dice, dice.choice(games), dice.pick(0, 5, 20, 60, 150), is_numbered=dice.chance(1 / 3))
        if dice.chance(1 / 3):
            board = screens.on_the_way_to_a_win(dice, board)
        file = io.BytesIO()
        screens.screenshot(dice, screens.laid_out(dice, art, board), harm).save(file, "PNG", compress_level=1)
        yield file.getvalue(), board


def read(data: bytes) -> Reading | None:
    try:
        return read_sight(look_at(pixels_of(data)), Terms())
    except fcsolve.InputError:
        return None


def is_same(one: Position, other: Position) -> bool:
    """But for the order of the cells."""
    piles = [(it.columns, sorted(map(str, it.cells)), dict(it.foundations), it.rules) for it in (one, other)]
    return piles[0] == piles[1]


def row(name: str, samples: Iterable[Sample]) -> list[str]:
    counts, seconds = Counter[str](), []
    for data, board in samples:
        reading, spent = timed(lambda data=data: read(data))  # type: ignore[misc]
        is_right = bool(reading and board and is_same(reading.position, board))
        is_certain = bool(reading and reading.is_certain)
        met = is_right, is_right and is_certain, not reading, is_certain and not is_right
        counts.update(outcome for outcome, is_met in zip(OUTCOMES, met, strict=True) if is_met)
        seconds.append(spent)
    times = (f"{each:.2f} s" for each in (median(seconds), max(seconds)))
    return [name, str(len(seconds)), *(str(counts[outcome]) for outcome in OUTCOMES), *times]


def in_browser(folder: Path, pyodide: str | None) -> list[float]:
    """The CPU seconds of all Chromium's processes, from choosing each picture on the site until its reading shows."""
    from playwright.sync_api import sync_playwright

    from benchmarks.play import OFFLINE
    from benchmarks.site import FOLDER, SlowLine

    def spent() -> float:
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))

    SiteFolder(str(FOLDER)).write(site_files(pyodide_files(pyodide), sys.exit))
    host, seconds = ThreadingHTTPServer(("127.0.0.1", 0), partial(SlowLine, directory=FOLDER)), []
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE).new_page()
        page.set_default_timeout(300_000)
        page.goto(f"http://127.0.0.1:{host.server_port}/#deal=1")
        page.wait_for_selector("#verdict.won")
        for path in _pictures(folder):
            started = spent()
            page.set_input_files("#photos", path)
            page.wait_for_selector("#felt[aria-busy=false]", state="attached")
            seconds.append(spent() - started)
    return seconds


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--count", default=1000, help="Generated pictures.")
@click.option("--fonts", "font_folder", default=fonts.FOLDER, type=click.Path(path_type=Path))
@click.option("--pyodide")
@write_option
def main(folders: tuple[Path, ...], count: int, font_folder: Path, pyodide: str | None) -> None:
    art, kinds = Art(Dice(SEED), font_folder), len(screens.HARMS)
    folders = folders or (ROOT.parent / "shared" / "screenshots",)
    read(next(generated(art, "whole", [0]))[0])  # loads the kernel
    rows = [row(f"real: {folder.name}", labelled(folder)) for folder in folders]
    for first, harm in enumerate(screens.HARMS):
        rows.append(row(f"generated: {harm}", generated(art, harm, range(SEED + first, SEED + count, kinds))))
    rows.append(row("generated: unusual", generated(art, "whole", range(SEED, SEED + count // kinds), UNUSUAL)))
    seconds = in_browser(folders[0], pyodide)
    method = (
        "No game is named. The times are of the CPU, from a file's bytes to its reading. On the site, all of Chromium"
        f" spends a median of {median(seconds):.1f} s on the first row's pictures, and at most {max(seconds):.1f} s."
    )
    publish("docs/pictures.md", "pictures", table(["pictures", "count", *OUTCOMES, "median", "slowest"], rows), method)


if __name__ == "__main__":
    main()
