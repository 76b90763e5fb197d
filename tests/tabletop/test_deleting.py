"""A deletion can be undone for a short while, and then leaves nothing."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim
from tabletop.decks.file import read_deck
from tabletop.engine.referee import CameraReferee
from tabletop.jobs.review import watch_all
from tabletop.storage.journal import JournalError
from tabletop.weights import shipped_perception
from tests.filming import Scramble
from tests.playing import setup
from tests.staging import eventually
from webui.app import create_app

FORMATS = Path(__file__).parents[1] / "formats"
REPLAY = "8f7149b777db"


@pytest.fixture
def client(room):
    return create_app(room).test_client()


@pytest.fixture
def paths(room, desk):
    """One of everything, by the route that deletes it. Wren is in that game alone."""
    room.scorekeeper.start(setup("twin-it", players=5))
    room.scorekeeper.start(setup("twin-it", players=6))
    room.scorekeeper.play(Claim("Wren"))
    game_id = room.scorekeeper.state()["id"]
    desk.settings.change(lambda old: old.with_seats([Seat("Fox", 6), Seat("Wren", 12)], game_id))
    phone, _ = room.guests.pair(room.guests.invite("player"), "", "iPhone")
    room.guests.change(phone.id, lambda guest: replace(guest, player="Wren"))
    (replays := desk.folder / "replays" / game_id).mkdir(parents=True)
    shutil.copy(FORMATS / "replay-1.zip", replays / f"{REPLAY}.zip")
    child = room.trainer.profile_store.import_profile((FORMATS / "profile-1.json").read_bytes())
    deck_id = desk.cupboard.add(deck := read_deck(FORMATS / "deck-1.deck"))
    return {
        "game": f"/api/games/{game_id}",
        "replays": "/api/replays",
        "profile": f"/api/children/{child.id}",
        "deck": f"/api/decks/{deck_id}",
        "picture": f"/api/decks/{deck_id}/pictures/{deck.pictures[-1].id}",
    }


def everything(client, room, paths):
    asked = ("/api/game", "/api/games", "/api/storage", "/api/decks", f"{paths['profile']}.json")
    seats, players = set(room.desk.settings.current.seats), [guest.player for guest in room.guests.all]
    return [client.get(path).json for path in asked], seats, players


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("kind", ["game", "replays", "profile", "deck", "picture"])
def test_a_deletion_is_undone_whole_and_once(client, room, paths, kind):
    before = everything(client, room, paths)
    assert client.delete(paths[kind]).status_code < 300
    assert everything(client, room, paths) != before
    (deletion,) = client.get("/api/deleted").json["deleted"]
    assert [client.post(f"/api/deleted/{deletion['id']}/undo").status_code for _ in range(2)] == [204, 404]
    assert everything(client, room, paths) == before


def test_after_a_while_nothing_remains(client, room, desk, paths, monkeypatch):
    monkeypatch.setattr("tabletop.storage.trash.UNDO_S", 0.01)
    pictures = [picture.content for picture in read_deck(FORMATS / "deck-1.deck").pictures]
    traces = [b"Wren", b"whale", (FORMATS / "replay-1.zip").read_bytes(), *pictures]
    assert all(trace in on_disk(desk.folder) for trace in traces)
    for kind in ("game", "profile", "picture", "deck"):
        client.delete(paths[kind])
    eventually(lambda: not client.get("/api/deleted").json["deleted"])
    assert not any(trace in on_disk(desk.folder) for trace in traces)
    assert [seat.name for seat in desk.settings.current.seats] == ["Fox"]


def test_a_game_that_cannot_be_deleted_keeps_its_replays(client, room, paths, monkeypatch):
    def refuse(game_id):
        raise JournalError("The disk is full.")

    monkeypatch.setattr(room.scorekeeper, "delete", refuse)
    assert client.delete(paths["game"]).status_code == 503
    assert client.get(f"/api/replays/{REPLAY}").status_code == 200


def test_a_deleted_games_replays_leave_memory_too(client, room, desk, deck):
    room.scorekeeper.start(setup("twin-it"))
    game_id, scramble, umpire = (
        room.scorekeeper.state()["id"],
        Scramble(deck).race(5),
        CameraReferee(shipped_perception(), desk),
    )
    client.post("/api/privacy", json={"store_pictures": False})  # so that the disk knows of none
    with umpire.seating() as seating:
        seating.place(scramble.kitchen.seats, ready=True)
    list(watch_all(scramble.frames(2.6), umpire))
    room.scorekeeper.start(setup("smurf"))
    assert desk.shelf.replays
    client.delete(f"/api/games/{game_id}")
    assert desk.shelf.replays == ()
