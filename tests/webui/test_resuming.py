"""Taking a game up again after a restart, an import or a spell of settling slaps. No pixels."""

import random

import pytest

from tests import rows, slaps
from tests.playing import setup
from tests.tables import TABLES, Home


@pytest.mark.parametrize("interrupt", [Home.restart, Home.connect])
def test_an_undone_flip_stays_undone_and_one_that_was_made_meanwhile_counts(playing, interrupt):
    home = playing("twin-it")
    home.table.flip()
    home.look()
    home.command("game/undo")
    for flips in ([], ["flip"]):
        interrupt(home)
        home.look()
        assert home.kinds == flips
        home.table.flip()


def test_a_count_that_was_put_right_stays_so_after_a_restart(playing, clock):
    home = playing("twin-it", "timed")
    home.command("game/move", move={"kind": "start"})
    clock.wait(61)
    home.app.engine.tick()
    home.table.faces |= dict.fromkeys(slaps.OWL_SET[:2], "stars")
    home.look()
    assert home.kinds[-1] == "set-aside"
    home.command("game/move", move={**home.moves[-1], "kind": "take-out"})
    home.restart()
    home.look()
    assert home.kinds[-1] == "take-out"


def test_a_row_that_was_judged_face_up_starts_no_round_after_a_restart(playing):
    home = playing("illusion")
    home.table.row = [rows.face(20), rows.face(5)]
    home.look()
    home.command("row/challenge")
    home.restart()
    home.look()
    assert home.kinds == ["turn-arrow", "insert", "challenge", "measured"]


def test_an_imported_game_has_the_time_left_that_it_was_exported_with(playing, clock):
    home = playing("twin-it", "timed")
    home.command("game/move", move={"kind": "start"})
    clock.wait(25)
    home.app.engine.tick()
    game_id = home.game["id"]
    content = home.client.get(f"/api/games/{game_id}.jsonl").data
    home.app.engine.score(lambda scorekeeper: (scorekeeper.delete(game_id), scorekeeper.import_game(content)))
    home.command("game/resume", id=game_id)
    assert home.game["seconds_left"] == 35


def test_a_question_that_was_declined_is_not_asked_again_after_a_restart(playing):
    home = playing("twin-it")
    home.table.faces |= dict.fromkeys(slaps.OWL_SET[:2], "stars")
    home.look()
    home.answer("No")
    home.restart()
    home.look()
    assert home.get("state")["referee"]["questions"] == []


def test_a_game_that_is_started_while_only_slaps_are_settled_is_refereed(playing):
    home = playing("twin-it")
    home.command("referee/settings", just_slaps=True)
    assert home.get("state")["referee"]["mode"] == "slaps"
    home.start(setup("twin-it", "competitive"))
    assert home.get("state")["referee"]["mode"] == "game"


@pytest.mark.parametrize("game", ["smurf", "rainbow-rummy"])
def test_a_restart_books_none_of_the_last_games_cards_in_a_new_one(playing, game):
    home = playing(game)
    while len(home.moves) < 2:
        home.table.play(home)
        home.look()
    home.start(setup(game))
    home.restart()
    home.look()
    assert home.moves == []
    home.table = TABLES[game](random.Random(1))
    home.connect()
    home.table.play(home)
    home.look()
    assert len(home.moves) == 1
