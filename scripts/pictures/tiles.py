"""Small parts of random tables, with what the net should say of each square of 8 pixels."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from scripts.pictures.art import Art
from scripts.pictures.dice import Dice
from scripts.pictures.tables import Position, Table, compressed

WIDTH, HEIGHT, SQUARE = 224, 144, 8
UNIT = 14  # sizes are given as the logarithm of their ratio to this
# The planes of a target. CARD and SLOT are 1 or 0, or -1 where either answer will do.
CARD, SLOT, DX, DY, SIZE, INSET, WIDE, UNCOVERED, RANK, SUIT = range(10)

Tile = tuple[NDArray[np.uint8], NDArray[np.float32]]
_FILTERS = [Image.Resampling.BILINEAR] * 3 + [Image.Resampling.BICUBIC, Image.Resampling.BOX]


def _any_cards(dice: Dice) -> Position:
    """Not a true position, so that nothing is learned from a card's neighbours."""

    def card() -> int | None:
        return dice.randrange(52) if dice.chance(0.45) else None

    lengths = [dice.pick(0, dice.randint(1, 5), *[dice.randint(6, 13)] * 9) for _ in range(8)]
    columns = [dice.choices(range(52), k=length) for length in lengths]
    return Position(columns, [card() for _ in range(4)], [card() for _ in range(4)])


def _corner(dice: Dice, table: Table, width: int, height: int) -> tuple[int, int]:
    """Most tiles are full of cards, as those are the hardest to learn."""
    if dice.chance(0.02):
        return 0, -height - 9
    if dice.chance(0.22):
        focus = dice.choice([place for place in table.places if place.uncovered])
        return round(focus.x - width * dice.uniform(0.05, 0.6)), round(focus.y - height * dice.uniform(0.05, 0.7))
    covered = [place for place in table.places if not place.uncovered] or table.places
    focus, first = dice.choice(covered), min(place.y for place in covered)
    left = min(focus.x, max(place.x for place in covered) + table.deck.width - width * 0.8)
    return round(left - table.unit * dice.uniform(0, 1.5)), round(first + table.unit * dice.uniform(-3.2, 3))


def _fringed(picture: Image.Image) -> Image.Image:
    """As when text is drawn to a third of a pixel, with red and blue at its edges."""
    red, green, blue = picture.split()
    red, blue = (Image.blend(it, ImageChops.offset(it, way, 0), 0.35) for it, way in ((red, 1), (blue, -1)))
    return Image.merge("RGB", (red, green, blue))


def tile(dice: Dice, art: Art) -> Tile:
    unit = dice.scale(13, 19) if dice.chance(0.75) else dice.scale(9, 13)  # small ranks only need to be noticed
    zoom = max(7.5, unit * dice.scale(0.55, 1.5)) / unit  # of the screen, against the tile
    table = Table(dice, art, unit * zoom, _any_cards(dice))
    width, height = round(WIDTH * zoom), round(HEIGHT * zoom)
    left, top = _corner(dice, table, width, height)
    picture = table.paint((left, top, left + width, top + height))
    hidden = None
    if dice.chance(0.05):
        x, y = dice.randrange(width), dice.randrange(height)
        hidden = (x, y, x + round(width * dice.uniform(0.1, 0.6)), y + round(height * dice.uniform(0.15, 0.6)))
        table.scenery.cover(picture, hidden)
    if dice.chance(0.04):
        picture = _fringed(picture)
    if dice.chance(0.25):
        picture = compressed(picture, dice.randint(30, 92))
    if dice.chance(0.012):
        picture = picture.convert("L").convert("RGB")
    if zoom < 0.85 and dice.chance(0.25):  # enlarged as pixel art is
        picture = picture.resize((3 * width, 3 * height), Image.Resampling.NEAREST)
    picture = picture.resize((WIDTH, HEIGHT), dice.choice(_FILTERS))

    def shown(x: float, y: float, reach: float) -> bool:
        """Whether a square about the point is in sight, or with a negative reach, some of it."""
        if hidden and hidden[0] - reach < x < hidden[2] + reach and hidden[1] - reach < y < hidden[3] + reach:
            return False
        return reach < x < width - reach and reach < y < height - reach

    deck, marks = table.deck, []
    for place in table.places:
        x, y = round(place.x) - left, round(place.y) - top
        if not (-deck.width < x < width and -3 * table.unit < y < height):
            continue
        mark = [0.0] * 10
        if place.card is None:
            mark[SLOT] = 1 if shown(x, y, 2) and shown(x + 2 * table.unit, y + 2 * table.unit, 0) else -1
            spot: tuple[float, float] = x, y
        else:
            inset = deck.face(place.card)[1]
            spot = x + inset, y + deck.top + table.unit / 2
            needs = 0.85 * deck.width if "far" in deck.index else max(inset + 2 * table.unit, 0.45 * deck.width)
            whole = shown(*spot, table.unit * 0.35) and x > -table.unit and x + min(needs, deck.width) < width
            mark[CARD], mark[INSET] = 1 if whole else -1, inset / deck.width
            mark[UNCOVERED] = place.uncovered and all(shown(spot[0], spot[1] + n * table.unit, 0) for n in (1, 2))
            mark[SUIT], mark[RANK] = divmod(place.card, 13)
        mark[DX], mark[DY] = spot[0] * WIDTH / width, spot[1] * HEIGHT / height
        mark[SIZE], mark[WIDE] = math.log(unit / UNIT), math.log(deck.width / zoom / (4 * UNIT))
        if shown(*spot, -table.unit * 0.4):
            marks.append(mark)
    return np.asarray(picture), _target(np.array(marks, np.float32))


def _target(marks: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each square answers for the nearest mark, if that is near enough."""
    down, across = (np.mgrid[: HEIGHT // SQUARE, : WIDTH // SQUARE] + 0.5) * SQUARE
    if not len(marks):
        return np.zeros((*down.shape, 10), np.float32)
    distances = np.maximum(abs(marks[:, DX, None, None] - across) / 6, abs(marks[:, DY, None, None] - down) / 5)
    target: NDArray[np.float32] = marks[distances.argmin(0)]
    distance = distances.min(0)[..., None]
    target[..., DX], target[..., DY] = (target[..., DX] - across) / SQUARE, (target[..., DY] - down) / SQUARE
    kinds = target[..., [CARD, SLOT]]
    target[..., [CARD, SLOT]] = np.where(distance <= 1, kinds, np.where(distance <= 1.6, -abs(kinds), 0))
    return target
