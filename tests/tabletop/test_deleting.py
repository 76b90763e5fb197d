"""A deletion can be undone for a short while, and then leaves nothing."""

import shutil
from pathlib import Path

import pytest

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim, Start
from tabletop.decks.file import read_deck
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.database import StoreError
from tests.filming import Scramble
from tests.overhead import OverheadCamera
from tests.playing import setup
from webui.app import create_app

FORMATS = Path(__file__).parents[1] / "formats"
REPLAY = "8f7149b777db"


@pytest.fixture
def client(app):
    return create_app(app).test_client()


@pytest.fixture
def paths(app, family):
    """One of everything, by the route that deletes it. Wren is in that game alone."""
    family.start(setup("twin-it", players=5))
    family.start(setup("twin-it", players=6))
    family.play(Claim("Wren"))
    game_id = family.game_id
    family.set(seats=(Seat("Fox", 6), Seat("Wren", 12)), seated_game=game_id)
    phone, _ = app.pairings.pair(app.pairings.invite("player"), "", "iPhone")
    app.pairings.update_one(phone.id, player="Wren")
    (replays := app.folder / "replays" / game_id).mkdir(parents=True)
    shutil.copy(FORMATS / "replay-1.zip", replays / f"{REPLAY}.zip")
    child = app.profiles.import_profile((FORMATS / "profile-1.json").read_bytes())
    deck_id = app.decks.add(deck := read_deck(FORMATS / "deck-1.deck"))
    return {
        "game": f"/api/games/{game_id}",
        "replays": "/api/replays",
        "profile": f"/api/children/{child.id}",
        "deck": f"/api/decks/{deck_id}",
        "picture": f"/api/decks/{deck_id}/pictures/{deck.pictures[-1].id}",
    }


def everything(client, app, paths):
    asked = ("/api/game", "/api/games", "/api/storage", "/api/decks", f"{paths['profile']}.json")
    seats, players = set(app.engine.snapshot.settings.seats), [pairing.player for pairing in app.pairings.all]
    return [client.get(path).json for path in asked], seats, players


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("kind", ["game", "replays", "profile", "deck", "picture"])
def test_a_deletion_is_undone_whole_and_once(app, client, paths, kind):
    before = everything(client, app, paths)
    assert client.delete(paths[kind]).status_code < 300
    assert everything(client, app, paths) != before
    (deletion,) = client.get("/api/deleted").json["deleted"]
    assert [client.post(f"/api/deleted/{deletion['id']}/undo").status_code for _ in range(2)] == [204, 404]
    assert everything(client, app, paths) == before


def test_after_a_while_nothing_remains(app, client, paths, monkeypatch):
    monkeypatch.setattr("tabletop.storage.trash.UNDO_S", 0)
    pictures = [picture.content for picture in read_deck(FORMATS / "deck-1.deck").pictures]
    traces = [b"Wren", b"whale", (FORMATS / "replay-1.zip").read_bytes(), *pictures]
    assert all(trace in on_disk(app.folder) for trace in traces)
    for kind in ("game", "profile", "picture", "deck"):
        client.delete(paths[kind])
    app.engine.tick()
    assert client.get("/api/deleted").json["deleted"] == []
    assert not any(trace in on_disk(app.folder) for trace in traces)
    assert [seat.name for seat in app.engine.snapshot.settings.seats] == ["Fox"]


def test_a_game_that_cannot_be_deleted_keeps_its_replays(client, paths, monkeypatch):
    def refuse(*_):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(Scorekeeper, "delete", refuse)
    assert client.delete(paths["game"]).status_code == 503
    assert client.get(f"/api/replays/{REPLAY}").status_code == 200


def test_a_deleted_games_replays_leave_memory_too(app, family, client, deck):
    family.start(setup("twin-it"))
    game_id = family.game_id
    scramble = Scramble(deck).race(5)
    client.post("/api/privacy", json={"store_pictures": False})  # so that the disk knows of none
    family.sit(scramble.kitchen.seats)
    OverheadCamera(app.engine).film(scramble.frames(2.6))
    family.start(setup("smurf"))
    assert app.engine.snapshot.replays
    client.delete(f"/api/games/{game_id}")
    assert app.engine.snapshot.replays == ()


def test_a_game_that_is_put_back_has_its_notes(app, family, clock):
    family.start(setup("twin-it", "timed"))
    family.play(Start())
    clock.wait(20)
    app.engine.tick()
    app.deleter.game(family.game_id)
    clock.wait(30)
    app.deleter.trash.undo(app.deleter.trash.deletions[0].id)
    assert family.scoresheet["seconds_left"] == 40
