"""Past games, and the names that they hold."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from referee.core.game import Setup
from referee.games.twin_it.moves import Claim
from tabletop.storage.entries import Heading, Record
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


def test_a_stored_game_with_misleading_names_opens_and_shows_safely(launch, page, scorekeeper):
    players = "\u200b", "\u202eOwl"
    heading = Heading("0" * 12, datetime(2026, 1, 2, tzinfo=UTC), Setup("twin-it", "competitive", players))
    scorekeeper.put_back(Record(heading), on_table=True)
    for name in players:
        scorekeeper.play(Claim(name))
    page.goto(launch().url + "/history")
    page.get_by_role("button", name="Open").click()
    expect(page.locator(".moves li")).to_contain_text(["\ufffdOwl wins a pair!", "\ufffd wins a pair!"])
