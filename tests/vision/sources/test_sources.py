from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import numpy as np
import pytest

from referee.core.messages import message_of
from tests.cameras import FakeCameras
from tests.staging import serving, write_video
from vision.core.jpeg import to_jpeg
from vision.sources import SourceError, open_source
from vision.sources.streams import stream_name

BLACK, LIT = np.zeros((48, 64, 3), np.uint8), np.full((48, 64, 3), 120, np.uint8)


def server(content_type, body):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", content_type)
            self.end_headers()
            self.wfile.write(body)

    return serving(Handler)


def test_the_first_working_camera_is_taken_and_the_others_let_go(monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: BLACK, 2: None, 3: LIT})
    assert open_source(None).name == "Camera 3"
    assert cameras.held == {3}


@pytest.mark.parametrize(
    ("pictures", "wanted", "cause"),
    [
        ({}, None, "No camera was found"),
        ({0: BLACK}, None, "Camera 0 shows only black"),
        ({1: None}, None, "Camera 1 sends no picture"),
        ({0: LIT}, "2", "Camera 2 was not found"),
    ],
)
def test_without_a_camera_it_says_why(monkeypatch, pictures, wanted, cause):
    FakeCameras(monkeypatch, pictures)
    with pytest.raises(SourceError, match=cause):
        open_source(wanted)


def test_a_fault_is_a_message_that_can_be_translated(monkeypatch):
    FakeCameras(monkeypatch, {0: BLACK})
    with pytest.raises(SourceError) as refusal:
        open_source(None)
    said = message_of(refusal.value)
    assert (said.key.startswith("{camera} shows only black."), said.arguments) == (True, {"camera": "Camera 0"})


def test_a_video_plays_at_its_own_speed(tmp_path, monkeypatch):
    clock = SimpleNamespace(now_s=100.0)
    clock.monotonic, clock.sleep = lambda: clock.now_s, lambda s: setattr(clock, "now_s", clock.now_s + s)
    monkeypatch.setattr("vision.sources.files.time", clock)
    source = open_source(str(write_video(tmp_path / "game.avi", [LIT] * 4, rate_hz=5)))
    times = [(frame.time_s, clock.now_s - 100) for frame in source.frames]
    assert np.array(times) == pytest.approx(np.array([(t, t) for t in (0, 0.2, 0.4, 0.6)]))


def test_a_stream_gives_frames_until_it_is_lost_and_keeps_its_password_to_itself():
    part = b"--edge\r\nContent-Type: image/jpeg\r\n\r\n" + to_jpeg(LIT) + b"\r\n"
    with server("multipart/x-mixed-replace; boundary=edge", part * 20) as address:
        source = open_source(f"http://me:secret@{address}/video?key=secret")
        frames = iter(source.frames)
        assert next(frames).image.shape == LIT.shape
        with pytest.raises(SourceError, match="stopped sending"):
            list(frames)
    assert source.name == f"http://{address}/video"


def test_a_web_page_is_not_a_stream():
    with server("text/html", b"<p>Camera</p>") as address, pytest.raises(SourceError, match="a web page"):
        open_source(f"http://{address}/")


def test_a_file_that_is_neither_photo_nor_video_is_named(tmp_path):
    (tmp_path / "notes.mp4").write_text("just some words")
    with pytest.raises(SourceError, match=r"notes\.mp4: it is neither"):
        open_source(str(tmp_path / "notes.mp4"))


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("rtsp://me:se/cr#et@cam.example:554/live/ch0", "rtsp://cam.example:554/live/ch0"),
        ("rtsp://me:se@cret@cam.example/", "rtsp://cam.example/"),
        ("rtsp://cam.example/user=me&password=secret&channel=1.sdp", "rtsp://cam.example/…"),
        ("rtsps://cam.example/secretsecretsecret", "rtsps://cam.example/…"),
        ("http://cam.example/video?pwd=se@cret", "The stream"),
        ("rtsp://me:secret/cam.example", "The stream"),
    ],
)
def test_a_streams_name_holds_no_password_wherever_that_is(url, name):
    assert stream_name(url) == name


def test_an_address_without_its_scheme_is_not_quoted():
    with pytest.raises(SourceError, match=r"^A stream's address begins with rtsp:// or http://\.$"):
        open_source("me:secret@cam.example/video")


def test_frames_that_are_too_large_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.core.limits.VIDEO_MEGAPIXELS", 0.001)
    with pytest.raises(SourceError, match=r"game\.avi: its frames have more than"):
        open_source(str(write_video(tmp_path / "game.avi", [LIT])))
