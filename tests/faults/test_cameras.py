"""Cameras and streams that misbehave, in the middle of a game."""

import itertools
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

import cv2
import numpy as np
import pytest
from PIL import Image

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim
from tabletop.wording import to_builtins
from tests.cameras import MJPG, YUYV, FakeCameras, Webcam
from tests.family import Family
from tests.playing import setup
from tests.staging import as_pillow, encoded, eventually, serving
from vision.core.frame import Frame
from vision.core.frame_buffer import StoredFrame
from vision.core.jpeg import to_jpeg
from vision.sources import open_source
from vision.sources.cameras import probe_cameras
from vision.view.framing import Framing

SEATS = Seat("Fox", 6, (0.5, 0.7), (0.2, 0.6, 0.8, 0.8)), Seat("Owl", 12, (0.5, 0.2), (0.2, 0.1, 0.8, 0.3))
SLOW_RAW = {(YUYV, 480): 30, (YUYV, 720): 10, (YUYV, 1080): 5}


def source(sources):
    return to_builtins(sources.state()[1])


def mid_game(app):
    """Fox has a pair, and the camera referees."""
    family = Family(app.engine)
    family.start(setup("twin-it"))
    family.play(Claim("Fox"))
    eventually(lambda: source(app.sources)["status"] == "live")
    family.sit(SEATS)


def assert_play_goes_on(app):
    referee = eventually(lambda: (state := app.table.state())["source"]["status"] == "live" and state["referee"])
    assert (referee["mode"], referee["game"]["scores"]) == ("game", {"Fox": 1, "Owl": 0})


def test_macos_is_asked_from_the_main_thread_again_until_it_allows(app, shot, monkeypatch):
    cameras, stop, told = FakeCameras(monkeypatch, {}), threading.Event(), []
    monkeypatch.setattr("vision.sources.cameras.sys.platform", "darwin")
    monkeypatch.setattr("tabletop.capture.source_runner._RETRY_S", 0.1)

    def allow():
        try:
            told.append(eventually(lambda: source(app.sources)["problem"]))
            cameras.pictures[0] = shot.image
            told.append(eventually(lambda: source(app.sources)["name"]))
        finally:
            stop.set()

    app.sources.show_source(None)
    threading.Thread(target=allow).start()
    with app.engine.running():
        app.sources.runner.run(stop)
    assert ("Privacy & Security" in told[0], told[1]) == (True, "Camera 0")
    assert set(cameras.openers) == {threading.main_thread()}


@pytest.mark.parametrize(
    ("modes", "forgetful", "delivered"),
    [
        ({**SLOW_RAW, (MJPG, 1080): 30, (MJPG, 480): 30}, False, ((1920, 1080), 30)),
        ({**SLOW_RAW, (MJPG, 1080): 30, (MJPG, 480): 30}, True, ((1920, 1080), 30)),
        ({(YUYV, 480): 30}, False, ((640, 480), 30)),
        ({**SLOW_RAW, (YUYV, 720): 30}, False, ((1280, 720), 30)),
        (SLOW_RAW, False, ((1920, 1080), 5)),
    ],
    ids=["slow without MJPG", "forgets MJPG", "only 480p", "fast at 720p", "always slow"],
)
def test_only_delivered_frames_are_trusted(shot, monkeypatch, modes, forgetful, delivered):
    FakeCameras(monkeypatch, {0: Webcam(shot.image, modes, forgetful)}).in_no_time(monkeypatch)
    (probe,) = probe_cameras()
    assert (probe.frame.size, round(probe.rate_hz)) == delivered


@pytest.mark.parametrize("missed", range(1, 11))
@pytest.mark.parametrize("read_fails", [True, False])
def test_one_missed_frame_while_opening_does_not_cost_1080p(monkeypatch, missed, read_fails):
    picture, reads = np.full((1080, 1920, 3), 99, np.uint8), itertools.count()

    def shown():
        if next(reads) == missed:
            cameras.sleep(0.07)
            return None if read_fails else picture
        return picture

    cameras = FakeCameras(monkeypatch, {0: shown}).in_no_time(monkeypatch)
    (probe,) = probe_cameras()
    assert (round(probe.rate_hz), next(reads) < 15) == (33, True)  # and it never tried 720p


def test_slightly_corrupt_jpegs_are_read_in_silence(shot, capfd):
    jpeg = to_jpeg(shot.image)
    frame = Frame.of_jpeg(jpeg[:-2] + b"stray bytes" * 4 + jpeg[-2:], 0)
    assert np.array_equal(frame.image, Frame.of_jpeg(jpeg, 0).image)
    assert capfd.readouterr().err == ""


def test_a_small_picture_is_shown_with_what_it_costs(sources, shot, monkeypatch):
    FakeCameras(monkeypatch, {0: Webcam(shot.image, {(YUYV, 480): 30})})
    sources.show_camera()
    assert "I get 640 by 480, which tells look-alikes apart on 40 cm" in eventually(lambda: source(sources)["advice"])


def test_a_damaged_frame_is_no_lost_camera(shot, monkeypatch):
    jpeg = np.frombuffer(to_jpeg(shot.image), np.uint8)[None]
    reads = itertools.cycle([jpeg, None, jpeg[:, :100]])
    FakeCameras(monkeypatch, {0: lambda: next(reads)}).in_no_time(monkeypatch)
    monkeypatch.setattr("vision.sources.captures._PATIENCE_S", 60)
    assert [frame.size for frame in itertools.islice(open_source("0").frames, 4)] == [(640, 400)] * 4


def test_a_pulled_cable_loses_nothing(app, sources, shot, monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: shot.image})
    sources.show_camera()
    mid_game(app)
    del cameras.pictures[0]
    assert eventually(lambda: source(sources)["lost"])
    eventually(lambda: "was not found" in source(sources)["problem"])
    cameras.pictures[0] = shot.image
    assert_play_goes_on(app)


@contextmanager
def streaming(next_jpeg):
    """Serves MJPEG, and yields its address. Nothing is sent while `next_jpeg` gives nothing."""
    over = threading.Event()

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=edge")
            self.end_headers()
            while not over.wait(0.02):
                if jpeg := next_jpeg():
                    self.wfile.write(b"--edge\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")

    with serving(Camera) as address:
        try:
            yield f"http://{address}/video"
        finally:
            over.set()


def test_a_stream_that_stalls_is_said_to_be_lost_and_comes_back(app, sources, shot, monkeypatch):
    stalled = threading.Event()
    jpeg = to_jpeg(shot.image)
    monkeypatch.setattr("tabletop.capture.feed._STALLED_S", 0.5)
    monkeypatch.setattr("vision.sources.streams._TIMEOUT_MS", 1000)
    with streaming(lambda: None if stalled.is_set() else jpeg) as address:
        sources.show_source(address)
        mid_game(app)
        token = source(sources)["token"]
        stalled.set()
        assert eventually(lambda: source(sources)["lost"])
        eventually(lambda: "gives no video" in source(sources)["problem"])
        stalled.clear()
        assert_play_goes_on(app)
        assert source(sources)["token"] != token


def test_a_stream_of_broken_jpegs_is_a_problem_until_a_whole_one_comes(app, sources, shot, monkeypatch):
    mended = threading.Event()
    jpeg = to_jpeg(shot.image)
    monkeypatch.setattr("vision.sources.captures._PATIENCE_S", 0.3)
    with streaming(lambda: jpeg if mended.is_set() else jpeg[:2000]) as address:
        sources.show_source(address)
        eventually(lambda: "sends damaged pictures" in (source(sources)["problem"] or ""))
        statuses = {}
        app.changes.listeners.add(lambda: statuses.setdefault((now := source(sources))["token"], now["status"]))
        eventually(lambda: len(statuses) > 2)
        assert set(statuses.values()) == {"problem"}
        mended.set()
        eventually(lambda: source(sources)["status"] == "live")


def test_a_phone_that_sends_broken_jpegs_is_a_problem(sources, shot):
    sources.choose_phone("0123456789ab")
    receiver = eventually(lambda: sources.active.receiver)
    receiver.deliver("clock", [StoredFrame(tick / 30, to_jpeg(shot.image)[:2000]) for tick in range(30)])
    assert "The phone sends damaged pictures" in eventually(lambda: source(sources)["problem"])


@pytest.mark.parametrize("work", ["track_hands", "read_cards"])
def test_when_perception_raises_it_starts_again_and_the_camera_stays_open(
    app, sources, shot, monkeypatch, caplog, work
):
    cameras = FakeCameras(monkeypatch, {0: shot.image})
    sources.show_camera()
    mid_game(app)
    token = source(sources)["token"]
    setattr(sources.feed._workers.perception, work, lambda *_: 1 / 0)
    eventually(lambda: source(sources)["token"] != token)
    assert_play_goes_on(app)
    assert (len(cameras.openers), "ZeroDivisionError" in caplog.text) == (1, True)


def test_a_knocked_camera_is_told_of_and_the_seats_go_with_it(app, sources, shot, monkeypatch):
    def shifted(by_px):
        return cv2.warpAffine(shot.image, np.c_[np.eye(2), (0, by_px)], (640, 400), borderMode=cv2.BORDER_REPLICATE)

    cameras = FakeCameras(monkeypatch, {0: shot.image})
    sources.show_camera()
    mid_game(app)
    cameras.pictures[0] = shifted(60)
    assert "The camera moved" in str(eventually(lambda: app.table.state()["referee"]["notice"]))
    for seats in (app.engine.snapshot.seats, app.engine.snapshot.settings.seats):
        assert seats[0].pile == pytest.approx((0.5, 0.85), abs=0.01)
        assert seats[1].area == pytest.approx((0.2, 0.25, 0.8, 0.45), abs=0.01)
    assert_play_goes_on(app)


@pytest.mark.parametrize("quarter_turns", [1, 2])
def test_a_phone_that_is_turned_asks_for_the_seats_again(app, family, sources, shot, monkeypatch, quarter_turns):
    cameras = FakeCameras(monkeypatch, {0: shot.image})
    sources.show_camera()
    mid_game(app)
    cameras.pictures[0] = np.rot90(shot.image, quarter_turns).copy()
    assert "has turned" in str(eventually(lambda: app.table.state()["referee"]["notice"]))
    assert (app.table.state()["referee"]["mode"], family.scores["Fox"]) == ("seating", 1)


def test_a_picture_that_shrinks_with_the_wifi_keeps_its_outline_its_cards_and_the_seats(
    app, sources, shot, monkeypatch
):
    cameras = FakeCameras(monkeypatch, {0: cv2.resize(shot.image, None, fx=1.5, fy=1.5)})
    sources.show_camera()
    eventually(lambda: source(sources)["status"] == "live")
    sources.reframe(Framing(outline=((0.01, 0.01), (0.99, 0.01), (0.99, 0.99), (0.01, 0.99))))
    mid_game(app)
    cameras.pictures[0] = shot.image
    eventually(lambda: (layout := sources.state()[0].layout).width <= 640 and len(layout.cards) == 8)
    assert_play_goes_on(app)
    assert app.table.state()["referee"]["notice"] is None


def test_an_outlined_picture_that_is_turned_right_round_is_blanked_until_it_is_turned_back(sources, shot, monkeypatch):
    def brightest():
        return StoredFrame(0, sources.picture()).image.max()

    cameras = FakeCameras(monkeypatch, {0: shot.image})
    sources.show_camera()
    eventually(lambda: source(sources)["status"] == "live")
    sources.reframe(Framing(outline=((0, 0), (0.8, 0), (0.8, 1), (0, 1))))
    eventually(lambda: source(sources)["status"] == "live")
    cameras.pictures[0] = np.rot90(shot.image, 2).copy()
    assert "turned or moved" in eventually(lambda: source(sources)["problem"])
    eventually(lambda: brightest() < 60)
    cameras.pictures[0] = shot.image
    eventually(lambda: source(sources)["status"] == "live" and brightest() > 200)


def test_a_cameras_notes_on_a_frame_are_not_kept(shot):
    (exif := Image.Exif())[0x0110] = "serial 1234"
    noted = encoded(as_pillow(shot.image), "JPEG", exif=exif, comment="our house")
    kept = StoredFrame.of(Frame.of_jpeg(noted, 0))
    assert (b"serial" in kept.jpeg, b"house" in kept.jpeg) == (False, False)
    assert np.array_equal(kept.image, StoredFrame(0, noted).image)
