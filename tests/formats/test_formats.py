"""Files as released versions wrote them. Add one for each new format version, and never rewrite an old one."""

import json
import shutil
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim
from referee.observation.bias import Check
from referee.observation.colours import Colour
from tabletop.app import App
from tabletop.decks.file import read_deck
from tabletop.decks.store import DecksInUse
from tabletop.doctor.folder import examine_folder
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.evidence.replays.store import ReplayStore
from tabletop.evidence.reports.file import read_report
from tabletop.jobs.scan import namer_for
from tabletop.storage.camera_settings import CameraSettings, CameraSettingsFile
from tabletop.storage.pairings import PairingStore
from tabletop.storage.settings_file import SettingsFile
from tabletop.storage.table_settings import TableSettingsFile
from tabletop.trainer import progress
from tabletop.trainer.profile_store import ProfileStore
from tabletop.wording import to_json
from tests.family import Family
from vision.core.frame import Frame
from vision.core.photos import read_photo
from vision.view.framing import Framing
from vision.view.outline_guard import OutlineGuard

HERE = Path(__file__).parent
GAMES = json.loads((HERE / "journal-1.json").read_text())


def assert_whole(scorekeeper, game_id):
    scorekeeper.resume(game_id)
    state = json.loads(to_json(scorekeeper.state()))
    assert ({key: state[key] for key in GAMES[game_id]}, state["notes"]) == (GAMES[game_id], [])


def test_a_version_1_journal_opens_whole(tmp_path):
    shutil.copy(HERE / "journal-1.sqlite3", tmp_path / "journal.sqlite3")
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        assert {game["id"] for game in scorekeeper.games()} == set(GAMES)
        for game_id in GAMES:
            assert_whole(scorekeeper, game_id)


def test_a_version_1_export_opens_whole(scorekeeper):
    assert_whole(scorekeeper, scorekeeper.import_game((HERE / "game-1.jsonl").read_bytes())[0])


def test_version_1_table_settings_open_whole(tmp_path):
    shutil.copy(HERE / "table-1.json", tmp_path / "table.json")
    settings = TableSettingsFile(tmp_path)
    assert (settings.problem, settings.current.hints_after_s) == (None, 10)
    assert settings.current.seated_game == "0123456789ab"
    assert settings.current.checks == (Check(Colour.RED, 12.4, 12, "0123456789ab/0-41.75"),)
    assert settings.current.seats == (Seat("Fox", 6, (0.5, 0.92), (0.25, 0.7, 0.75, 1)), Seat("Ówl <3", 12))


def test_a_version_1_replay_opens_whole(tmp_path):
    (folder := tmp_path / "replays" / "0123456789ab").mkdir(parents=True)
    shutil.copy(HERE / "replay-1.zip", folder / "8f7149b777db.zip")
    replay = ReplayStore(tmp_path, None).open("8f7149b777db")
    assert (str(replay.info.headline), replay.info.spots[0].gap_ms) == ("Fox wins a pair!", 160)
    assert [frame.image.shape for frame in replay.frames] == [(90, 160, 3)] * 35
    assert replay.faces.startswith(b"\x89PNG")


def test_a_version_2_replay_opens_whole(tmp_path):
    (folder := tmp_path / "replays" / "0123456789ab").mkdir(parents=True)
    shutil.copy(HERE / "replay-2.zip", folder / "b1187b8984e8.zip")
    replay = ReplayStore(tmp_path, None).open("b1187b8984e8")
    info = replay.info
    assert (info.version, str(info.headline), info.headline.key) == (2, "Fox wins a pair!", "{side} wins a pair!")
    assert [[landing.player for landing in spot.landings] for spot in info.spots] == [["Fox", "Owl"]] * 2
    assert [spot.gap_ms for spot in info.spots] == [160, 173]
    assert [frame.image.shape for frame in replay.frames] == [(90, 160, 3)] * 35
    assert replay.faces.startswith(b"\x89PNG")


def test_a_version_1_deck_opens_whole():
    deck = read_deck(HERE / "deck-1.deck")
    assert (deck.name, deck.game, deck.colours) == ("Ówl <3", "rainbow-rummy", ("red", "green", "blue"))
    namer = namer_for(None, deck)
    assert [namer.label(picture.example.face) for picture in deck.pictures] == ["red 3 across", "brush"]


def test_a_version_1_choice_of_deck_opens_whole(tmp_path):
    shutil.copy(HERE / "decks-1.json", tmp_path / "decks.json")
    assert SettingsFile(tmp_path / "decks.json", DecksInUse(), "decks").current.in_use == {
        "rainbow-rummy": "91d3a634cea3"
    }


def test_version_1_camera_settings_open_whole(tmp_path):
    shutil.copy(HERE / "camera-1.json", tmp_path / "camera.json")
    framing = Framing(1, True, ((0.1, 0), (0.9, 0), (1, 1), (0, 1)), wide=True)
    camera = CameraSettingsFile(tmp_path)
    assert (camera.problem, camera.current) == (
        None,
        CameraSettings(
            1, None, "0123456789ab", {"phone 0123456789ab": framing}, set_up=True, off=True, store_pictures=False
        ),
    )


def test_version_2_camera_settings_open_whole_and_know_their_table(tmp_path):
    shutil.copy(HERE / "camera-2.json", tmp_path / "camera.json")
    settings = CameraSettingsFile(tmp_path).current
    guard = OutlineGuard(settings.framings["rtsp://cam/live"], settings.drawn["rtsp://cam/live"].landmarks)
    picture = read_photo(HERE / "camera-2.jpg")
    assert (settings.address, settings.off) == ("rtsp://me:secret@cam/live", False)
    assert [bool(guard.admit(Frame(each, 0))) for each in (picture, picture[::-1, ::-1].copy())] == [True, False]


@pytest.mark.parametrize(("version", "on_at_start"), [(1, False), (2, True)])
def test_pairings_open_whole(tmp_path, monkeypatch, version, on_at_start):
    monkeypatch.setattr("tabletop.storage.pairings.PAIRING_LASTS", timedelta.max)
    shutil.copy(HERE / f"phones-{version}.json", tmp_path / "phones.json")
    assert PairingStore(tmp_path).current.on_at_start == on_at_start
    pairing = PairingStore(tmp_path).authenticate("token")
    assert (pairing.role, pairing.device, pairing.player, pairing.hints_after_s) == ("player", "iPhone", "Ówl <3", 5)


def test_version_1_profiles_open_whole_and_so_does_their_export(tmp_path, clock):
    shutil.copy(HERE / "profiles-1.sqlite3", tmp_path / "profiles.sqlite3")
    with closing(ProfileStore(tmp_path, clock)) as stored, closing(ProfileStore(tmp_path / "other", clock)) as other:
        ((child, stars),) = stored.children()
        records = stored.profile(child.id)[1]
        assert other.profile(other.import_profile((HERE / "profile-1.json").read_bytes()).id) == (child, records)
    assert (child.name, child.picture, stars, len(records), len(records[2].mixed_up)) == ("Ówl <3", "whale", 7, 9, 2)
    assert progress.rating_of(records, "find-the-twin", "screen").misses == 1


def test_version_1_profiles_become_version_2_at_a_write_and_lose_nothing(tmp_path, clock):
    path = shutil.copy(HERE / "profiles-1.sqlite3", tmp_path / "profiles.sqlite3")
    with closing(ProfileStore(tmp_path, clock)) as stored, closing(ProfileStore(tmp_path / "other", clock)) as other:
        child, records = stored.profile(stored.children()[0][0].id)
        assert (child.colour_blind, path.read_bytes()) == (False, (HERE / "profiles-1.sqlite3").read_bytes())
        stored.set_colour_blind(child.id, colour_blind=True)
        assert int.from_bytes(path.read_bytes()[60:64]) == 2
        copy = other.import_profile(stored.exported(child.id))
        assert other.profile(copy.id) == stored.profile(child.id) == (replace(child, colour_blind=True), records)


def test_a_version_1_report_opens_whole():
    report = read_report(HERE / "report-1.zip")
    assert (report.info.ruling, report.info.note) == ("Fox wins a pair!", "Ówl <3 was first")
    assert (len(report.game.entries), report.info.entries_before, len(report.deck.pictures)) == (6, 2, 2)
    assert [(frame.time_s, frame.size) for frame in report.frames()] == [(t, (160, 100)) for t in (0, 0.04, 0.08)]


def test_a_whole_data_folder_opens_and_its_game_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.storage.pairings.PAIRING_LASTS", timedelta.max)
    folder = shutil.copytree(HERE / "folder-1", tmp_path / "data")
    assert [each.finding for each in examine_folder(folder) if each.state == "broken"] == []
    with closing(App(folder)) as app:
        family = Family(app.engine)
        assert (len(app.engine.score(Scorekeeper.games)), family.scores) == (4, {"Fox": 1, "Ówl <3": 1})
        assert [str(info.headline) for info in app.replays.of_game(family.game_id)] == ["Fox wins a pair!"]
        assert app.engine.snapshot.mode == "game"
        assert app.camera.current.framings == {"Camera 0": Framing(2, True)}
        assert [len(deck.pictures) for deck in app.decks.decks.values()] == [2]
        assert [pairing.role for pairing in app.pairings.all] == ["player"]
        assert [(child.name, stars) for child, stars in app.profiles.children()] == [("Ówl <3", 7)]
        assert family.play(Claim("Fox")) == 3
