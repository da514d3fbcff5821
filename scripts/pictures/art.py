"""What decks are made of: letters, suits and pictures, from fonts and drawn at random."""

import math
import string
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, ImageOps

from scripts.pictures import fonts
from scripts.pictures.dice import BLACK, WHITE, Colour, Dice

Point = tuple[float, float]
SIZE = 48  # of a capital, in pixels


class Glyph(NamedTuple):
    mask: Image.Image
    top: float  # below that of a capital, in capitals


Alphabet = dict[str, Glyph]

# The squarish lettering of printed cards, which no font has. A stroke is a list of points xy on a grid of 7 by 10.
# One that starts with ~ has its corners rounded, and one with _ is a serif. Each sign has one or more forms.
_STROKES = {
    "A": ["09 30 69,16 56,_09 19,_59 69", "09 20 40 69,16 56", "~09 02 20 40 62 69,05 65"],
    "2": ["~02 00 60 64 06 09,09 69,_69 67", "~02 00 60 64 09,09 69"],
    "3": ["00 60 24,~24 64 69 09 07,_00 02", "~02 00 60 64 24,~24 64 69 09 07"],
    "4": ["59 50 06 66,_39 69", "00 06 66,52 59", "49 40 07 67"],
    "5": ["60 00 04,~04 63 69 09 07", "60 10 04,~04 33 64 69 09 08"],
    "6": ["~61 60 00 09 69 64 04 06", "~50 00 09 69 64 04 05", "~40 04 09 69 64 14 05"],
    "7": ["00 60 29,_00 02", "00 60,~60 34 39,_00 02,_29 49"],
    "8": ["~34 04 00 60 64 34,~34 04 09 69 64 34", "~34 13 10 50 53 34,~34 05 09 69 65 34"],
    "9": ["~08 09 69 60 00 05 65 63", "~19 69 60 00 05 65 64", "~29 65 60 00 05 55 64"],
    "10": ["00 09,~25 20 60 69 29 25", "01 10 19,~35 30 70 79 39 35"],
    "J": ["~50 59 09 06,_30 60", "~40 49 09 07,20 60"],
    "Q": ["~05 00 60 69 09 05,36 79", "~05 00 50 58 08 05,~06 36 49 79", "~05 00 60 68 08 05,37 39 69"],
    "K": ["10 19,60 16,34 69,_00 20,_09 29,_40 70,_49 79", "00 09,60 14 69"],
}
_COURT_COLOURS = [(215, 20, 30), (250, 215, 30), (30, 60, 170), BLACK, WHITE, WHITE, (240, 200, 170)]
_PEOPLE = "👸🤴👑🧔👩👨👵👴💂🧙🧝👳🤵👰🦁🐱🐶🦊🐼🦉"
_THINGS = "🌸🌲🌄🏰🌊🍁🐟🦋🔍💡🏠🔄📁🔔🎲🏆⭐🔙⏸🕒🌍🎨📷🔧"


class Art:
    """Without a folder of fonts there is only what is drawn here, and Pillow's own font."""

    def __init__(self, dice: Dice, folder: Path | None = None) -> None:
        self.suits = [_suits(dice) for _ in range(120)]
        self.courts = [_court(dice) for _ in range(120)]
        self.icons = [court.convert("RGBA") for court in self.courts[:4]]
        self.people = self.icons
        self.alphabets = [_alphabet(ImageFont.load_default(64))]
        if folder:
            paths = fonts.find_fonts(folder)
            names = [name for names in fonts.LETTERS.values() for name in names]
            self.alphabets = [_alphabet(ImageFont.truetype(paths[name], 64)) for name in names]
            for name in fonts.SUITS:
                font = ImageFont.truetype(paths[name], 64)
                self.suits += 8 * [[_trimmed(_written(font, sign)) for sign in "♣♦♥♠"]]
            emoji = ImageFont.truetype(paths[fonts.EMOJI], 109)
            self.people = [_emoji(emoji, sign) for sign in _PEOPLE]
            self.icons = [_emoji(emoji, sign) for sign in _THINGS]
            self.courts += [_collage(dice, self.people, self.icons) for _ in range(60)]
        self.indices = [self.alphabets[0] | _stroked(dice) for _ in range(120)]


def stamp(picture: Image.Image, ink: Colour | int, mask: Image.Image, x: float, y: float) -> None:
    picture.paste(ink, (round(x), round(y)), mask)


def sized(picture: Image.Image, width: float, height: float) -> Image.Image:
    return picture.resize((max(1, round(width)), max(1, round(height))), Image.Resampling.BILINEAR)


def _trimmed(mask: Image.Image) -> Image.Image:
    return mask.crop(mask.getbbox())


def _written(font: ImageFont.FreeTypeFont | ImageFont.ImageFont, text: str) -> Image.Image:
    mask = Image.new("L", (130, 120))
    ImageDraw.Draw(mask).text((15, 85), text, 255, font, anchor="ls")
    return mask


def _alphabet(font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Alphabet:
    _, top, _, bottom = _written(font, "K").getbbox() or (0, 0, 0, 0)
    alphabet = {}
    for sign in (*string.ascii_letters, *string.digits, *":#/[]()|-", "10"):
        mask = _written(font, sign)
        box = mask.getbbox() or (0, 0, 1, 1)
        alphabet[sign] = Glyph(ImageOps.scale(mask.crop(box), SIZE / (bottom - top)), (box[1] - top) / (bottom - top))
    return alphabet


def _emoji(font: ImageFont.FreeTypeFont, sign: str) -> Image.Image:
    picture = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(picture).text((0, 0), sign, font=font, embedded_color=True)
    return picture.reduce(2)


def _rounded(points: list[Point], cuts: list[float]) -> list[Point]:
    """Chaikin's cutting of corners."""
    for cut in cuts:
        shares = (cut, 1 - cut)
        inner = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in pairwise(points) for t in shares]
        points = [points[0], *inner, points[-1]]
    return points


def _stroked(dice: Dice) -> Alphabet:
    pen, wide, serifs = dice.randint(9, 21), dice.uniform(6.5, 11), dice.chance(0.7)
    cuts = [dice.uniform(0.12, 0.33), *dice.pick([], [0.25], [0.25, 0.25])]
    alphabet = {}
    for sign, forms in _STROKES.items():
        mask = Image.new("L", (170, 130))
        across = max(wide, pen * 0.68) if sign == "10" else max(wide, pen * 0.5)
        for stroke in dice.choice(forms).split(","):
            if serifs or stroke[0] != "_":
                points = [(20 + int(x) * across, 20 + int(y) * 10.0) for x, y in map(tuple, stroke.strip("~_").split())]
                if stroke[0] == "_" and points[0][1] == points[1][1]:
                    points = [(points[0][0] - pen / 2, points[0][1]), (points[1][0] + pen / 2, points[1][1])]
                ImageDraw.Draw(mask).line(_rounded(points, cuts * (stroke[0] == "~")), 255, pen, "curve")
        mask = _trimmed(mask)
        alphabet[sign] = Glyph(ImageOps.scale(mask, SIZE / mask.height), 0)
    return alphabet


def _suits(dice: Dice) -> list[Image.Image]:
    """Each is drawn as its right half, on a square of 100 with the middle at 0."""

    def shape(*outlines: list[Point]) -> Image.Image:
        mask = Image.new("L", (140, 140))
        for outline in outlines:
            for side in (1, -1):
                ImageDraw.Draw(mask).polygon([(70 + side * x, 20 + y) for x, y in outline], 255)
        return _trimmed(mask).reduce(2)

    def disc(x: float, y: float, radius: float) -> list[Point]:
        return [(x + radius * math.cos(step * 0.2), y + radius * math.sin(step * 0.2)) for step in range(32)]

    def heart() -> list[Point]:
        notch, waist = (0, dice.uniform(16, 32)), (dice.uniform(16, 34), dice.uniform(68, 76))
        lobe = [(dice.uniform(4, 12), 0), (dice.uniform(44, 54), -2), (52, dice.uniform(36, 50))]
        return _rounded([notch, *lobe, waist, (0, 100)], [0.25] * 3)

    stem = [*_rounded([(0, 40), (dice.uniform(1, 6), 55), (4, 88), (dice.uniform(9, 27), 100)], [0.25] * 2), (0, 100)]
    leaf, low, body = dice.uniform(20, 26), dice.uniform(54, 62), dice.uniform(0.76, 0.9)
    club = shape(disc(0, leaf, leaf), disc(50 - leaf, low, leaf), disc(0, 48, dice.uniform(6, 14)), stem)
    side = dice.uniform(19, 26)
    half = [(side, 50 - side), (50, 50)]
    diamond = shape(
        _rounded([(0, 0), *half], [0.25] * 2) + _rounded([(50, 50), (side, 50 + side), (0, 100)], [0.25] * 2)
    )
    spade = shape([(x, (100 - y) * body) for x, y in heart()], stem)
    narrow = dice.uniform(0.7, 1)
    return [club, diamond.resize((round(diamond.width * narrow), diamond.height)), shape(heart()), spade]


def _court(dice: Dice) -> Image.Image:
    """A crown, a face and a robe, in patches and lines. It says nothing of the card."""
    picture = Image.new("RGB", (96, 144), WHITE)
    draw = ImageDraw.Draw(picture)
    colours = _COURT_COLOURS if dice.chance(0.65) else [dice.colour() for _ in range(5)]
    middle, half = dice.uniform(38, 60), dice.uniform(14, 30)
    for top, bottom, reach in ((40, 80, 52), (14, 44, half), (dice.uniform(0, 6), 18, half + 5)):
        draw.rounded_rectangle((middle - reach, top, middle + reach, bottom), dice.randint(0, 9), dice.choice(colours))
        for _ in range(dice.randint(6, 22)):
            x, y = middle + dice.uniform(-reach, reach), dice.uniform(top, bottom)
            points = [(x + dice.uniform(-11, 11), y + dice.uniform(-8, 8)) for _ in range(dice.randint(3, 5))]
            if dice.chance(0.5):
                draw.polygon(points, dice.choice(colours), dice.pick(BLACK, colours[2], None))
            else:
                draw.line(_rounded(points, [0.25]), dice.pick(BLACK, colours[2]), dice.randint(1, 2))
    picture.paste(picture.crop((0, 0, 96, 72)).rotate(180), (0, 72))
    return picture


def _collage(dice: Dice, people: list[Image.Image], things: list[Image.Image]) -> Image.Image:
    """A court with the soft shades of a painting."""
    picture = Image.new("RGB", (96, 144), dice.pick(WHITE, WHITE, dice.colour(150)))
    for _ in range(dice.randint(4, 14)):
        size = dice.uniform(20, 60)
        thing = sized(dice.choice(things).rotate(dice.uniform(0, 360)), size, size)
        picture.paste(thing, (dice.randint(-15, 70), dice.randint(20, 55)), thing)
    size = dice.uniform(40, 66)
    head = sized(dice.choice(people), size, size)
    picture.paste(head, (dice.randint(14, 34), dice.randint(-4, 4)), head)
    picture.paste(picture.crop((0, 0, 96, 72)).rotate(180), (0, 72))
    return picture
