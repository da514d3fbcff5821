"""What a screen has besides cards: a background, words, icons and dialogs. The net must see no card in them."""

import string

import numpy as np
from PIL import Image, ImageDraw

from scripts.pictures.art import SIZE, Alphabet, Art, sized, stamp
from scripts.pictures.dice import BLACK, WHITE, Colour, Dice

Box = tuple[int, int, int, int]
_WORDS = (
    *("Game", "Score: 0", "Moves: 27", "Time 4:58", "Undo", "New", "Hint", "FreeCell", "#11982", "Cards Left: 52"),
    *("Quit", "10:23", "Options", "Deal", "Auto", "Help", "the", "to", "cell", "Keys:", "Stock", "(Q)uit", "-"),
)


class Scenery:
    def __init__(self, dice: Dice, art: Art, unit: float) -> None:
        self.dice, self.art, self.unit = dice, art, unit

    def background(self, felt: Colour, width: int, height: int) -> Image.Image:
        dice = self.dice
        kind = dice.weighted({"flat": 8, "shaded": 4, "grain": 4, "stripes": 2, "photograph": 1.5, "dots": 0.7})
        if kind == "flat":
            return Image.new("RGB", (width, height), felt)
        if kind == "dots":
            return Image.new("L", (width, height), dice.randint(120, 235)).convert("1").convert("RGB")
        if kind == "photograph":
            picture = Image.new("RGB", (68, 64), felt)
            icon = dice.choice(self.art.icons)
            picture.paste(icon, (0, 0), icon)
            return sized(Image.blend(picture, Image.new("RGB", picture.size, felt), 0.4), width, height)
        shape = {"shaded": (3, 3), "grain": (height // 2, width // 2), "stripes": dice.pick((60, 3), (3, 60))}[kind]
        noise = np.random.default_rng(dice.getrandbits(32)).standard_normal((*shape, 1), np.float32)
        tones = np.clip(felt + noise * dice.uniform(3, 16), 0, 255).astype(np.uint8)
        return sized(Image.fromarray(tones), width, height)

    def clutter(self, picture: Image.Image, x: float, y: float) -> None:
        """An icon or some words, perhaps on a button or a bar."""
        dice, size, draw = self.dice, self.unit * self.dice.scale(0.5, 1.7), ImageDraw.Draw(picture)
        if dice.chance(0.2):
            icon = sized(dice.choice(self.art.icons + self.art.people), 2 * size, 2 * size)
            picture.paste(icon, (round(x), round(y)), icon)
            return
        if dice.chance(0.15):
            draw.ellipse((x - size, y - size, x + 2 * size, y + 2 * size), None, dice.pick(WHITE, BLACK), 2)
        elif dice.chance(0.55):
            reach = dice.pick(0, 0, picture.width)
            box = (x - size - reach, y - size * 0.6, x + size * dice.uniform(2, 9) + reach, y + size * 1.7)
            fill = dice.pick(dice.colour(), WHITE, dice.grey(200, 245), dice.colour(0, 50))
            draw.rounded_rectangle(box, dice.randint(0, 6), fill, dice.pick(None, dice.colour()))
        ink, alphabet = dice.pick(WHITE, BLACK, dice.colour()), dice.choice(self.art.alphabets)
        lines, words = (dice.randint(1, 3), dice.randint(2, 4)) if dice.chance(0.15) else (1, 1)
        for line in range(lines):
            text = " ".join(self._word() for _ in range(words))
            stamp(picture, ink, written(alphabet, text, size), x, y + 1.8 * size * line)

    def _word(self) -> str:
        dice = self.dice
        signs = dice.pick(string.ascii_letters, string.digits + ":/")
        return dice.pick(dice.choice(_WORDS), "".join(dice.choices(signs, k=dice.randint(1, 7))))

    def cover(self, picture: Image.Image, box: Box) -> None:
        """A dialog or a notice, over the cards."""
        dice = self.dice
        fill = dice.pick(WHITE, dice.grey(190, 245), dice.colour(), dice.colour(0, 60))
        ImageDraw.Draw(picture).rounded_rectangle(box, dice.randint(0, 6), fill, dice.colour(0, 160))
        inside, words = picture.crop(box), written(dice.choice(self.art.alphabets), self._word(), self.unit * 0.8)
        stamp(inside, dice.pick(BLACK, WHITE), words, self.unit, self.unit)
        picture.paste(inside, box[:2])


def written(alphabet: Alphabet, text: str, size: float) -> Image.Image:
    """A mask whose capitals are `size` high, and start at its top."""
    line, x = Image.new("L", (2 * SIZE * len(text), round(1.4 * SIZE))), 0
    for sign in text:
        if sign != " ":
            stamp(line, 255, alphabet[sign].mask, x, alphabet[sign].top * SIZE)
        x += round(0.45 * SIZE) if sign == " " else alphabet[sign].mask.width + SIZE // 8
    return sized(line.crop((0, 0, x, line.height)), x * size / SIZE, 1.4 * size)
