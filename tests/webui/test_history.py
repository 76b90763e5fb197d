"""Past games, and the names that they hold."""

import io
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from referee.core.game import Setup
from referee.games.twin_it.moves import Claim
from tabletop.storage.entries import Heading, Record
from tabletop.storage.zips import zipped
from tests.family import Family
from tests.playing import setup
from webui.app import create_app


@pytest.fixture
def client(app):
    return create_app(app).test_client()


def test_children_and_decks_are_named_without_hidden_signs(client):
    child = client.post("/api/children", json={"picture": "whale", "name": "\u200b"}).json
    deck = client.post("/api/decks", json={"game": "smurf", "name": "\u202eOurs"}).json
    assert (child["name"], deck["name"]) == ("Whale", "Ours")
    for path in (f"/api/children/{child['id']}", f"/api/decks/{deck['id']}"):
        assert "name" in client.post(path, json={"name": "\u3164"}).json["error"]


def test_a_stored_game_with_misleading_names_opens_and_shows_safely(site, page):
    players = "\u200b", "\u202eOwl"
    heading = Heading("0" * 12, datetime(2026, 1, 2, tzinfo=UTC), Setup("twin-it", "competitive", players))
    site.app.engine.score(lambda each: each.put_back(Record(heading), on_table=True))
    for name in players:
        Family(site.app.engine).play(Claim(name))
    page.goto(site.url + "/history")
    page.get_by_role("button", name="Open").click()
    expect(page.locator(".moves li")).to_contain_text(["\ufffdOwl wins a pair!", "\ufffd wins a pair!"])


def upload(client, content):
    return client.post("/api/games", data={"game": (io.BytesIO(content), "all.zip")})


def test_the_zip_of_all_games_brings_back_those_that_are_missing(client, family):
    for name in ("smurf", "twin-it"):
        family.start(setup(name))
    family.play(Claim("Owl"))
    content, listed = client.get("/api/games.zip").data, client.get("/api/games").json
    client.delete(f"/api/games/{family.game_id}")
    answer = upload(client, content)
    assert (answer.status_code, [game["new"] for game in answer.json["games"]]) == (201, [True, False])
    assert (client.get("/api/games").json, upload(client, content).status_code) == (listed, 200)


def test_a_bad_game_in_a_zip_is_named_and_the_others_are_imported(client):
    game = (Path(__file__).parents[1] / "formats" / "game-1.jsonl").read_bytes()
    members = {"games/cut.jsonl": game[:-99], "games/whole.jsonl": game, "__MACOSX/games/._whole.jsonl": b"\0"}
    answer = upload(client, zipped(members)).json
    assert [each["file"] for each in answer["games"]] == ["all.zip/games/whole.jsonl"]
    assert [each.partition(":")[0] for each in answer["refused"]] == ["all.zip/games/cut.jsonl"]


@pytest.mark.parametrize(("cut", "cause"), [(None, "it holds no game"), (-9, "the ZIP file is damaged or cut off")])
def test_any_other_zip_is_refused_with_its_cause(client, cut, cause):
    answer = upload(client, zipped({"deck.json": b"{}"})[:cut])
    assert (answer.status_code, answer.json["error"].startswith(f"all.zip: {cause}")) == (400, True)
