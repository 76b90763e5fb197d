import threading

import pytest

from referee.layout import Layout
from tabletop.feed import Feed
from tabletop.live import LiveTable
from tabletop.marks import Marker
from tests.staging import SHOT_GROUPS, FakeCameras, eventually, photograph, write_video
from vision.frame import Frame
from vision.sources import Source


@pytest.fixture
def table(reader, monkeypatch):
    monkeypatch.setattr("tabletop.live._RETRY_S", 0.1)
    live, stop = LiveTable(reader), threading.Event()
    thread = threading.Thread(target=live.run, args=(stop,))
    thread.start()
    yield live
    stop.set()
    thread.join()


def state_when(table, status):
    return eventually(lambda: (state := table.state())["source"]["status"] == status and state)


class HeldTracker:
    """Analyses nothing until it is let go."""

    def __init__(self):
        self.started, self.let_go, self.times, self.faces = threading.Event(), threading.Event(), [], {}

    def update(self, frame, earlier=None):
        self.times.append(frame.time_s)
        self.started.set()
        self.let_go.wait()
        return Layout(1, 1)

    settle = update


def test_capture_never_waits_and_analysis_skips_to_the_newest(shot):
    tracker = HeldTracker()

    def frames():
        yield Frame(shot.image, 0)
        tracker.started.wait()
        yield from (Frame(shot.image, time_s) for time_s in range(1, 100))

    feed = Feed(Source("video", "test", frames()), tracker)
    eventually(lambda: feed.frame and feed.frame.time_s == 99)
    tracker.let_go.set()
    eventually(lambda: feed.finished)
    assert set(tracker.times) == {0, 99}


def test_a_failure_in_analysis_is_reported(shot):
    tracker = HeldTracker()
    tracker.update = tracker.settle = lambda *frames: 1 / 0
    feed = Feed(Source("photo", "test", [Frame(shot.image, 0)]), tracker)
    assert "Reading the cards failed (division by zero)" in eventually(lambda: feed.problem)


def test_a_finished_video_keeps_its_very_last_frames_cards(table, shot, tmp_path):
    table.show_source(str(write_video(tmp_path / "game.avi", [photograph([]).image] * 4 + [shot.image])))
    assert sorted(map(len, state_when(table, "ended")["groups"])) == [2, 3]


def test_a_camera_is_picked_up_when_plugged_in_and_again_after_it_is_pulled(table, shot, monkeypatch):
    cameras = FakeCameras(monkeypatch, {})
    table.show_source(None)
    assert "No camera was found" in state_when(table, "problem")["source"]["problem"]
    for _ in range(2):
        cameras.pictures[0] = shot.image
        assert state_when(table, "live")["groups"] == SHOT_GROUPS
        del cameras.pictures[0]
        assert state_when(table, "problem")["groups"] == SHOT_GROUPS


def test_a_lost_camera_is_waited_for_and_not_replaced(table, shot, monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: shot.image, 1: shot.image})
    table.show_camera()
    state_when(table, "live")
    del cameras.pictures[0]
    assert eventually(lambda: "Camera 0 was not found" in (table.state()["source"]["problem"] or ""))


def test_switching_to_a_photo_frees_the_camera(table, shot, photo, monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: shot.image})
    table.show_camera()
    state_when(table, "live")
    table.show_photo("table.png", photo.read_bytes())
    assert state_when(table, "ended")["source"]["name"] == "table.png"
    assert eventually(lambda: not cameras.held)


def test_a_group_keeps_its_mark_as_it_grows_and_others_come_and_go():
    marker = Marker()
    _, kept = marker.mark([(0, 1), (2, 3)])
    assert marker.mark([(2, 3)]) == (kept,)
    new, grown = marker.mark([(0, 4), (2, 3, 5)])
    assert grown == kept != new


def test_a_full_table_of_pairs_has_no_two_marks_alike():
    marks = Marker().mark([(i, -i) for i in range(1, 68)])
    assert len({(mark.colour, mark.symbol) for mark in marks}) == 67
