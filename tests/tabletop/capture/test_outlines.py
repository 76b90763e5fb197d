"""What was hidden stays hidden, whatever becomes of the camera, its address and its settings."""

import errno
import json
import struct
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import timedelta

import cv2
import numpy as np
import pytest
from msgspec import structs

from samples.simulator.table.camera import View
from tabletop.app import App
from tabletop.decks.deck import Deck
from tabletop.evidence.replays.blanking import blanked
from tabletop.storage.camera_settings import CameraSettings, CameraSettingsFile
from tabletop.storage.pairings import PairingStore
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.source_keys import stream_key
from tests.cameras import FakeCameras
from tests.filming import Scramble
from tests.overhead import OverheadCamera
from tests.playing import setup
from tests.running import running
from tests.staging import eventually, photograph, rows_of, write_video
from vision.core.frame import Frame
from vision.core.jpeg import decode_jpeg, to_jpeg
from vision.sources import Source
from vision.sources.captures import arriving_frames
from vision.view.framing import WHOLE, Framing
from vision.view.landmarks import Landmarks
from vision.view.outline_guard import OutlineGuard
from webui.app import create_app

TABLE = Framing(outline=((0.02, 0.02), (0.7, 0.02), (0.7, 0.98), (0.02, 0.98)))
MAGENTA = (255, 0, 255)


def in_room(image):
    """The room, right of the table, is magenta."""
    image = image.copy()
    image[:, round(0.71 * image.shape[1]) :] = MAGENTA
    return image


def shifted(image, share):
    move = np.c_[np.eye(2), (-share * image.shape[1], 0)]
    return cv2.warpAffine(image, move, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def shows_room(picture):
    picture = decode_jpeg(picture) if isinstance(picture, bytes) else picture
    return cv2.inRange(picture, (225, 0, 225), (255, 30, 255)).mean() > 0.5


def settled(sources):
    """Whether the picture shows the table, once that has been decided. It never shows the room."""

    def decided():
        status, picture = sources.state()[1]["status"], sources.picture()
        assert not (picture and shows_room(picture))
        return status != "opening" and picture and sources.state()[1]["status"] == status and (status, picture)

    status, picture = eventually(decided)
    assert (decode_jpeg(picture).max() > 100) == (status == "live")
    return status == "live"


@pytest.fixture
def view(shot):
    return in_room(shot.image)


@pytest.fixture
def cameras(monkeypatch, view):
    monkeypatch.setattr("tabletop.capture.source_runner._RETRY_S", 0.1)
    return FakeCameras(monkeypatch, {0: view})


@pytest.fixture
def start(tmp_path):
    """Starts tableref anew on the same folder, as a restart does. Returns its source manager."""

    def restart(source=None):
        stack.close()
        app = stack.enter_context(closing(App(tmp_path / "data")))
        app.sources.show_source(source)
        return stack.enter_context(running(app)).sources

    with ExitStack() as stack:
        yield restart


def outlined(sources):
    eventually(sources.picture)
    sources.reframe(TABLE)
    assert settled(sources)
    return sources


@contextmanager
def full_disk(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("tabletop.storage.files.os.fsync", refuse)
        yield


@pytest.mark.parametrize("repeated", [True, False])
def test_switches_that_a_full_disk_refused_are_stored_once_there_is_room(app, monkeypatch, repeated):
    client, folder = create_app(app).test_client(), app.folder
    monkeypatch.setattr("tabletop.storage.settings_file._AGAIN_S", 3600 if repeated else 0.01)
    client.post("/api/setup/done")
    pairing, token = app.pairings.pair(app.pairings.invite("screen"), "", "TV")

    def switch():
        answers = client.post("/api/source/off"), client.post("/api/privacy", json={"store_pictures": False})
        return [answer.status_code for answer in answers]

    with full_disk(monkeypatch):
        assert switch() == [422, 422]
        assert client.delete(f"/api/phones/{pairing.id}").status_code == 422
    if repeated:
        assert switch() == [204, 204]
    else:
        eventually(lambda: CameraSettingsFile(folder).current.off and not PairingStore(folder).authenticate(token))
    assert (CameraSettingsFile(folder).current.off, CameraSettingsFile(folder).current.store_pictures) == (True, False)


@pytest.mark.parametrize("set_up", [True, False])
def test_switches_outlast_a_restart_while_the_disk_is_still_full(app, monkeypatch, set_up):
    client, folder = create_app(app).test_client(), app.folder
    monkeypatch.setattr("tabletop.storage.settings_file._AGAIN_S", 3600)
    if set_up:
        client.post("/api/setup/done")
    pairing, token = app.pairings.pair(app.pairings.invite("screen"), "", "TV")
    app.pairings.set_on_at_start(on=True)
    with full_disk(monkeypatch):
        client.post("/api/source/off")
        client.post("/api/privacy", json={"store_pictures": False})
        client.delete(f"/api/phones/{pairing.id}")
        with pytest.raises(SettingsError):
            app.pairings.set_on_at_start(on=False)
        camera, pairings = CameraSettingsFile(folder), PairingStore(folder)
    assert (camera.current.off, camera.current.store_pictures) == (True, False)
    assert (pairings.authenticate(token), pairings.current.on_at_start) == (None, False)
    camera.change(lambda _: CameraSettings())
    assert CameraSettingsFile(folder).current == CameraSettings()


def test_a_camera_whose_outline_could_not_be_stored_starts_switched_off(tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.storage.settings_file._AGAIN_S", 3600)
    with full_disk(monkeypatch), pytest.raises(SettingsError):
        CameraSettingsFile(tmp_path).change(lambda old: old.with_framing("Camera 0", TABLE), regardless=True)
    assert CameraSettingsFile(tmp_path).current == CameraSettings(off=True)


def test_a_moved_camera_stays_blank_through_a_lost_picture_and_a_restart_until_it_is_put_back(start, cameras, view):
    sources = outlined(start())
    cameras.pictures[0] = shifted(view, 0.2)
    eventually(lambda: sources.feed.hiding)
    token = sources.state()[1]["token"]
    del cameras.pictures[0]
    eventually(lambda: "was not found" in str(sources.state()[1]["problem"]))
    cameras.pictures[0] = shifted(view, 0.2)
    eventually(lambda: sources.feed and sources.state()[1]["token"] != token)
    assert not settled(sources)
    sources = start()
    assert not settled(sources)
    cameras.pictures[0] = view
    eventually(lambda: sources.state()[1]["status"] == "live")
    assert settled(sources)
    assert settled(start())


def test_confirming_the_outline_shows_the_picture_again(start, cameras, view):
    sources = outlined(start())
    cameras.pictures[0] = np.full_like(view, (250, 120, 0))
    eventually(lambda: sources.feed.hiding)
    sources.reframe(TABLE)
    assert settled(sources)


def test_a_camera_that_takes_the_outlined_ones_place_shows_nothing(start, cameras, view):
    outlined(start())
    cameras.pictures = {1: shifted(view, 0.5)}
    assert not settled(start())


@pytest.mark.parametrize(("moved", "shown"), [(0, True), (0.2, False)])
def test_a_phone_that_pairs_anew_keeps_the_outline(start, cameras, view, monkeypatch, moved, shown):
    monkeypatch.setattr("tabletop.capture.feed._STALLED_S", np.inf)  # each phone sends only one frame

    def film(phone, image):
        sources.choose_phone(phone)
        batch = struct.pack(">dI", 0, len(jpeg := to_jpeg(image))) + jpeg
        eventually(lambda: sources.feed and sources.feed is not before and sources.feed.source.kind == "phone")
        sources.deliver(phone, "clock", batch)

    sources, before = start(), None
    film("0" * 12, view)
    before = outlined(sources).feed
    film("1" * 12, shifted(view, moved))
    assert settled(sources) == shown


@pytest.mark.parametrize("content", ['{"version": 99}', "{"])
def test_settings_that_cannot_be_read_show_nothing_until_the_picture_is_framed(start, cameras, tmp_path, content):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "camera.json").write_text(content)
    (sources := start()).switch_on()
    eventually(lambda: sources.feed)
    assert not settled(sources)
    sources.reframe(WHOLE)
    eventually(lambda: shows_room(sources.picture()))


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://me:{}@cam/live",
        "rtsp://me:{}=@cam/live",
        "http://cam/video.cgi?u=me&p={}&channel=2",
        "rtsp://cam/user=me&password={}&channel=1.sdp",
    ],
)
def test_a_streams_outline_outlasts_its_password_which_is_not_kept(start, cameras, monkeypatch, tmp_path, address):
    def open_stream(url):
        return Source("stream", "The stream", arriving_frames(cv2.VideoCapture(0), "It", "It stopped."))

    monkeypatch.setattr("vision.sources.open_stream", open_stream)
    (sources := start()).choose(address.format("first"))
    eventually(lambda: sources.state()[1]["kind"] == "stream")
    before = outlined(sources).feed
    sources.choose(address.format("second"))
    eventually(lambda: sources.feed not in (None, before))
    assert settled(sources)
    assert "first" not in (tmp_path / "data" / "camera.json").read_text()


def test_a_streams_outline_outlasts_a_secret_in_its_path(start, cameras, monkeypatch):
    def open_stream(url):
        return Source("stream", "The stream", arriving_frames(cv2.VideoCapture(0), "It", "It stopped."))

    monkeypatch.setattr("vision.sources.open_stream", open_stream)
    (sources := start()).choose("rtsp://cam/first/live")
    eventually(lambda: sources.state()[1]["kind"] == "stream")
    before = outlined(sources).feed
    sources.choose("rtsp://cam/second/live")
    eventually(lambda: sources.feed not in (None, before))
    assert settled(sources)


def test_channels_of_one_recorder_have_their_own_outlines():
    assert stream_key("rtsp://a:b@cam/live?channel=1") != stream_key("rtsp://a:b@cam/live?channel=2")


def test_passwords_that_version_1_kept_as_keys_leave_the_disk_and_their_outline_stays(start, cameras, tmp_path):
    stored = {"version": 1, "framings": {"rtsp://me:secret@cam/live": {"outline": TABLE.outline}}}
    (tmp_path / "data").mkdir()
    (path := tmp_path / "data" / "camera.json").write_text(json.dumps(stored))
    start()
    assert "secret" not in path.read_text()
    assert CameraSettingsFile(path.parent).current.framings == {stream_key("rtsp://me:new@cam/live"): TABLE}


@pytest.mark.parametrize("how", ["upload", "photo", "video"])
def test_a_file_has_its_own_outline_whatever_its_name(start, cameras, shot, tmp_path, monkeypatch, how):
    monkeypatch.undo()
    sources = start(str(write_video(tmp_path / "first.avi", [shot.image])))

    def framed(image):
        before, path = eventually(lambda: sources.feed), tmp_path / "image.jpg"
        path.write_bytes(to_jpeg(image))
        if how == "upload":
            sources.show_photo(path.name, path.read_bytes())
        else:
            sources.show_source(str(path if how == "photo" else write_video(tmp_path / "film.avi", [image] * 2)))
        eventually(lambda: sources.feed not in (None, before) and sources.state()[1]["status"] == "ended")
        return sources.state()[1]["framed"], len(sources.state()[0].layout.cards)

    framed(shot.image)
    sources.reframe(TABLE)
    assert [framed(cv2.flip(shot.image, 0)), framed(shot.image)] == [(False, 8), (True, 6)]


def test_photos_never_crowd_a_cameras_outline_out():
    settings = CameraSettings().with_framing("Camera 0", TABLE)
    for number in range(40):
        settings = settings.with_framing(f"photo {number}", TABLE)
    assert (len(settings.framings), "Camera 0" in settings.framings) == (20, True)


def guard_on(image):
    return OutlineGuard(TABLE, Landmarks.of(image, np.array(TABLE.outline)))


@pytest.mark.parametrize("cards", [True, False])
@pytest.mark.parametrize("moved", [0.05, 0.1, 0.2, 0.6])
def test_no_frame_of_a_camera_that_has_moved_shows_the_room(view, cards, moved):
    view = view if cards else in_room(np.full_like(view, 120))
    guard = guard_on(view)
    assert guard.admit(Frame(view, 0))
    frame = guard.admit(Frame(shifted(view, moved), 0.03))
    assert (frame is not None) == (cards and moved < 0.15)
    assert frame is None or not shows_room(frame.blanked())


@pytest.mark.parametrize("light", [(1, 1, 1), (0.5, 0.6, 0.75)])
def test_the_table_is_known_again_with_other_cards_in_other_light_at_another_size(deck, view, light):
    later = photograph(rows_of(deck, [3, 70, 21, 90, 12]), View(1280, 800, px_per_mm=3.4, tilt_deg=10)).image
    assert guard_on(view).admit(Frame((in_room(later) * light).astype(np.uint8), 0))


def upgrade_with_outline_of(key, app):
    (app.folder / "camera.json").write_text(json.dumps({"version": 1, "framings": {key: {"outline": TABLE.outline}}}))


def test_replays_and_lessons_from_before_the_outline_show_no_room(app, family, deck, tmp_path):
    scramble, client = Scramble(deck).race(5), create_app(app).test_client()
    family.start(setup("twin-it"))
    family.sit(scramble.kitchen.seats)
    frames = [Frame(in_room(frame.image), frame.time_s) for frame in scramble.frames(2.6)]
    OverheadCamera(app.engine).film(frames)
    url = f"/api/replays/{eventually(lambda: app.replays.of_game(family.game_id))[0].id}"
    lesson = app.teaching.add_batch(app.decks.add(Deck("Mine", "smurf")), frames[0])
    assert shows_room(client.get(f"{url}/0.jpg").data)

    def outline_on(image):
        landmarks = Landmarks.of(image, np.array(TABLE.outline))
        app.camera.change(lambda old: old.with_framing("Camera 0", TABLE, landmarks))
        return decode_jpeg(client.get(f"{url}/0.jpg").data)

    upgrade_with_outline_of("image.jpg", app)
    assert (shows_room(client.get(f"{url}/0.jpg").data), app.camera.current.outlined) == (True, False)
    upgrade_with_outline_of("Camera 0", app)
    picture = decode_jpeg(client.get(f"{url}/0.jpg").data)  # only the slapped cards, until that camera is opened
    assert (0.01 < (picture.max(axis=2) > 60).mean() < 0.2, app.camera.current.outlined) == (True, True)
    assert picture[:, -picture.shape[1] // 8 :].max() < 60
    picture = outline_on(frames[0].image)
    assert (shows_room(picture), (picture.max(axis=2) > 60).mean()) == (False, pytest.approx(0.65, abs=0.05))
    assert client.get(f"/api/lessons/{lesson['id']}.jpg").status_code == 404
    (tmp_path / "clip.webm").write_bytes(client.get(f"{url}/clip.webm").data)
    assert not shows_room(cv2.VideoCapture(str(tmp_path / "clip.webm")).read()[1])
    picture = outline_on(np.zeros_like(frames[0].image))  # another camera's outline
    assert 0.01 < (picture.max(axis=2) > 60).mean() < 0.2
    assert picture[:, -picture.shape[1] // 8 :].max() < 60


def test_a_replay_is_blanked_by_the_outlines_that_came_after_it_whatever_the_clock_said(app, deck):
    scramble = Scramble(deck).race(5)
    upgrade_with_outline_of("Camera 1", app)
    frames = [Frame(in_room(frame.image), frame.time_s) for frame in scramble.frames(2.6)]
    replay = OverheadCamera(app.engine).film(frames).replays[0]
    tomorrow = structs.replace(replay.info, taken=replay.info.taken + timedelta(days=1))
    assert shows_room(blanked(replay, app.camera.current).frames[0].jpeg)
    app.camera.change(lambda old: old.with_framing("Camera 0", TABLE))
    picture = blanked(replace(replay, info=tomorrow), app.camera.current).frames[0].image
    assert picture[:, -picture.shape[1] // 8 :].max() < 60
