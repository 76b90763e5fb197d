import threading

from tabletop.capture.feed import Feed
from tabletop.engine.referee import CameraReferee
from tabletop.marks import Marker
from tabletop.views.layouts import as_json
from tabletop.weights import shipped_perception
from tests.cameras import FakeCameras
from tests.staging import SHOT_GROUPS, eventually, photograph, write_video
from vision.core.frame import Frame
from vision.sources import Source
from vision.view.framing import WHOLE
from vision.view.outline_guard import OutlineGuard


def state_when(table, status):
    layout, _, source = eventually(lambda: (state := table.state())[2]["status"] == status and state)
    return {**as_json(layout), "source": source}


def test_capture_never_waits_analysis_skips_to_the_newest_and_the_tape_has_all(shot, desk):
    umpire, started, let_go, read_s = (
        CameraReferee(shipped_perception(), desk),
        threading.Event(),
        threading.Event(),
        [],
    )

    def held(frame, *_):
        read_s.append(frame.time_s)
        started.set()
        let_go.wait()

    def frames():
        yield Frame(shot.image, 0)
        started.wait()
        yield from (Frame(shot.image, tick / 64) for tick in range(1, 100))

    umpire.read = umpire.finish = held
    feed = Feed(Source("video", "test", frames()), umpire, OutlineGuard(WHOLE))
    eventually(lambda: umpire.perception.hand_frames and umpire.perception.hand_frames[-1].time_s == 99 / 64)
    let_go.set()
    eventually(lambda: feed.finished)
    assert (set(read_s), len(umpire.perception.frame_buffer.between(0, 2))) == ({0, 99 / 64}, 100)


def test_a_failure_in_analysis_is_reported(shot, desk):
    umpire = CameraReferee(shipped_perception(), desk)
    umpire.read = umpire.finish = lambda *frames: 1 / 0
    feed = Feed(Source("photo", "test", [Frame(shot.image, 0)]), umpire, OutlineGuard(WHOLE))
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
    assert eventually(lambda: "Camera 0 was not found" in (table.state()[2]["problem"] or ""))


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
