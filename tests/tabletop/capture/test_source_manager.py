import json
import threading
from contextlib import ExitStack
from dataclasses import replace

import pytest

from referee.observation.layout import Layout
from referee.observation.observation import Observation
from tabletop.capture.feed import Feed
from tabletop.capture.requests import SourceRequest
from tabletop.marks import MarkAssigner
from tabletop.views.layouts import as_json
from tabletop.wording import to_json
from tests.cameras import FakeCameras
from tests.playing import setup
from tests.slap_table import PAIR
from tests.slaps import LEFT, RIGHT, SEATS, hand, slap
from tests.staging import SHOT_GROUPS, eventually, photograph, write_video
from vision.core.frame import Frame
from vision.perception import Perception
from vision.sources import Source
from vision.view.framing import WHOLE
from vision.view.outline_guard import OutlineGuard


def state_when(sources, status):
    snapshot, source = eventually(lambda: (state := sources.state())[1]["status"] == status and state)
    return json.loads(to_json({**as_json(snapshot.layout if snapshot else Layout(0, 0)), "source": source}))


@pytest.fixture
def feed_of(engine):
    """Opens a source that is never framed."""
    with engine.running(), ExitStack() as stack:

        def open_one(source):
            feed = Feed(source, engine, OutlineGuard(WHOLE))
            stack.callback(feed.stop)
            return feed

        yield open_one


@pytest.mark.parametrize("is_lost", [False, True], ids=["ends", "is lost"])
def test_a_call_that_waits_for_a_late_hand_is_made_when_the_source_stops(engine, family, feed_of, is_lost):
    ended = threading.Event()
    family.start(setup("twin-it"))
    family.sit(SEATS)
    feed = feed_of(Source("phone" if is_lost else "video", "", iter(ended.wait, True), interrupt=ended.set))
    dead_heat = slap(PAIR, *(hand(player, place) for player in ("Fox", "Owl") for place in (LEFT, RIGHT)))
    generation = engine.run(lambda referee: referee.link.task.generation)
    engine.observe(Observation(10.25, generation, slap=replace(dead_heat, is_unfinished=True))).result()
    assert not engine.snapshot.waiting
    (feed.stop if is_lost else ended.set)()
    assert [ruling.verdict for ruling in eventually(lambda: engine.snapshot.waiting)] == ["too-close"]


@pytest.mark.parametrize(
    ("ticks", "read_ticks"),
    [(40, [0, 13, 26, 39]), (100, [0, 78, 91])],
    ids=["a stall loses no reading", "a long one skips to the newest"],
)
def test_capture_and_hands_never_wait_for_the_cards(shot, feed_of, monkeypatch, ticks, read_ticks):
    started = threading.Event()
    let_go = threading.Event()
    told = []

    def held(_, frame, *__):
        told.append(("cards", frame.time_s * 64))
        started.set()
        let_go.wait(60)
        return Observation(frame.time_s, 0)

    def hands(_, tracked):
        told.append(("hands", tracked.hand_frame.time_s * 64))
        return Observation(tracked.hand_frame.time_s, 0)

    def frames():
        yield Frame(shot.image, 0)
        started.wait()
        for tick in range(1, ticks):
            yield Frame(shot.image, tick / 64)
            eventually(lambda tick=tick: tick / 64 in tracked_s)
        let_go.set()

    def track_hands(perception, frame, track=Perception.track_hands):
        tracked = track(perception, frame)
        tracked_s.append(frame.time_s)
        return tracked

    tracked_s = []
    monkeypatch.setattr(Perception, "track_hands", track_hands)
    monkeypatch.setattr(Perception, "observe_hands", hands)
    monkeypatch.setattr(Perception, "read_cards", held)
    monkeypatch.setattr(Perception, "finish", lambda *_: [])
    feed = feed_of(Source("camera", "test", frames()))
    eventually(lambda: feed.finished)
    as_in_review = [(kind, tick) for tick in range(ticks) for kind in ("hands", "cards")[: 1 + (tick in read_ticks)]]
    assert (told, len(feed.evidence.frames.between(0, 2))) == (as_in_review, ticks)


def test_a_failure_in_perception_is_reported(shot, feed_of, monkeypatch):
    for work in ("read_cards", "finish"):
        monkeypatch.setattr(Perception, work, lambda *_: 1 / 0)
    feed = feed_of(Source("photo", "test", [Frame(shot.image, 0)]))
    assert "Reading the cards failed (division by zero)" in str(eventually(lambda: feed.problem))


def test_a_finished_video_keeps_its_very_last_frames_cards(sources, shot, tmp_path):
    sources.show_source(str(write_video(tmp_path / "game.avi", [photograph([]).image] * 4 + [shot.image])))
    assert sorted(map(len, state_when(sources, "ended")["groups"])) == [2, 3]


def test_a_camera_is_picked_up_when_plugged_in_and_again_after_it_is_pulled(sources, shot, monkeypatch):
    cameras = FakeCameras(monkeypatch, {})
    sources.show_source(None)
    assert "No camera was found" in state_when(sources, "problem")["source"]["problem"]
    for _ in range(2):
        cameras.pictures[0] = shot.image
        assert state_when(sources, "live")["groups"] == SHOT_GROUPS
        del cameras.pictures[0]
        assert state_when(sources, "problem")["groups"] == SHOT_GROUPS
        eventually(lambda: "was not found" in str(sources.state()[1]["problem"]))
        assert state_when(sources, "problem")["groups"] == SHOT_GROUPS


def test_screens_are_woken_by_a_failure_and_by_an_end_which_bring_no_frame(app, sources, photo, monkeypatch):
    FakeCameras(monkeypatch, {})
    seen = set()
    app.changes.listeners.add(lambda: seen.add(sources.state()[1]["status"]))
    sources.show_camera()
    assert eventually(lambda: "problem" in seen)
    sources.show_source(str(photo))
    assert eventually(lambda: "ended" in seen)


def test_a_lost_camera_is_waited_for_and_not_replaced(sources, shot, monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: shot.image, 1: shot.image})
    sources.show_camera()
    state_when(sources, "live")
    del cameras.pictures[0]
    assert eventually(lambda: "Camera 0 was not found" in str(sources.state()[1]["problem"]))


def test_switching_to_a_photo_frees_the_camera(sources, shot, photo, monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: shot.image})
    sources.show_camera()
    state_when(sources, "live")
    sources.show_photo("table.png", photo.read_bytes())
    assert state_when(sources, "ended")["source"]["name"] == "table.png"
    assert eventually(lambda: not cameras.held)


def test_a_group_keeps_its_mark_as_it_grows_and_others_come_and_go():
    marker = MarkAssigner()
    _, kept = marker.mark([(0, 1), (2, 3)])
    assert marker.mark([(2, 3)]) == (kept,)
    new, grown = marker.mark([(0, 4), (2, 3, 5)])
    assert grown == kept != new


def test_a_full_table_of_pairs_has_no_two_marks_alike():
    marks = MarkAssigner().mark([(i, -i) for i in range(1, 68)])
    assert len({(mark.colour, mark.symbol) for mark in marks}) == 67


def test_a_source_that_fails_in_an_unforeseen_way_is_a_problem_and_stops_nothing(sources, photo):
    def open_on_a_full_disk(stack):
        raise OSError("No space left on device")

    sources.runner.requests.put(SourceRequest("demo", open_on_a_full_disk))
    assert "No space left" in state_when(sources, "problem")["source"]["problem"]
    sources.show_source(str(photo))
    assert eventually(lambda: sources.feed).source.kind == "photo"
