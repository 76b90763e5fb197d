"""The camera's switch, blanking, and what is stored."""

import os
import shutil
import threading
from pathlib import Path

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from referee.core.seats import Seat
from tabletop.capture.source_manager import SourceManager
from tabletop.decks.deck import Deck, DeckError
from tabletop.engine.scratch import Desk, scratch_desk
from tabletop.evidence.replays import store as archive
from tabletop.evidence.replays.replay import Replay
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.weights import shipped_perception
from tests.cameras import FakeCameras
from tests.playing import setup
from tests.staging import eventually
from vision.view.framing import Framing

GAME = "0123456789ab"
OLD_REPLAY = Path(__file__).parents[2] / "formats" / "replay-1.zip"
LEFT_HALF = Framing(outline=((0, 0), (0.5, 0), (0.5, 1), (0, 1)))


@pytest.fixture
def cameras(monkeypatch, shot):
    """Something bright red is beside the table."""
    image = shot.image.copy()
    image[:, 322:] = 0, 0, 255
    return FakeCameras(monkeypatch, {0: image})


@pytest.fixture
def run(cameras):
    stop, threads = threading.Event(), []

    def start(table):
        table.show_source(None)
        threads.append(threading.Thread(target=table.run, args=(stop,)))
        threads[-1].start()
        return table

    yield start
    stop.set()
    for thread in threads:
        thread.join()


def is_live(table):
    return table.state()[2]["status"] == "live"


def has_red(jpeg):
    right = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)[:, -12:]
    return bool(cv2.inRange(right, (0, 0, 200), (60, 60, 255)).any())


def test_what_is_outside_the_table_reaches_no_screen_replay_or_lesson(room, run):
    table = run(room.table)
    eventually(lambda: is_live(table))
    assert has_red(table.picture())
    table.reframe(LEFT_HALF)
    eventually(lambda: is_live(table))
    lesson = room.school.look(room.desk.cupboard.add(Deck("Mine", "smurf")), table.frame)
    taped = [still.jpeg for still in table.umpire.perception.frame_buffer.between(0, 1e9)]
    assert taped
    assert not any(map(has_red, [table.picture(), room.school.table(lesson["id"]), *taped]))
    assert (len(table.state()[0].cards), has_red(room.guide.picture())) == (4, True)


def test_cards_outside_the_outline_are_ignored_and_the_framing_is_remembered(room, run, cameras, shot, scorekeeper):
    cameras.pictures[0] = shot.image
    room.desk.camera.change(
        lambda old: old.with_framing("Camera 0", Framing(outline=((0, 0), (1, 0), (0.5, 0.5), (0.5, 1), (0, 1))))
    )
    table = run(SourceManager(shipped_perception, Desk(scorekeeper, room.desk.folder)))
    eventually(lambda: is_live(table))
    assert (table.state()[0].width, len(table.state()[0].cards)) == (640, 4)


def test_a_picture_that_turns_on_its_side_is_blanked_whole(room, run, cameras):
    table = run(room.table)
    eventually(lambda: is_live(table))
    table.reframe(LEFT_HALF)
    cameras.pictures[0] = np.rot90(cameras.pictures[0], 1).copy()
    assert "has turned" in eventually(lambda: table.state()[2]["problem"])
    eventually(lambda: cv2.imdecode(np.frombuffer(table.picture(), np.uint8), 1).max() < 60)


def test_a_new_framing_asks_for_the_seats_again(room, run):
    room.scorekeeper.start(setup("twin-it"))
    table = run(room.table)
    with eventually(lambda: table.umpire).seating() as seating:
        seating.place([Seat("Fox", 3), Seat("Owl", 9)], ready=True)
    table.reframe(Framing(mirror=True))
    assert room.state()["referee"]["mode"] == "seating"


def test_off_shows_nothing_at_once_frees_the_camera_and_lasts(room, run, cameras, scorekeeper):
    table = run(room.table)
    eventually(lambda: is_live(table))
    table.switch_off()
    assert (table.picture(), table.face(0), room.guide.picture(), room.state()["cards"]) == (None, None, None, [])
    eventually(lambda: not cameras.held)
    again = run(SourceManager(shipped_perception, Desk(scorekeeper, room.desk.folder)))
    assert again.state()[2]["status"] == "off"
    again.switch_on()
    eventually(lambda: is_live(again))
    assert not CameraSettingsFile(room.desk.folder).current.off


def test_damaged_settings_err_on_the_private_side(tmp_path):
    (tmp_path / "camera.json").write_text("{")
    camera = CameraSettingsFile(tmp_path)
    assert (camera.current.off, camera.current.store_pictures, "cannot be read" in camera.problem) == (
        True,
        False,
        True,
    )


@pytest.fixture
def old(desk):
    """A replay from before there was a cap."""
    (folder := desk.folder / "replays" / GAME).mkdir(parents=True)
    os.utime(shutil.copy(OLD_REPLAY, folder / "8f7149b777db.zip"), (0, 0))
    return desk.archive.open("8f7149b777db")


def keep(desk, replay, *numbers):
    for number in numbers:
        desk.archive.keep(GAME, Replay(replace(replay.sheet, id=f"{number:012}"), replay.stills, replay.faces))
        desk.archive._writer.submit(int).result()
        for path in desk.folder.glob(f"replays/*/{number:012}.zip"):
            os.utime(path, (number, number))
    return sorted(sheet.id[-2:] for sheet in desk.archive.of_game(GAME))


def test_with_store_no_pictures_nothing_is_kept_or_taught(room, desk, old, photo):
    desk.camera.change(lambda settings: replace(settings, store_pictures=False))
    assert keep(desk, old, 1) == ["db"]
    with pytest.raises(DeckError, match="Store no pictures"):
        room.school.look(desk.cupboard.add(Deck("Mine", "smurf")), photo.read_bytes())


def test_a_review_or_the_demo_stores_no_replay(old):
    with scratch_desk(None, (), None) as scratch:
        assert keep(scratch, old, 1) == []


def test_at_the_cap_no_stored_replay_goes_and_the_table_says_that_new_ones_are_not_stored(desk, old, monkeypatch):
    before = desk.archive.stored_bytes
    keep(desk, old, 1)
    monkeypatch.setattr(archive, "MOST_MB", (before + 2.5 * (desk.archive.stored_bytes - before)) / 1e6)
    assert keep(desk, old, 2, 3, 4) == ["01", "02", "db"]
    assert "Delete some in History" in desk.archive.problem
