"""The camera's switch, blanking, and what is stored."""

import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from referee.core.seats import Seat
from tabletop.app import App
from tabletop.decks.deck import Deck, DeckError
from tabletop.engine.scratch import scratch_engine
from tabletop.evidence.replays.replay import Replay
from tabletop.storage.camera_settings import CameraSettingsFile
from tests.cameras import FakeCameras
from tests.playing import setup
from tests.running import running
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
    """Runs an app, or a new one on a folder. Returns its source manager."""

    def start(app):
        if isinstance(app, Path):
            app = stack.enter_context(closing(App(app)))
        app.sources.show_source(None)
        return stack.enter_context(running(app)).sources

    with ExitStack() as stack:
        yield start


def is_live(sources):
    return sources.state()[1]["status"] == "live"


def has_red(jpeg):
    right = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)[:, -12:]
    return bool(cv2.inRange(right, (0, 0, 200), (60, 60, 255)).any())


def test_what_is_outside_the_table_reaches_no_screen_replay_or_lesson(app, run):
    sources = run(app)
    eventually(lambda: is_live(sources))
    assert has_red(sources.picture())
    sources.reframe(LEFT_HALF)
    eventually(lambda: is_live(sources))
    lesson = app.teaching.add_batch(app.decks.add(Deck("Mine", "smurf")), sources.frame)
    recorded = [still.jpeg for still in sources.feed.evidence.frames.between(0, 1e9)]
    assert recorded
    assert not any(map(has_red, [sources.picture(), app.teaching.kept(lesson["id"]).jpeg, *recorded]))
    assert (len(sources.state()[0].layout.cards), has_red(app.setup.picture())) == (4, True)


def test_cards_outside_the_outline_are_ignored_and_the_framing_is_remembered(app, run, cameras, shot):
    cameras.pictures[0] = shot.image
    app.camera.change(
        lambda old: old.with_framing("Camera 0", Framing(outline=((0, 0), (1, 0), (0.5, 0.5), (0.5, 1), (0, 1))))
    )
    sources = run(app.folder)
    eventually(lambda: is_live(sources))
    assert (sources.state()[0].layout.width, len(sources.state()[0].layout.cards)) == (640, 4)


def test_a_picture_that_turns_on_its_side_is_blanked_whole(app, run, cameras):
    sources = run(app)
    eventually(lambda: is_live(sources))
    sources.reframe(LEFT_HALF)
    cameras.pictures[0] = np.rot90(cameras.pictures[0], 1).copy()
    assert "has turned" in str(eventually(lambda: sources.state()[1]["problem"]))
    eventually(lambda: cv2.imdecode(np.frombuffer(sources.picture(), np.uint8), 1).max() < 60)


def test_a_new_framing_asks_for_the_seats_again(app, family, run):
    family.start(setup("twin-it"))
    sources = run(app)
    eventually(lambda: sources.feed)
    family.sit([Seat("Fox", 3), Seat("Owl", 9)])
    sources.reframe(Framing(mirror=True))
    assert app.table.state()["referee"]["mode"] == "seating"


def test_off_shows_nothing_at_once_frees_the_camera_and_lasts(app, run, cameras):
    sources = run(app)
    eventually(lambda: is_live(sources))
    sources.switch_off()
    assert (sources.picture(), sources.face(0), app.setup.picture(), app.table.state()["cards"]) == (
        None,
        None,
        None,
        [],
    )
    eventually(lambda: not cameras.held)
    again = run(app.folder)
    assert again.state()[1]["status"] == "off"
    again.switch_on()
    eventually(lambda: is_live(again))
    assert not CameraSettingsFile(app.folder).current.off


def test_damaged_settings_err_on_the_private_side(tmp_path):
    (tmp_path / "camera.json").write_text("{")
    camera = CameraSettingsFile(tmp_path)
    assert (camera.current.off, camera.current.store_pictures, "cannot be read" in str(camera.problem)) == (
        True,
        False,
        True,
    )


@pytest.fixture
def old(app):
    """A replay from before there was a cap."""
    (folder := app.folder / "replays" / GAME).mkdir(parents=True)
    os.utime(shutil.copy(OLD_REPLAY, folder / "8f7149b777db.zip"), (0, 0))
    return app.replays.open("8f7149b777db")


def keep(store, replay, *numbers):
    for number in numbers:
        store.keep(GAME, Replay(replace(replay.info, id=f"{number:012}"), replay.frames, replay.faces))
        store._writer.submit(int).result()
        for path in store._folder.glob(f"*/{number:012}.zip"):
            os.utime(path, (number, number))
    return sorted(info.id[-2:] for info in store.of_game(GAME))


def test_with_store_no_pictures_nothing_is_kept_or_taught(app, old, photo):
    app.camera.change(lambda settings: replace(settings, store_pictures=False))
    assert keep(app.replays, old, 1) == ["db"]
    with pytest.raises(DeckError, match="Store no pictures"):
        app.teaching.add_batch(app.decks.add(Deck("Mine", "smurf")), photo.read_bytes())


def test_a_review_or_the_demo_stores_no_replay(old):
    with scratch_engine(None, (), None) as scratch:
        assert keep(scratch.run(lambda referee: referee.replays.store), old, 1) == []


def test_at_the_cap_no_stored_replay_goes_and_the_table_says_that_new_ones_are_not_stored(app, old, monkeypatch):
    before = app.replays.stored_bytes
    keep(app.replays, old, 1)
    most_mb = (before + 2.5 * (app.replays.stored_bytes - before)) / 1e6
    monkeypatch.setattr("tabletop.evidence.replays.store.MOST_MB", most_mb)
    assert keep(app.replays, old, 2, 3, 4) == ["01", "02", "db"]
    assert "Delete some in History" in str(app.replays.problem)
