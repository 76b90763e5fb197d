"""Timing live frames, which Wi-Fi or a busy computer delays unevenly."""

from functools import partial
from http.server import BaseHTTPRequestHandler
from itertools import islice

import cv2
import numpy as np
import pytest

from referee.core.calls import Call, Verdict
from referee.core.game import Setup
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from tests.cameras import FakeCameras
from tests.filming import LANDS_S, Scramble
from tests.staging import serving
from vision.core.frame import Frame
from vision.sources import open_source
from vision.sources.stream_times import timed

PICTURE = np.zeros((48, 64, 3), np.uint8)


def arriving(times_s):
    return [Frame(PICTURE, time_s) for time_s in times_s]


def test_a_stream_that_arrives_all_at_once_keeps_its_own_times(tmp_path):
    writer = cv2.VideoWriter(str(film := tmp_path / "film.mkv"), cv2.VideoWriter.fourcc(*"mp4v"), 20, (64, 48))
    for level in range(30):
        writer.write(PICTURE + 8 * level)
    writer.release()

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(film.read_bytes())

    with serving(Camera) as address:
        source = open_source(f"http://{address}/live")
        frames = list(islice(source.frames, 20))
        source.close()
    assert np.diff([frame.time_s for frame in frames]) == pytest.approx([0.05] * 19)
    assert {frame.time_error_s for frame in frames} == {0}


def test_where_its_own_clock_stands_still_or_leaps_the_arrival_counts():
    own_s = iter([7, 7.04, 7.04, 900, 900.04, 0, 0.04])
    frames = list(timed(arriving(np.arange(7) * 0.1), lambda: next(own_s)))
    assert np.diff([frame.time_s for frame in frames]) == pytest.approx([0.04, 0.1, 0.1, 0.04, 0.1, 0.04])


@pytest.mark.parametrize(("jitter_s", "least_s", "most_s"), [(0, 0, 1e-6), (0.1, 0.04, 0.08)])
def test_without_times_the_error_is_the_jitter(jitter_s, least_s, most_s):
    arrivals_s = np.maximum.accumulate(np.arange(90) / 30 + np.random.default_rng(1).uniform(0, jitter_s, 90))
    assert least_s <= list(timed(arriving(arrivals_s), None))[-1].time_error_s < most_s


def test_a_lead_that_only_the_wifi_made_wins_nothing(deck, monkeypatch):
    monkeypatch.setattr("vision.hands.stacking.StackingReader.odds_under", lambda *_: 0)  # so that only times count

    def verdict(frames):
        with scratch_engine(Setup("twin-it", "competitive", tuple(seat.name for seat in seats)), seats, None) as engine:
            (call,) = (event for _, events in review(frames, engine) for event in events if isinstance(event, Call))
        return call.verdict

    scramble = Scramble(deck).race(1, fingertips=True)
    seats = scramble.kitchen.seats
    delay_s = partial(np.interp, xp=(LANDS_S - 0.07, LANDS_S + 0.07, 2), fp=(0, 0.16, 0))  # just as the hands land
    late = [Frame(frame.image, frame.time_s + delay_s(frame.time_s)) for frame in scramble.frames(2.2)]
    assert (verdict(late), verdict(timed(late, None))) == (Verdict.WON, Verdict.TOO_CLOSE)


def test_a_cameras_own_stamps_tell_a_dropped_frame_and_a_slower_rate_from_a_late_one(monkeypatch):
    FakeCameras(monkeypatch, {0: PICTURE + 99})
    source = open_source("0")
    filmed_s = 5000 + np.r_[0, 1, 2, 4, 5, 7, 9, 11] / 30
    stamps_ms = iter(1000 * filmed_s)
    monkeypatch.setattr("tests.cameras._FakeCamera.get", lambda *_: next(stamps_ms))
    frames = list(islice(source.frames, len(filmed_s)))
    source.close()
    assert np.diff([frame.time_s for frame in frames]) == pytest.approx(np.diff(filmed_s))
    assert {frame.time_error_s for frame in frames} == {0}
