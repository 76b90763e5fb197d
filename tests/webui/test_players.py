"""The players across games: tonight's wins, names that are one person's, and the pictures of their moves."""

import random
from contextlib import closing

import numpy as np
import pytest

from referee.core.game import Setup, Stop
from referee.games.twin_it.moves import Claim
from tests.playing import setup
from tests.tables import TABLES, Home
from vision.core.frame import Frame
from webui.app import create_app


@pytest.fixture
def client(app):
    return create_app(app).test_client()


def win(family, winner, loser="Owl"):
    family.start(Setup("twin-it", "competitive", (winner, loser)))
    family.play(Claim(winner))
    family.play(Stop())


def wins(client, span="players"):
    return {each["player"]: each["wins"] for each in client.get("/api/wins").json[span]}


def similar(client):
    return client.get("/api/wins").json["similar"]


def test_tonights_standings_last_past_midnight_and_not_until_breakfast(client, family, clock):
    clock.time = clock.time.astimezone().replace(hour=20)
    win(family, "Fox")
    clock.wait(5 * 3600)
    win(family, "Bear")
    assert wins(client, "tonight") == {"Fox": 1, "Bear": 1, "Owl": 0}
    clock.wait(6 * 3600)
    win(family, "Fox")
    assert (wins(client, "tonight"), wins(client)) == ({"Fox": 1, "Owl": 0}, {"Fox": 2, "Bear": 1, "Owl": 0})


def test_two_spellings_are_merged_with_the_profile_and_that_can_be_undone(app, client, family):
    child = app.profiles.add("cat", "Chloe")
    win(family, "Chloe")
    win(family, "Chloé")
    (names,) = similar(client)
    assert client.post("/api/players/merge", json={"names": names}).status_code == 204
    assert (wins(client), similar(client)) == ({"Chloé": 2, "Owl": 0}, [])
    assert app.profiles.profile(child.id)[0].name == "Chloé"
    (merge,) = client.get("/api/deleted").json["deleted"]
    client.post(f"/api/deleted/{merge['id']}/undo")
    assert (wins(client), app.profiles.profile(child.id)[0].name) == ({"Chloe": 1, "Chloé": 1, "Owl": 0}, "Chloe")


def test_people_who_played_each_other_or_are_said_to_be_two_are_not_offered(client, family):
    for players in (("Zoe", "Zoë"), ("Rene", "Owl"), ("René", "Owl")):
        win(family, *players)
    assert similar(client) == [["Rene", "René"]]
    client.post("/api/players/apart", json={"names": ["Rene", "René"]})
    assert similar(client) == []


def test_a_renamed_child_keeps_their_wins_and_the_next_fox_starts_afresh(app, client, family):
    child = app.profiles.add("fox")
    win(family, "Fox")
    client.post(f"/api/children/{child.id}", json={"name": "Mia"})
    win(family, "Owl", "Fox")
    assert wins(client) == {"Mia": 1, "Owl": 1, "Fox": 0}


@pytest.mark.parametrize("storing", [True, False])
@pytest.mark.parametrize("game", ["twin-it", "illusion"])
def test_a_slap_or_a_challenge_has_a_picture_where_they_may_be_stored(tmp_path, clock, monkeypatch, game, storing):
    with closing(Home(tmp_path, clock, monkeypatch, TABLES[game](random.Random(0)))) as home:
        home.post("privacy", store_pictures=storing)
        home.start(setup(game))
        if game == "twin-it":
            home.table.slap(home, 5, home.table.flip())
        else:
            home.link.evidence.frames.record(Frame(np.zeros((16, 16, 3), np.uint8), home.time_s))
            for kind, fields in (
                ("turn-arrow", {"colour": "red"}),
                ("insert", {"by": "Fox"}),
                ("challenge", {"by": "Owl"}),
            ):
                home.post("game/move", move={"kind": kind, **fields})
        home.app.replays.close()
        entry = home.game["recent"][0]["first"]
        path = f"games/{home.game['id']}/pictures"
        assert home.get(path)["entries"] == ([entry] if storing else [])
        assert home.client.get(f"/api/{path}/{entry}.jpg").status_code == (200 if storing else 404)
