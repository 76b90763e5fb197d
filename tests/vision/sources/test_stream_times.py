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
from tests.filming import LANDS_S, Scramble
from tests.staging import serving
from vision.core.frame import Frame
from vision.sources import open_source
from vision.sources.stream_times import evenly_timed, timed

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


def test_a_camera_keeps_its_even_pace_on_a_busy_computer():
    arrivals_s = np.arange(200) / 30 + np.random.default_rng(2).exponential(0.004, 200)
    times_s = np.array([frame.time_s for frame in evenly_timed(arriving(arrivals_s))])
    assert np.diff(times_s[30:]).std() < np.diff(arrivals_s).std() / 4
    assert (times_s <= arrivals_s).all()


def test_a_cameras_gap_stays_whole_and_a_new_pace_is_followed():
    arrivals_s = np.r_[np.arange(60) / 30, 3 + np.arange(90) / 15]
    times_s = np.array([frame.time_s for frame in evenly_timed(arriving(arrivals_s))])
    assert times_s[59:61] == pytest.approx(arrivals_s[59:61])
    assert np.diff(times_s).min() > 0.03
    assert times_s[-20:] == pytest.approx(arrivals_s[-20:], abs=0.003)
