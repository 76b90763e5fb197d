"""The camera's calls, beside what people tap elsewhere."""

from dataclasses import replace

import pytest

from referee.core.calls import Choice, Question
from referee.core.messages import Message
from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim
from referee.games.twin_it.observer import TwinItObserver
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.seating import Seating
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettingsFile
from tests.playing import setup
from tests.slaps import LEFT, RIGHT, SEATS, hand, slap, table_of


@pytest.fixture
def log(scorekeeper):
    scorekeeper.start(setup("twin-it"))
    return RulingLog(scorekeeper)


@pytest.fixture
def settings(tmp_path):
    return TableSettingsFile(tmp_path)


def race(game, owl_late_frames):
    hands = [
        hand(name, place, late) for name, late in (("Fox", 0), ("Owl", owl_late_frames)) for place in (LEFT, RIGHT)
    ]
    return TwinItObserver().rule_on(slap({LEFT: "stars", RIGHT: "stars"}, *hands), game, SEATS)


def tap(log, ruling, label):
    log.catch_up()
    log.answer(ruling.id, [str(choice.label) for choice in ruling.choices].index(label))


def test_a_ruling_follows_an_undo_and_counts_once_when_overruled_again(log, scorekeeper):
    ruling = log.enter(race(scorekeeper.game, 5))
    tap(log, ruling, "Owl wins it")
    scorekeeper.undo()
    assert [(each.id, str(each.headline)) for each in log.catch_up()] == [(ruling.id, "Fox wins a pair!")]
    tap(log, ruling, "Owl wins it")
    assert scorekeeper.state()["scores"] == {"Fox": 0, "Owl": 1}


def test_a_ruling_that_was_changed_elsewhere_counts_once(log, scorekeeper):
    ruling = log.enter(race(scorekeeper.game, 5))
    scorekeeper.overrule(ruling.entry, Claim("Owl"))
    tap(log, ruling, "Owl wins it")
    assert scorekeeper.state()["scores"] == {"Fox": 0, "Owl": 1}


def test_a_claim_tapped_elsewhere_answers_an_open_call_and_an_earlier_one_does_not(log, scorekeeper):
    scorekeeper.play(Claim("Fox"))
    ruling = log.enter(race(scorekeeper.game, 0))
    assert (log.catch_up(), log.waiting) == ([], (ruling,))
    scorekeeper.play(Claim("Owl"))
    assert [(each.id, str(each.headline)) for each in log.catch_up()] == [(ruling.id, "Owl wins a pair!")]
    assert log.waiting == ()


def test_no_amount_of_movement_pushes_out_an_open_call(log, scorekeeper):
    ruling = log.enter(race(scorekeeper.game, 0))
    for _ in range(100):
        log.enter(replace(race(scorekeeper.game, 0), verdict=None))
    assert log.waiting == (ruling,)


def test_an_open_call_outlasts_the_camera(engine, family):
    family.start(setup("twin-it"))
    engine.run(lambda referee: referee.attach("camera"))
    ruling = engine.run(lambda referee: referee.active.rulings.enter(race(referee.game, 0)))
    for kind in (None, "camera"):
        engine.run(lambda referee, kind=kind: referee.attach(kind))
    assert engine.snapshot.waiting == (ruling,)


def test_calls_and_questions_outlive_a_restart_and_can_still_be_answered(log, scorekeeper):
    won = log.enter(race(scorekeeper.game, 5))
    too_close = log.enter(race(scorekeeper.game, 0))
    log.enter(replace(race(scorekeeper.game, 0), verdict=None))
    log.ask([Question("sets", Message("Is that a set?"), (Choice(Message("Yes"), Claim("Fox")),))], 12)
    log.save()
    scorekeeper.close()
    again = RulingLog(scorekeeper)
    assert (again.all, again.latest, again.waiting) == ((won, *log.waiting), too_close, log.waiting)
    question = again.waiting[-1]
    for ruling, label, scores in (
        (won, "Owl wins it", [0, 1]),
        (too_close, "Owl wins it", [0, 2]),
        (question, "Yes", [1, 2]),
    ):
        tap(again, ruling, label)
        assert list(scorekeeper.state()["scores"].values()) == scores
    assert again.waiting == ()


def test_a_garbled_note_costs_only_the_rulings_and_a_deleted_game_leaves_none(log, scorekeeper):
    log.enter(race(scorekeeper.game, 5))
    log.save()
    database = scorekeeper.journal()._db
    assert database.execute("UPDATE notes SET note = '{'").rowcount == 1
    assert (RulingLog(scorekeeper).all, scorekeeper.state()["scores"]) == ((), {"Fox": 1, "Owl": 0})
    scorekeeper.delete(scorekeeper.game_id)
    assert database.execute("SELECT * FROM notes").fetchall() == []


def test_seats_are_remembered_but_each_new_game_waits_for_the_deal(settings):
    Seating(settings, "first", ("Fox", "Owl")).place(SEATS, ready=True)
    again, next_game = (Seating(settings, game, ("Fox", "Owl")) for game in ("first", "second"))
    assert (again.ready, next_game.ready, next_game.seats) == (True, False, SEATS)


def test_two_players_never_share_a_seat(settings):
    settings.change(lambda old: old.with_seats([Seat("Fox", 6), Seat("Bear", 6)], None))
    seating = Seating(settings, "game", ("Fox", "Bear"))
    assert [seat.clock for seat in seating.seats] == [6, 0]
    with pytest.raises(SettingsError, match="Fox and Bear sit in the same place"):
        seating.place([Seat("Fox", 3), Seat("Bear", 3.2)], ready=True)


@pytest.mark.parametrize("drawn", [None, (0.1, 0.8, 0.3, 1)])
def test_an_area_moves_to_a_pile_that_is_dealt_later_unless_the_players_drew_it(settings, drawn):
    dealt = table_of({(620, 900): "stars"})
    at_once, later = (Seating(settings, "game", ("Fox", "Owl")) for _ in range(2))
    at_once.propose(dealt, dealing=True)
    later.propose(table_of({}), dealing=True)
    assert later.seats[0].area != at_once.seats[0].area
    later.place([replace(seat, area=drawn or seat.area) for seat in later.seats], ready=False)
    later.propose(dealt, dealing=True)
    assert (later.seats[0].pile, later.seats[0].area) == ((0.62, 0.9), drawn or at_once.seats[0].area)


def test_a_pile_is_found_in_play_although_a_hand_rests_on_the_table(settings):
    seating = Seating(settings, "game", ("Fox", "Owl"))
    seating.place(seating.seats, ready=True)
    seating.propose(table_of({(500, 900): "stars"}, clear=False), dealing=True)
    assert seating.seats[0].pile == (0.5, 0.9)


def test_a_pile_that_was_dragged_off_the_picture_is_not_proposed_again(settings):
    seating = Seating(settings, "game", ("Fox", "Owl"))
    seating.propose(dealt := table_of({(500, 900): "stars"}), dealing=True)
    assert seating.seats[0].pile == (0.5, 0.9)
    seating.place([replace(seat, pile=None) for seat in seating.seats], ready=True)
    seating.propose(dealt, dealing=True)
    assert seating.seats[0].pile is None
