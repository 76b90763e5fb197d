"""`tableref.watch`, on a camera that is faked."""

import threading

import numpy as np
import pytest

import tableref
from benchmarks.races import mounted_race
from referee.core.seats import hours_apart
from referee.games.twin_it.moves import Claim
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.watch import watch
from tests.cameras import FakeCameras
from tests.playing import OWL, setup
from tests.staging import eventually, write_video
from vision.sources import open_source

BARE = np.full((64, 96, 3), 120, np.uint8)


def test_a_camera_tells_of_matches_and_is_let_go_when_the_generator_is_closed(monkeypatch, shot):
    cameras = FakeCameras(monkeypatch, {0: shot.image})
    events = tableref.watch(0)
    match = next(event for event in events if isinstance(event, tableref.MatchEvent))
    assert (match.size, cameras.openers) == (len(match.cards), [threading.current_thread()])
    events.close()
    eventually(lambda: not cameras.held)


def test_a_lost_camera_gives_the_result_and_then_raises(monkeypatch):
    opener = threading.current_thread()
    FakeCameras(monkeypatch, {0: lambda: BARE if threading.current_thread() is opener else None})
    events = tableref.watch(seats={"Fox": 6, "Owl": 12})
    assert next(events).scores == {"Fox": 0, "Owl": 0}
    with pytest.raises(tableref.SourceError, match="stopped sending pictures"):
        next(events)


def test_watching_ends_with_the_game(monkeypatch):
    FakeCameras(monkeypatch, {0: BARE})
    monkeypatch.setattr("tabletop.jobs.watch._AFTER_THE_END_S", 0)
    with scratch_engine(setup("twin-it"), (), 0) as engine:
        steps = watch(open_source("0"), engine)
        next(steps)
        for _ in range(5):
            engine.score(lambda scorekeeper: scorekeeper.play(Claim(OWL)))
        list(steps)
        assert engine.snapshot.scoresheet["outcome"].winners == (OWL,)


def test_any_game_gives_each_race_and_the_tally_by_clock_positions(tmp_path):
    staged = mounted_race(480, seed=2)
    film = write_video(tmp_path / "snap.avi", [frame.image for frame in staged.frames], 30)
    claim, result = tableref.watch(film, "any")
    assert hours_apart(float(claim.player), staged.race.players[0].clock) < 1.5
    assert (result.scored_in, result.scores[claim.player], sum(result.scores.values())) == ("race", 1, 1)
    with pytest.raises(tableref.SetupError, match="no seats"):
        next(tableref.watch(film, "any", "Fox@6,Owl@12"))


def test_a_file_is_watched_to_its_end(photo):
    *matches, result = tableref.watch(photo)
    assert (sorted(match.size for match in matches), str(result)) == ([2, 3], "At the end, no score was kept.")
