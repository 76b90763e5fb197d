"""A full disk, a clock that jumps, and a second copy, in the middle of a game."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from referee.colours import Colour
from referee.twin_it.moves import Start
from tabletop.decks.deck import Deck, Picture
from tabletop.eyes import shipped_lookout
from tabletop.games.scorekeeper import Scorekeeper
from tabletop.refereeing.desk import Desk
from tabletop.refereeing.review import watch_all
from tabletop.refereeing.screen import referee_state
from tabletop.refereeing.umpire import Umpire
from tabletop.training.packs import our_pack
from tabletop.training.roster import Roster
from tabletop.training.rounds import Round
from tests import rows
from tests.playing import setup
from vision.frame import Frame


@pytest.fixture
def computer(monkeypatch):
    """Its time of day can be set, and its `seconds` only run on."""
    clocks = SimpleNamespace(day=datetime(2026, 1, 2, 18, tzinfo=UTC), seconds=0.0)
    monkeypatch.setattr("tabletop.clock.datetime", SimpleNamespace(now=lambda zone: clocks.day))
    monkeypatch.setattr("tabletop.clock.time", SimpleNamespace(monotonic=lambda: clocks.seconds))
    return clocks


def test_what_the_camera_sees_while_the_disk_is_full_is_stored_once_there_is_room(desk, keeper):
    keeper.start(setup("illusion"))
    image = rows.photograph(rows.lay_row(rows.cards_with(Colour.RED, 5, 30, 14), width_px=80))
    umpire, database = Umpire(shipped_lookout(), desk), keeper._journal._db
    database.execute("CREATE TABLE ballast (bytes)")
    database.execute("CREATE TRIGGER t AFTER INSERT ON entries BEGIN INSERT INTO ballast VALUES (zeroblob(9999)); END")
    database.execute("PRAGMA max_page_count = 1")
    for time_s in watch_all((Frame(image, tick / 4) for tick in range(16)), umpire):
        if time_s == 3:
            assert ("the disk is full" in referee_state(umpire)["problem"], keeper.length) == (True, 0)
            database.execute("PRAGMA max_page_count = 9999")
    assert [move["move"]["kind"] for move in keeper.moves()] == ["insert", "insert", "turn-arrow"]
    assert referee_state(umpire)["problem"] is None


@pytest.mark.parametrize("hours", [-1, 1, 24 * 365])
def test_the_minute_lasts_a_minute_however_the_clock_jumps(tmp_path, computer, hours):
    with closing(Scorekeeper(tmp_path)) as keeper:
        keeper.start(setup("twin-it", "cooperative"))
        keeper.play(Start())
        computer.day, computer.seconds = computer.day + timedelta(hours=hours), 20
        keeper.tick()
        assert keeper.state()["seconds_left"] == 40
        computer.seconds = 60
        keeper.tick()
        assert (keeper.state()["recent"][0]["move"]["kind"], keeper.now()) == ("bell", computer.day)


def test_a_childs_answer_is_timed_truly_across_a_jump(tmp_path, computer):
    with closing(Roster(tmp_path, lambda: computer.day)) as roster:
        child = roster.add("whale")
        drill = Round(roster, child.id, "find-the-twin", "screen", random.Random(0))
        drill.ask(our_pack("twin-it"))
        computer.day, computer.seconds = computer.day + timedelta(hours=1), 2
        for option in drill.asked.question.answer:
            drill.pick(option)
        assert [(record.ms, record.time) for record in roster.profile(child.id)[1]] == [(2000, computer.day)]


def test_of_two_copies_one_camera_referees_and_the_other_takes_over(tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.refereeing.lease._AGAIN_S", 0)
    with closing(Scorekeeper(tmp_path)) as one, closing(Scorekeeper(tmp_path)) as other:
        one.start(setup("twin-it"))
        other.tick()
        first, second = (Umpire(shipped_lookout(), Desk(each, tmp_path, shared=True)) for each in (one, other))
        assert [referee_state(each)["mode"] for each in (first, second)] == ["seating", "free"]
        assert "Another tableref is refereeing" in referee_state(second)["problem"]
        first.desk.lease.give_up()
        assert (referee_state(second)["mode"], referee_state(second)["problem"]) == ("seating", None)


def test_two_copies_undo_none_of_each_others_settings_or_teaching(desk, keeper, deck):
    deck_id = desk.cupboard.add(Deck("Mine"))
    other = Desk(keeper, desk.folder)
    for copy, label, design in ((desk, "one", 0), (other, "two", 30), (desk, "three", 60)):
        copy.cupboard.teach(deck_id, [Picture.of(label, deck.faces[design])])
    desk.camera.change(lambda old: replace(old, store_pictures=False))
    other.camera.change(lambda old: replace(old, set_up=True))
    for copy in (desk, other, Desk(keeper, desk.folder)):
        assert [picture.label for picture in copy.cupboard.deck(deck_id).pictures] == ["one", "two", "three"]
        assert (copy.camera.current.store_pictures, copy.camera.current.set_up) == (False, True)
