import json
from pathlib import Path

import pytest

from fcsolve import read_board
from fcsolve.formats.boards import board_json
from fcsolve.formats.game_names import game_named_in
from fcsolve.formats.kpat import read_saved_game
from fcsolve.game.rules import GAMES
from tests.support.command import fcsolve


@pytest.mark.parametrize("game", [game for game in GAMES if game != "freecell"])
def test_each_game_is_known_by_its_name_and_its_title(game):
    assert game_named_in(f'"game": "{game}"') == game_named_in(f"{GAMES[game].title}, deal 1") == game


@pytest.mark.parametrize("form", ["--json", "--draw"])
def test_a_board_of_another_game_is_not_played_as_freecell_in_silence(form):
    board = fcsolve("deal", 1, "--game", "bakers", form).out
    assert "--game bakers" in fcsolve("-", "--fast", stdin=board).err
    for game in ("bakers", "freecell"):
        assert "mentions" not in fcsolve("-", "--fast", "--game", game, stdin=board).err
    assert "mentions" not in fcsolve("-", "--fast", stdin=fcsolve("deal", 1, form).out).err


@pytest.mark.parametrize("game", ["freecell", "bakers", "eight-off", "seahaven"])
def test_a_saved_game_is_played_under_its_own_rules_from_where_it_was_saved(game):
    path = Path(__file__).parents[1] / "samples" / "kpat" / f"{game}.kpat"
    saved = read_saved_game(path.read_text())
    answer = json.loads(fcsolve(path, "--fast", "--json").out)
    assert (answer["rules"]["game"], answer["board"]) == (game, board_json(saved.position))
    assert read_board(path) == read_board(path, game) == saved.position != saved.start
    assert json.loads(fcsolve("identify", path, "--json").out)["deal"] == saved.deal
