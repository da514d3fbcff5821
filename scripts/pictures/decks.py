"""A deck in a random style. Sizes are in pixels, or in `unit`s: the height of a rank."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from scripts.pictures.art import SIZE, Art, sized, stamp
from scripts.pictures.dice import BLACK, WHITE, Colour, Dice, mix

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
ACE, TEN, JACK = 0, 9, 10

# How the rank and the suit share the top of the card, and how often.
_INDICES = {
    "suit below": 38,
    "suit far right": 19,
    "suit below and far right": 9,
    "suit after": 18,
    "suit before": 5,
    "centred": 6,
    "both at right": 1.5,
    "suit far left": 2,
    "rank alone": 1,
    "rank alone at right": 6,
    "suit below at right": 1.5,
}
_SUIT_APART = ("suit far right", "suit below and far right", "suit far left")
_SUIT_ADJOINS = ("suit after", "suit before", "centred", "both at right")
# Where the pips of each number stand, as xy on a grid of 3 by 7.
_PIPS = [
    *("13", "10 16", "10 13 16", "00 20 06 26", "00 20 13 06 26", "00 20 03 23 06 26", "00 20 11 03 23 06 26"),
    *("00 20 11 03 23 15 06 26", "00 20 02 22 13 04 24 06 26", "00 20 11 02 22 04 24 15 06 26"),
]


class Deck:
    def __init__(self, dice: Dice, art: Art, unit: float, felt: Colour) -> None:
        self.dice, self.art, self.unit = dice, art, unit
        self.index = dice.weighted(dict(_INDICES))
        self.classic = self.index not in _SUIT_APART + _SUIT_ADJOINS
        wide = dice.scale(2.5 if self.index in _SUIT_APART else 3, 6.4)
        if self.classic:
            wide = dice.uniform(7, 10.5) if dice.chance(0.12) else dice.uniform(3.7, 7)
        self.width = round(unit * wide)
        is_squat = wide > 4.5 and dice.chance(0.07)
        self.height = round(self.width * (dice.uniform(0.95, 1.2) if is_squat else dice.uniform(1.2, 1.58)))
        self.terminal = self.index in _SUIT_ADJOINS and dice.chance(0.33)
        self.line = self.terminal and dice.chance(0.45)  # each card is one line of text
        if self.line:
            wide = dice.uniform(3.2, 4.8)
            self.width, self.height = round(unit * wide), round(unit * dice.uniform(1.4, 2))
        self.crisp = unit < 15 and dice.chance(0.35)  # as pixel art is
        self._choose_colours(felt)
        self._choose_index(wide)
        self._choose_body()
        self._choose_edge()
        self._faces: dict[int, tuple[Image.Image, float]] = {}
        self._pips: dict[tuple[int, int], Image.Image] = {}

    def _choose_colours(self, felt: Colour) -> None:
        dice = self.dice
        cream = dice.between((225, 205, 150), (255, 240, 215))
        paper = dice.pick(WHITE, WHITE, WHITE, dice.colour(236), dice.grey(205, 250), dice.grey(235, 252), cream)
        red = dice.pick(
            (255, 0, 0), dice.between((140, 0, 0), (255, 60, 75)), dice.between((190, 20, 20), (255, 95, 95))
        )
        black = dice.pick(BLACK, BLACK, dice.colour(0, 45), dice.between((15, 20, 25), (65, 70, 100)))
        self.edge = dice.pick(BLACK, dice.grey(40, 200), dice.grey(130, 235), dice.colour(0, 200))
        dark, mono = (130, 50 if self.line else 10) if self.terminal else (4, 4)
        self.scheme = dice.weighted({"plain": 84, "four": 4, "dark": dark, "solid": 4, "mono": mono})
        if self.scheme == "dark" or (self.scheme == "mono" and self.terminal and dice.chance(0.6)):
            paper = felt if sum(felt) < 240 else dice.colour(0, 70)
            black = dice.pick(dice.colour(185), dice.grey(150, 255), dice.between((60, 160, 160), (160, 255, 255)))
            red, self.edge = dice.between((190, 20, 20), (255, 130, 140)), dice.grey(80, 230)
        self.inks = [black, red, red, black]
        if self.scheme == "four" or (self.scheme == "solid" and dice.chance(0.4)):
            blue, orange = dice.between((0, 30, 170), (60, 130, 255)), dice.between((215, 100, 0), (255, 165, 40))
            self.inks[CLUBS] = dice.pick(dice.between((0, 100, 0), (60, 170, 90)), mix(blue, BLACK, 0.3))
            self.inks[DIAMONDS] = dice.pick(blue, orange)
        self.papers = [paper] * 4
        if self.scheme == "solid":
            self.papers, self.inks = self.inks, [paper] * 4
        elif self.scheme == "mono":
            self.inks = [black] * 4
        elif dice.chance(0.06):
            self.papers = [mix(paper, ink, 0.12) for ink in self.inks]
        # Without colour, red suits are told by their shading.
        self.red_fill = dice.pick("hollow", "dotted", "full") if self.scheme == "mono" else "full"
        if self.scheme != "mono" and dice.chance(0.03):
            self.red_fill = "hollow"
        self.black_ranks = dice.chance(0.03)

    def _choose_index(self, wide: float) -> None:
        dice, unit = self.dice, self.unit
        printed = not self.terminal and dice.chance(0.4 if self.classic else 0.12)
        self.alphabet = dice.choice(self.art.indices if printed else self.art.alphabets)
        ace, ten = dice.weighted({"A": 60, "1": 1}), dice.weighted({"10": 3 if self.terminal else 25, "T": 1})
        self.ranks = [ace, *"23456789", ten, *dice.weighted({"JQK": 60, "VDR": 1, "BDK": 1})]
        self.stretch = dice.uniform(0.7, 1.25) if wide > 3.3 else dice.uniform(0.62, 0.98)
        self.ten_stretch = dice.uniform(0.55, 0.9) if self.classic and not printed else dice.uniform(0.7, 1.05)
        self.bolder, self.taper = dice.chance(0.12), dice.pick(0, 0, dice.uniform(-0.08, 0.08))
        self.margin = unit * dice.scale(0.06, 0.6 if wide > 3.3 else 0.3)
        self.top = unit * (dice.uniform(0.4, 1.6) if self.terminal else dice.scale(0.1, 0.65))
        if self.line:
            self.top = (self.height - unit) / 2
        self.brackets = self.line and wide > 3.7 and dice.chance(0.6)
        self.margin += self.brackets * unit * 0.5
        self.gap, self.drop = unit * dice.uniform(0.04, 0.38), unit * dice.uniform(-0.1, 0.15)
        self.small, self.large = unit * dice.uniform(0.5, 1.05), unit * dice.uniform(0.75, 1.45 if wide > 3.3 else 1.1)
        if self.index in _SUIT_ADJOINS:
            self.large = unit * dice.uniform(0.62, 0.95 if self.terminal else 1.15)
        self.aligned = dice.chance(0.5)
        self.turned = not self.terminal and dice.chance(0.9 if self.classic else 0.4)
        self.twice = self.index == "suit below" and dice.chance(0.22)
        self.suits = list(dice.choice(self.art.suits))
        if dice.chance(0.3):
            self.suits = [dice.choice(self.art.suits)[suit] for suit in range(4)]
        self.suit_stretch, self.gloss = dice.uniform(0.8, 1.2), dice.pick(0, 0, 0, dice.uniform(0.1, 0.5))
        if self.terminal and self.index != "suit before" and dice.chance(0.5 if self.line else 0.15):
            letters = dice.pick("CDHS", "CDHS", "cdhs")
            self.suits, self.red_fill, self.gloss = [self.alphabet[letter].mask for letter in letters], "full", 0
            self.large, self.drop, self.suit_stretch = unit * (1 if letters.isupper() else 0.85), 0, self.stretch

    def _choose_body(self) -> None:
        dice, unit = self.dice, self.unit
        bodies = (
            {"pips": 70, "suit": 6, "art": 2, "": 5}
            if self.classic
            else {"pips": 3, "suit": 8, "art": 2, "rank": 2, "": 2}
        )
        self.body = "" if self.terminal else "pips" if "alone" in self.index else dice.weighted(dict(bodies))
        self.courts = dice.weighted({"framed": 5, "free": 2, "person": 2, "suit": 1 if self.classic else 4})
        self.inset = min(self.margin + unit * dice.uniform(0.5, 1.05), self.width * 0.28)
        self.body_top = self.top + unit * (dice.uniform(-0.05, 1.2) if self.classic else dice.uniform(1.1, 1.7))
        if not self.classic:
            self.inset = self.width * dice.uniform(0.04, 0.16)
        self.pip_size = self.width * dice.uniform(0.17, 0.33)
        self.pip_x = min(max(self.width * 0.27, self.inset + self.pip_size * 0.45), self.width * 0.38)
        self.centrepiece, self.court_pip = self.width * dice.uniform(0.35, 0.85), dice.chance(0.7)
        self.court_pip_size = dice.uniform(0.55, 1)
        self.court_pip_places = (0.5,) if "alone" in self.index and dice.chance(0.6) else (0, 0, 0.5, 1)
        self.watermark = dice.choice(self.art.courts).convert("L") if dice.chance(0.12) else None

    def _choose_edge(self) -> None:
        dice, size = self.dice, (self.width, self.height)
        self.radius = 0 if self.line else round(self.width * dice.uniform(0, 0.13))
        self.mask, self.rim = Image.new("L", size), Image.new("L", size)
        box = (0, 0, self.width - 1, self.height - 1)
        ImageDraw.Draw(self.mask).rounded_rectangle(box, self.radius, 255)
        if self.brackets:
            for sign, x in zip(dice.pick("[]", "[]", "||", "()"), (1, self.width - 0.3 * self.unit - 1), strict=True):
                bracket = sized(self.alphabet[sign].mask, (0.1 if sign == "|" else 0.3) * self.unit, 1.2 * self.unit)
                stamp(self.rim, 255, bracket, x, self.top)
        elif not self.line and dice.chance(0.8 if self.terminal else 0.9):
            thick = dice.pick(1, 1, 1, max(1, round(self.unit * dice.uniform(0.08, 0.2))))
            rim = round(min(self.margin, self.top) * dice.uniform(0.3, 0.7)) * dice.chance(
                0.4 if self.terminal else 0.08
            )
            inside = (rim, rim, box[2] - rim, box[3] - rim)
            ImageDraw.Draw(self.rim).rounded_rectangle(inside, self.radius, outline=255, width=thick)
        self.inked_edge = self.brackets or dice.chance(0.6 if self.terminal or self.scheme == "dark" else 0.05)
        self.shadow = self.shading = None
        if not self.terminal and dice.chance(0.4):
            shadow = ImageOps.expand(self.mask, 4).filter(ImageFilter.BoxBlur(dice.uniform(0.5, 3)))
            self.shadow = ImageChops.multiply(shadow, Image.new("L", shadow.size, dice.randint(30, 150)))
        if not self.terminal and dice.chance(0.3):
            grain = dice.pick(1, 2, 2, 9)
            tones = bytes(dice.randint(200, 255) for _ in range(grain * (grain + 1)))
            self.shading = sized(Image.frombytes("L", (grain, grain + 1), tones), *size).convert("RGB")

    def step(self) -> float:
        """How far a card lies below the one that it covers. Some programs hide the suit, or clip the rank."""
        if self.line:
            return self.height
        if not self.terminal and "alone" not in self.index and self.dice.chance(0.04):
            return self.top + self.unit * self.dice.uniform(0.75, 1.05)
        least = self.top + self.unit * 1.05
        if "suit below" in self.index and self.dice.chance(0.72):
            least += self.gap + self.small * self.dice.uniform(0.35, 1)
        elif "alone" in self.index:
            least = max(least, self.body_top + self.pip_size * 0.5)
        return least + self.unit * (1.5 if self.terminal else self.dice.pick(0.25, 0.5, 1.2)) * self.dice.random()

    def pip(self, suit: int, height: float) -> Image.Image:
        if (key := (suit, round(height))) not in self._pips:
            shape = self.suits[suit]
            mask = self._fitted(shape, height * min(1.15, self.suit_stretch * shape.width / shape.height), height)
            if suit in (DIAMONDS, HEARTS) and self.red_fill != "full" and height > 5:
                inner = ImageOps.crop(ImageOps.expand(mask, 1).filter(ImageFilter.MinFilter(3)), 1)
                if self.red_fill == "dotted":
                    inner = ImageChops.multiply(inner, Image.new("L", mask.size, 128).convert("1").convert("L"))
                mask = ImageChops.subtract(mask, inner)
            elif self.gloss:
                light = Image.frombytes("L", (2, 2), bytes([round(255 * (1 - self.gloss)), 235, 245, 255]))
                mask = ImageChops.multiply(mask, sized(light, *mask.size))
            self._pips[key] = mask
        return self._pips[key]

    def _fitted(self, mask: Image.Image, width: float, height: float) -> Image.Image:
        if self.taper:
            across, down = mask.size
            above, below = max(self.taper, 0) * across, max(-self.taper, 0) * across
            corners = (-above, 0, -below, down, across + below, down, across + above, 0)
            mask = mask.transform(mask.size, Image.Transform.QUAD, corners, Image.Resampling.BILINEAR)
        mask = sized(mask, width, height)
        return mask.point([0] * 96 + [255] * 160) if self.crisp else mask

    def face(self, card: int) -> tuple[Image.Image, float]:
        """The card, and how far from its left edge the middle of its rank is."""
        if card not in self._faces:
            suit, rank = divmod(card, 13)
            face = Image.new("RGB", (self.width, self.height), self.papers[suit])
            if self.watermark:
                face = Image.blend(face, sized(self.watermark, *face.size).convert("RGB"), 0.1)
            self._draw_body(face, rank, suit)
            middle = self._draw_index(face, rank, suit)
            stamp(face, self.inks[suit] if self.inked_edge else self.edge, self.rim, 0, 0)
            self._faces[card] = ImageChops.multiply(face, self.shading) if self.shading else face, middle
        return self._faces[card]

    def _draw_body(self, face: Image.Image, rank: int, suit: int) -> None:
        dice, ink, (width, height) = self.dice, self.inks[suit], face.size
        left, top = self.inset, min(self.body_top, height * 0.45)
        bottom = height - top if self.turned and height > 3 * top else height - 3
        if self.body and (self.body == "art" or (rank >= JACK and self.courts != "suit")):
            if self.courts == "person":
                person = sized(dice.choice(self.art.people), width - 2 * left, (width - 2 * left) * 1.2)
                face.paste(person, (round(left), round(top)), person)
            else:
                court = sized(dice.choice(self.art.courts), width - 2 * left, bottom - top)
                if self.scheme == "mono":
                    court = court.convert("1")
                face.paste(court, (round(left), round(top)))
            if self.courts == "framed":
                ImageDraw.Draw(face).rectangle((left, top, width - left, bottom), outline=dice.pick(BLACK, self.edge))
            if self.court_pip or "alone" in self.index:
                pip, across = self.pip(suit, self.pip_size * self.court_pip_size), dice.choice(self.court_pip_places)
                stamp(face, ink, pip, left + 2 + (width - 2 * left - 4 - pip.width) * across, top + 2)
        elif self.body == "pips" and rank != ACE:
            pip = self.pip(suit, self.pip_size)
            for x, y in map(tuple, _PIPS[rank if rank < JACK else 1].split()):
                across = self.pip_x + (width / 2 - self.pip_x) * int(x) - pip.width / 2
                down = top + (bottom - top - pip.height) * int(y) / 6
                stamp(face, ink, pip.rotate(180) if int(y) > 3 else pip, across, down)
        elif self.body:
            piece = self.pip(suit, self.centrepiece * (0.7 if self.classic else 1))
            if self.body == "rank":
                piece = sized(self.alphabet[self.ranks[rank]].mask, width * 0.5, width * 0.6)
            middle = height * (0.5 if self.turned else 0.62)
            stamp(face, ink, piece, (width - piece.width) / 2, max(top, middle - piece.height / 2))
            if self.index == "rank alone at right" and self.court_pip:
                stamp(face, ink, self.pip(suit, self.small), self.margin + 1, self.top)

    def _draw_index(self, face: Image.Image, rank: int, suit: int) -> float:
        unit, width, margin, index = self.unit, self.width, self.margin, self.index
        mask, lowered = self.alphabet[self.ranks[rank]]
        across = mask.width * unit / SIZE * self.stretch * (self.ten_stretch if rank == TEN else 1)
        if self.bolder:
            mask = ImageOps.expand(mask, 2).filter(ImageFilter.BoxBlur(2)).point(lambda tone: min(255, 3 * tone))
        sign = self._fitted(mask, min(across, width * 0.48), self.alphabet[self.ranks[rank]].mask.height * unit / SIZE)
        small, large = self.pip(suit, self.small), self.pip(suit, self.large)
        strip = Image.new("L", (width, round(self.top + 2.7 * unit)))
        x, level = margin, max(1, self.top + self.drop + (unit - large.height) / 2)
        column = margin + unit * 0.38
        if self.classic or "below" in index:
            x = max(1, column - sign.width / 2) if self.aligned or self.classic else margin
            if "at right" in index:
                x, column = width - x - sign.width, width - column
        if "below" in index:
            stamp(strip, 255, small, max(1, column - small.width / 2), self.top + unit + self.gap)
        if "far right" in index:
            stamp(strip, 255, large, width - margin - large.width, level)
        elif index in ("suit after", "centred", "both at right"):
            room = max(sign.width, unit * 1.15) if self.aligned else sign.width
            spare = width - room - self.gap - large.width
            x = max(0, {"centred": spare / 2, "both at right": spare - margin}.get(index, x))
            stamp(strip, 255, large, min(x + room + self.gap, width - large.width), level)
            x += (room - sign.width) * self.terminal  # text is set flush right
        elif index in ("suit before", "suit far left"):
            stamp(strip, 255, large, margin, level)
            x = margin + large.width + self.gap if index == "suit before" else width - margin - sign.width
        stamp(strip, 255, sign, x, self.top + lowered * unit)
        if self.twice:
            corner = strip.crop((0, 0, round(max(2 * column, x + sign.width + 1)), strip.height))
            stamp(strip, 255, corner, width - corner.width, 0)
        stamp(face, self.inks[suit], strip, 0, 0)
        if self.black_ranks and self.scheme == "plain":
            stamp(face, self.inks[SPADES], sign, x, self.top + lowered * unit)
        if self.turned and self.height > 2 * self.top + 3.2 * unit:
            stamp(face, self.inks[suit], strip.rotate(180), 0, self.height - strip.height)
        return x + sign.width / 2
