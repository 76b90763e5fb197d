"""A photo during a game: it counts only once it is known to show that game. No pixels."""

from dataclasses import replace

import pytest

from referee.observation.colours import Colour, Share
from tests import rows


def show_photo(home, *reds, colour=Colour.RED):
    home.table.row = [rows.face(red) for red in reds]
    home.table.colour = colour
    home.connect("photo")
    home.look()


@pytest.mark.parametrize(
    ("reds", "colour"), [((30, 40, 50), Colour.RED), ((30, 40), Colour.RED), ((5, 20), Colour.BLUE)]
)
def test_an_unrelated_photo_books_nothing_and_leaves_the_fronts_as_they_were(playing, reds, colour):
    home = playing("illusion")
    show_photo(home, 20, 5)
    show_photo(home, *reds, colour=colour)
    assert (home.kinds, "Is this a photo of your game?" in home.headlines[0]) == (["turn-arrow", "insert"], True)
    assert home.get("state")["referee"]["panel"]["row"] == []
    home.answer("No")
    home.command("row/challenge")
    assert home.kinds[2:] == ["challenge"]
    show_photo(home, 20, 5)
    assert (home.kinds[3:], home.game["scores"]) == (["measured"], {"Fox": 0, "Owl": 1})


def test_another_games_cards_start_no_round_though_one_looks_like_an_arrow(playing):
    home = playing("illusion")
    red_alone = dict.fromkeys(Colour, Share(0, 0.3)) | {Colour.RED: Share(20, 0.3)}
    home.table.row = [replace(rows.face(red), shares=red_alone) for red in (20, 5)]
    home.connect("photo")
    home.look()
    assert (home.kinds, "Is this a photo of your game?" in home.headlines[0]) == ([], True)


def test_a_photo_counts_once_the_players_say_that_it_is_theirs(playing):
    home = playing("illusion")
    show_photo(home, 20, 5)
    show_photo(home, 20, 5, 30)
    home.answer("Yes, count it")
    home.look()
    assert home.kinds == ["turn-arrow", "insert", "insert"]


def test_a_photo_settles_the_challenge_of_a_game_that_was_tapped_in(playing):
    home = playing("illusion")
    home.connect(None)
    for move in {"kind": "turn-arrow", "colour": "red"}, {"kind": "insert", "by": "Fox"}:
        home.command("game/move", move=move)
    home.command("game/move", move={"kind": "challenge", "by": "Owl"})
    show_photo(home, 20, 5)
    assert home.game["scores"] == {"Fox": 0, "Owl": 1}


@pytest.mark.parametrize("game", ["twin-it", "smurf", "rainbow-rummy", "memory"])
def test_a_photo_books_nothing_by_itself_once_another_game_has_begun(playing, game):
    home = playing(game)
    while not (before := home.moves):
        home.table.play(home)
        home.look()
    home.connect("photo")
    for _ in range(3):
        home.table.play(home)
        home.look()
    assert home.moves == before


def test_a_photo_is_not_asked_about_again_when_its_game_was_put_away_meanwhile(playing):
    home = playing("smurf")
    home.table.turn("smurfette", "smurf")
    home.connect("photo")
    home.look()
    game_id = home.game["id"]
    for each in (None, game_id):
        home.command("game/resume", id=each)
    assert (home.kinds, home.get("state")["referee"]["questions"]) == (["hand"], [])
