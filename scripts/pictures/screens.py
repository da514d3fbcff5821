"""Whole screenshots of true positions, for tests and the benchmark. The net is trained on none of them."""

from PIL import Image, ImageOps

import fcsolve
from fcsolve.game.cards import RANKS, SUITS
from scripts.pictures.art import Art
from scripts.pictures.dice import Dice
from scripts.pictures.tables import Position, Table, compressed

HARMS = ("whole", "compressed", "cropped", "covered")


def played(dice: Dice, game: fcsolve.Rules | str, moves: int, is_numbered: bool = False) -> fcsolve.Board:
    """A random deal after some moves, made with just enough sense to empty columns and send cards home."""
    board = fcsolve.deal(dice.randint(1, 1_000_000), game) if is_numbered else fcsolve.random_deal(dice, game)
    for _ in range(moves):
        if legal := board.legal_moves():
            weights = [40 if move.target == "home" else 1 if move.target.isalpha() else 3 for move in legal]
            board = board.play(dice.choices(legal, weights)[0])
    return board


def on_the_way_to_a_win(dice: Dice, board: fcsolve.Board) -> fcsolve.Board:
    """Random moves seldom reach an endgame, with its high foundations and empty columns."""
    moves = fcsolve.solve(board, length="fast", limits=fcsolve.Limits(max_states=100_000)).moves or ()
    for move in moves[: round(len(moves) * dice.uniform(0, 0.9))]:
        board = board.play(move)
    return board


def laid_out(dice: Dice, art: Art, board: fcsolve.Board) -> Table:
    def number(card: str) -> int:
        return 13 * SUITS.index(card[1]) + RANKS.index(card[0])

    cells, tops = ([number(card) if card else None for card in cards] for cards in (board.cells, board.tops))
    position = Position([[*map(number, column)] for column in board.columns], cells, dice.sample(tops, len(tops)))
    return Table(dice, art, dice.scale(10, 24), position)


def screenshot(dice: Dice, table: Table, harm: str = "whole") -> Image.Image:
    left, top, right, bottom = (round(table.unit * dice.scale(0.4, 9)) for _ in range(4))
    picture = table.paint((-left, -top, table.width + right, table.height + bottom))
    width, height = picture.size
    if harm == "compressed":
        return compressed(ImageOps.scale(picture, dice.uniform(0.7, 1)), dice.randint(15, 60))
    if harm == "cropped":
        cuts = [dice.scale(0.02, 0.4) * (side == 0 or dice.chance(0.15)) for side in dice.sample(range(4), 4)]
        return ImageOps.crop(picture, (*(round(cut * size) for cut, size in zip(cuts, 2 * picture.size, strict=True)),))
    if harm == "covered":
        place, (across, down) = dice.choice(table.places), (table.unit * dice.scale(1.5, 12) for _ in range(2))
        x, y = left + place.x - across * dice.uniform(0, 0.5), top + place.y - down * dice.uniform(0, 0.5)
        table.scenery.cover(picture, (round(x), round(y), round(x + across), round(y + down)))
    elif dice.chance(0.2):  # a window on a desktop
        desktop = Image.new("RGB", (round(width * 1.7), round(height * 1.4)), dice.colour())
        for _ in range(20):
            table.scenery.clutter(desktop, dice.uniform(0, desktop.width), dice.uniform(0, desktop.height))
        desktop.paste(picture, (dice.randrange(desktop.width - width), dice.randrange(desktop.height - height)))
        return desktop
    return picture
