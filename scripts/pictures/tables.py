"""A position laid out and painted as some program might."""

import io
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from scripts.pictures.art import Art, sized, stamp
from scripts.pictures.decks import Deck
from scripts.pictures.dice import BLACK, WHITE, Dice, mix
from scripts.pictures.scenery import Box, Scenery, written

# What programs write above their columns, and above their cells and foundations.
_LABELS = [
    ("1 2 3 4 5 6 7 8 9 10", "a b c d home"),
    ("1 2 3 4 5 6 7 8 9 10", "A B C D E F G H"),
    ("a b c d e f g h i j", "w x y z Cell Fnd"),
    ("A S D F J K L Q W E", "1 2 3 4 5 6 7 8"),
    ("#0 #1 #2 #3 #4 #5 #6 #7 #8 #9", "F1 F2 F3 F4 T1 T2"),
    ("[1] [2] [3] [4] [5] [6] [7] [8] [9]", "Free Home"),
]


class Position(NamedTuple):
    """A card is 13 * suit + rank. A cell, or a foundation, holds one card or None."""

    columns: list[list[int]]
    cells: list[int | None]
    foundations: list[int | None]


class Place(NamedTuple):
    """Where a card is, or an empty slot."""

    x: float
    y: float
    card: int | None
    uncovered: bool = True
    is_first: bool = True  # of its pile


class Table:
    def __init__(self, dice: Dice, art: Art, unit: float, position: Position) -> None:
        self.dice, self.art, self.unit = dice, art, unit
        green = dice.between((0, 70, 0), (70, 175, 110))
        wood = dice.between((110, 60, 20), (215, 160, 100))
        self.felt = dice.pick(green, green, green, wood, dice.colour(), dice.colour(0, 70), dice.colour(215))
        self.deck = Deck(dice, art, unit, self.felt)
        if self.deck.line and dice.chance(0.7):
            self.felt = self.deck.papers[0]
        self.scenery = Scenery(dice, art, unit)
        is_labelled = dice.chance(0.6 if self.deck.terminal else 0.12)
        self._label_size = unit * (1 if self.deck.terminal else dice.uniform(0.5, 1.1)) * is_labelled
        self.places = self._lay_out(position)
        self.width = round(max(place.x for place in self.places) + self.deck.width)
        self.height = round(max(place.y for place in self.places) + self.deck.height)
        self._slot = self._draw_slot()
        self._emblem = dice.weighted({"": 5, "suit": 3, "letter": 3, "word": 1, "ornament": 2, "ghost": 0.6})
        self._emblem *= not self.deck.line
        self._dimmed = dice.grey(150, 225) if dice.chance(0.07) else None
        self._frame = dice.randint(2, 5) if dice.chance(0.15 * (not self.deck.line)) else 0  # around a held card

    def _lay_out(self, position: Position) -> list[Place]:
        dice, deck, count = self.dice, self.deck, len(position.columns)
        pitch = deck.width * (1 + dice.scale(0.01, 0.4))
        gap = deck.height * dice.randint(1, 3) if deck.line else self.unit * dice.scale(0.25, 3)
        row = deck.height + gap + 1.7 * self._label_size
        one, other = dice.sample([position.cells, position.foundations], 2)
        left, top = 0.0, row
        if len(position.cells) > 4:
            left, top = pitch * dice.uniform(1.05, 1.4), dice.pick(row, row, 0)
            level = 0 if top else 9.5 * self.unit * 3 + deck.height
            places = [Place(left + pitch * n, level, card) for n, card in enumerate(position.cells)]
            places += [Place(0, top + row * n, card) for n, card in enumerate(position.foundations)]
        elif dice.chance(0.1):
            left, top = pitch * dice.uniform(1.05, 1.5), 0
            places = [Place(0, row * n, card) for n, card in enumerate(one)]
            places += [Place(2 * left + pitch * (count - 1), row * n, card) for n, card in enumerate(other)]
        else:
            if count == 10 and dice.chance(0.6):
                cells, homes = position.cells, position.foundations
                spots = list(zip((0, 1, 3, 4, 5, 6, 8, 9), homes[:2] + cells + homes[2:], strict=False))
                places = [Place(n * pitch, 0, card) for n, card in spots]
            else:
                near = dice.pick(pitch, pitch, dice.uniform(deck.width, pitch))
                left = dice.pick(0, pitch * dice.uniform(0, 0.6))
                end = 2 * left + pitch * (count - 1)
                places = [Place(near * n, 0, card) for n, card in enumerate(one)]
                places += [Place(end - near * n, 0, card) for n, card in enumerate(reversed(other))]
        step, marked = deck.step(), dice.chance(0.6)
        room = step * (dice.uniform(6, 12) if dice.chance(0.4) else 20)
        room = min(room, 27 * self.unit) if len(position.cells) > 4 and not top else room
        least = step if deck.terminal else deck.top + self.unit * 0.85
        for n, column in enumerate(position.columns):
            squeezed = min(step, max(room / max(1, len(column) - 1), least))
            places += [Place(left + n * pitch, top, None)] * (marked and not column)
            for depth, card in enumerate(column):
                is_last = depth == len(column) - 1
                places.append(Place(left + n * pitch, top + depth * squeezed, card, is_last, not depth))
        return places

    def _draw_slot(self) -> Image.Image:
        dice, deck = self.dice, self.deck
        slot = Image.new("RGBA", (deck.width, deck.height))
        draw, (right, bottom) = ImageDraw.Draw(slot), (deck.width - 1, deck.height - 1)
        contrast = WHITE if sum(self.felt) < 200 else BLACK if sum(self.felt) > 600 else dice.pick(WHITE, BLACK)
        self._slot_ink = mix(self.felt, contrast, dice.uniform(0.2, 0.9))
        line = (*dice.pick(contrast, contrast, contrast, dice.colour()), round(dice.scale(45, 255)))
        fill = (*contrast, round(dice.scale(14, 255 if dice.chance(0.2) else 110)))
        if deck.line:
            signs = written(deck.alphabet, dice.pick("[    ]", "[ - ]", "[ -- ]", "(   )", "|    |"), self.unit)
            stamp(slot, self._slot_ink, sized(signs, deck.width, signs.height), 0, deck.top)
            return slot
        style = dice.weighted({"line": 4, "fill": 3, "both": 3, "bevel": 1, "dashed": 0.6})
        thick = dice.pick(1, 1, 2, max(1, round(self.unit / 5)))
        if style == "bevel":
            draw.line((0, bottom, 0, 0, right, 0), BLACK, thick)
            draw.line((right, 0, right, bottom, 0, bottom), mix(self.felt, dice.pick(WHITE, (0, 255, 0)), 0.6), thick)
        else:
            inside, outline = fill if style in ("fill", "both") else None, None if style == "fill" else line
            draw.rounded_rectangle((0, 0, right, bottom), deck.radius, inside, outline, thick)
        if style == "both" and dice.chance(0.5):  # a sheen
            draw.rectangle(
                (thick, bottom * dice.uniform(0.2, 0.6), right - thick, bottom - thick), (*contrast, fill[3] // 2)
            )
        if style == "dashed":
            for x in range(-bottom, right, dice.randint(7, 12)):
                draw.line((x, 0, x + bottom, bottom), (0, 0, 0, 0), 3)
        return slot

    def paint(self, box: Box) -> Image.Image:
        """The part of the screen that is in the box. The table starts at 0, 0."""
        dice, deck = self.dice, self.deck
        size = box[2] - box[0], box[3] - box[1]
        picture = Image.new("RGB", size, self.felt) if deck.terminal else self.scenery.background(self.felt, *size)
        # Nothing hides a slot, nor lies among lines of text.
        slots = [place for place in self.places if place.card is None or deck.line]
        for _ in range(dice.randint(0, 3 + picture.width * picture.height // round(250 * self.unit**2))):
            x, y = dice.uniform(-20, picture.width), dice.uniform(-10, picture.height)
            if not any(
                abs(x + box[0] - it.x) < deck.width and -2 * self.unit < y + box[1] - it.y < deck.height for it in slots
            ):
                self.scenery.clutter(picture, x, y)
        if self._label_size:
            self._paint_labels(picture, box)
        for place in self.places:
            x, y = round(place.x) - box[0], round(place.y) - box[1]
            if -deck.width < x < picture.width and -deck.height < y < picture.height:
                if place.card is None:
                    self._paint_slot(picture, x, y)
                else:
                    if self._frame and place.y == 0:
                        frame = sized(self._slot, deck.width + 2 * self._frame, deck.height + 2 * self._frame)
                        picture.paste(frame, (x - self._frame, y - self._frame), frame)
                    self._paint_card(picture, x, y, place.card, place.uncovered)
        return picture

    def _paint_labels(self, picture: Image.Image, box: Box) -> None:
        dice, size = self.dice, self._label_size
        of_columns, of_places = map(str.split, dice.choice(_LABELS))
        alphabet = self.deck.alphabet if self.deck.terminal else dice.choice(self.art.alphabets)
        ink = dice.pick(self._slot_ink, self.deck.inks[0], dice.colour(), WHITE)
        across, above = dice.pick(0.5, 0.5, dice.uniform(0, 1)), size * dice.uniform(1.25, 1.8)
        for place in self.places:
            x, y = place.x - box[0], place.y - above - box[1]
            if place.is_first and -self.deck.width < x < picture.width and -size < y < picture.height:
                label = written(alphabet, dice.choice(of_columns if place.y else of_places), size)
                stamp(picture, ink, label, x + (self.deck.width - label.width) * across, y)

    def _paint_slot(self, picture: Image.Image, x: int, y: int) -> None:
        dice, deck = self.dice, self.deck
        picture.paste(self._slot, (x, y), self._slot)
        size = deck.centrepiece * 0.75
        if self._emblem == "ghost":
            faint = deck.mask.point(lambda tone: tone // 4)
            picture.paste(deck.face(13 * dice.randrange(4))[0], (x, y), faint)
        elif self._emblem == "ornament":
            ornament = sized(ImageOps.invert(dice.choice(self.art.courts).convert("L")), size, size * 1.3)
            stamp(picture, self._slot_ink, ornament, x + (deck.width - size) / 2, y + (deck.height - size * 1.3) / 2)
        elif self._emblem == "word":
            word = written(dice.choice(self.art.alphabets), dice.pick("FREE", "free", "HOME"), deck.width / 5)
            stamp(picture, self._slot_ink, word, x + (deck.width - word.width) / 2, y + deck.height * 0.4)
        elif self._emblem and dice.chance(0.7):
            letter = sized(deck.alphabet[dice.choice("AAAK")].mask, size * 0.8, size)
            mask = letter if self._emblem == "letter" else deck.pip(dice.randrange(4), size)
            stamp(picture, self._slot_ink, mask, x + (deck.width - mask.width) / 2, y + (deck.height - size) / 2)

    def _paint_card(self, picture: Image.Image, x: int, y: int, card: int, uncovered: bool) -> None:
        dice, deck = self.dice, self.deck
        face, _ = deck.face(card)
        tint = self._dimmed if not uncovered and dice.chance(0.7) else None
        if dice.chance(0.025):  # selected, or hinted at
            tint = dice.pick(dice.colour(140), (255, 255, dice.randint(90, 200)), dice.grey(120, 200))
        if tint:
            face = ImageChops.multiply(face, Image.new("RGB", face.size, tint))
        elif uncovered and dice.chance(0.02):
            face = ImageOps.invert(face)
        elif dice.chance(0.04 if uncovered else 0.004):  # under a veil
            veil = dice.pick(dice.colour(), dice.between((190, 190, 0), (255, 255, 120)))
            face = Image.blend(face, Image.new("RGB", face.size, veil), dice.uniform(0.3, 0.7))
        elif uncovered and deck.terminal and dice.chance(0.15):
            tones = ImageOps.autocontrast(ImageChops.difference(face, Image.new("RGB", face.size, deck.papers[0])))
            face = ImageOps.colorize(tones.convert("L"), deck.inks[card // 13], deck.papers[0], whitepoint=120)
        if deck.shadow:
            stamp(picture, BLACK, deck.shadow, x - 4, y - 4)
        if dice.chance(0.02):
            glow = (x - 2, y - 2, x + deck.width + 1, y + deck.height + 1)
            ImageDraw.Draw(picture).rounded_rectangle(glow, deck.radius, dice.colour())
        picture.paste(face, (x, y), deck.mask)


def compressed(picture: Image.Image, quality: int) -> Image.Image:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")
