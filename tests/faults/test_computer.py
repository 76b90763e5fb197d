"""A full disk and a clock that jumps or sleeps, in the middle of a game."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from referee.games.twin_it.moves import Start
from referee.observation.colours import Colour
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.trainer.packs import our_pack
from tabletop.trainer.profile_store import ProfileStore
from tabletop.trainer.progress import rating_of
from tabletop.trainer.rounds import Round
from tabletop.views.referee import referee_state
from tests import rows
from tests.overhead import OverheadCamera
from tests.playing import setup
from tests.training import picking
from vision.core.frame import Frame


@pytest.fixture
def computer(monkeypatch):
    """Its time of day can be set, and its `seconds` only run on."""
    clocks = SimpleNamespace(day=datetime(2026, 1, 2, 18, tzinfo=UTC), seconds=0.0)
    monkeypatch.setattr("tabletop.engine.clock.datetime", SimpleNamespace(now=lambda zone: clocks.day))
    monkeypatch.setattr("tabletop.engine.clock.time", SimpleNamespace(monotonic=lambda: clocks.seconds))
    return clocks


def run(scorekeeper, computer, seconds):
    for _ in range(seconds // 2):
        computer.seconds += 2
        scorekeeper.tick()


def test_what_the_camera_sees_while_the_disk_is_full_is_stored_once_there_is_room(engine, family):
    family.start(setup("illusion"))
    image = rows.photograph(rows.lay_row(rows.cards_with(Colour.RED, 5, 30, 14), width_px=80))
    database = engine.score(lambda scorekeeper: scorekeeper._journal._db)
    database.execute("CREATE TABLE ballast (bytes)")
    database.execute("CREATE TRIGGER t AFTER INSERT ON entries BEGIN INSERT INTO ballast VALUES (zeroblob(9999)); END")
    database.execute("PRAGMA max_page_count = 1")

    def frames():
        yield from (Frame(image, tick / 4) for tick in range(13))
        assert ("the disk is full" in str(referee_state(engine.snapshot)["problem"]), family.moves) == (True, [])
        database.execute("PRAGMA max_page_count = 9999")
        yield from (Frame(image, tick / 4) for tick in range(13, 16))

    snapshot = OverheadCamera(engine).film(frames())
    assert family.kinds == ["turn-arrow", "insert", "insert"]
    assert referee_state(snapshot)["problem"] is None


@pytest.mark.parametrize("hours", [-1, 1, 24 * 365])
def test_the_minute_lasts_a_minute_however_the_clock_jumps(tmp_path, computer, hours):
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        scorekeeper.start(setup("twin-it", "cooperative"))
        scorekeeper.play(Start())
        computer.day += timedelta(hours=hours)
        run(scorekeeper, computer, 20)
        assert scorekeeper.state()["seconds_left"] == 40
        run(scorekeeper, computer, 40)
        assert (scorekeeper.state()["recent"][0]["move"]["kind"], scorekeeper.now()) == ("bell", computer.day)


def test_a_countdown_stands_still_while_the_computer_sleeps(tmp_path, computer):
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        scorekeeper.start(setup("twin-it", "cooperative"))
        scorekeeper.play(Start())
        run(scorekeeper, computer, 2)
        computer.day, computer.seconds = computer.day + timedelta(hours=1), computer.seconds + 3600
        run(scorekeeper, computer, 4)
        assert scorekeeper.state()["seconds_left"] == 56


def test_a_childs_answer_is_timed_truly_across_a_jump(tmp_path, computer):
    with closing(ProfileStore(tmp_path, lambda: computer.day)) as profile_store:
        child = profile_store.add("whale")
        drill = Round.start(profile_store, child.id, "find-the-twin", "screen", random.Random(0))
        drill = drill.ask(our_pack("twin-it"))
        computer.day, computer.seconds = computer.day + timedelta(hours=1), 2
        picking(drill, drill.asked.question.answer)
        assert [(record.ms, record.time) for record in profile_store.profile(child.id)[1]] == [(2000, computer.day)]


def test_a_clock_set_back_between_runs_gives_a_timed_game_no_more_time(tmp_path, computer):
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        scorekeeper.start(setup("smurf", "timed", minutes=2))
        scorekeeper.play({"kind": "hand", "players": ["Fox", "Owl"], "cards": ["smurf", "gargamel"]})
        left_s = scorekeeper.state()["seconds_left"]
    computer.day -= timedelta(hours=1)
    with closing(Scorekeeper(tmp_path)) as scorekeeper:
        assert scorekeeper.state()["seconds_left"] == left_s <= 120
        run(scorekeeper, computer, left_s)
        assert scorekeeper.state()["outcome"]


def test_an_answer_under_a_fast_clock_does_not_hold_a_childs_level_back(tmp_path, computer):
    def level_after_answering():
        drill = Round.start(profile_store, child.id, "find-the-twin", "screen", random.Random(0))
        drill = drill.ask(our_pack("twin-it"))
        picking(drill, drill.asked.question.answer)
        return rating_of(profile_store.profile(child.id)[1], "find-the-twin", "screen").level

    with closing(ProfileStore(tmp_path, lambda: computer.day)) as profile_store:
        child, levels = profile_store.add("whale"), []
        for hours in (24, -24, 1, 1):
            computer.day += timedelta(hours=hours)
            levels.append(level_after_answering())
        assert levels == sorted(set(levels))
        with closing(ProfileStore(tmp_path / "other", lambda: computer.day)) as other:
            imported = other.import_profile(profile_store.exported(child.id))
            assert other.profile(imported.id) == profile_store.profile(child.id)
