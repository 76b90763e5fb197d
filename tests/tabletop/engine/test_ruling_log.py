"""The camera's calls, beside what people tap elsewhere."""

from dataclasses import replace

import pytest

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim
from referee.games.twin_it.observer import TwinItObserver
from tabletop.engine.referee import CameraReferee
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.seating import Seating
from tabletop.storage.settings_file import SettingsError
from tabletop.weights import shipped_perception
from tests.playing import setup
from tests.slaps import LEFT, RIGHT, SEATS, hand, slap, table_of


@pytest.fixture
def docket(scorekeeper):
    scorekeeper.start(setup("twin-it"))
    return RulingLog(scorekeeper)


def race(scorekeeper, owl_late_frames):
    hands = [
        hand(name, place, late) for name, late in (("Fox", 0), ("Owl", owl_late_frames)) for place in (LEFT, RIGHT)
    ]
    return TwinItObserver().rule(slap({LEFT: "stars", RIGHT: "stars"}, *hands), scorekeeper.playing()[1], SEATS)


def tap(docket, case, label):
    docket.catch_up()
    docket.answer(case.id, [choice.label for choice in case.choices].index(label))


def test_a_ruling_follows_an_undo_and_counts_once_when_overruled_again(docket, scorekeeper):
    case = docket.enter(race(scorekeeper, 5))
    tap(docket, case, "Owl wins it")
    scorekeeper.undo()
    assert (docket.catch_up(), case.headline) == ([case], "Fox wins a pair!")
    tap(docket, case, "Owl wins it")
    assert scorekeeper.state()["scores"] == {"Fox": 0, "Owl": 1}


def test_a_ruling_that_was_changed_elsewhere_counts_once(docket, scorekeeper):
    case = docket.enter(race(scorekeeper, 5))
    scorekeeper.overrule(case.entry, Claim("Owl"))
    tap(docket, case, "Owl wins it")
    assert scorekeeper.state()["scores"] == {"Fox": 0, "Owl": 1}


def test_a_claim_tapped_elsewhere_answers_an_open_call_and_an_earlier_one_does_not(docket, scorekeeper):
    scorekeeper.play(Claim("Fox"))
    case = docket.enter(race(scorekeeper, 0))
    assert (docket.catch_up(), docket.waiting) == ([], [case])
    scorekeeper.play(Claim("Owl"))
    assert (docket.catch_up(), docket.waiting, case.headline) == ([case], [], "Owl wins a pair!")


def test_no_amount_of_movement_pushes_out_an_open_call(docket, scorekeeper):
    case = docket.enter(race(scorekeeper, 0))
    for _ in range(100):
        docket.enter(replace(case.call, verdict=None))
    assert docket.waiting == [case]


def test_an_open_call_outlasts_the_camera(desk, scorekeeper):
    scorekeeper.start(setup("twin-it"))
    case = CameraReferee(shipped_perception(), desk).sitting()[0].docket.enter(race(scorekeeper, 0))
    assert CameraReferee(shipped_perception(), desk).sitting()[0].docket.waiting == [case]


def test_seats_are_remembered_but_each_new_game_waits_for_the_deal(desk):
    Seating(desk.settings, "first", ("Fox", "Owl")).place(SEATS, ready=True)
    again, next_game = (Seating(desk.settings, game, ("Fox", "Owl")) for game in ("first", "second"))
    assert (again.ready, next_game.ready, next_game.seats) == (True, False, SEATS)


def test_two_players_never_share_a_seat(desk):
    desk.settings.change(lambda old: old.with_seats([Seat("Fox", 6), Seat("Bear", 6)], None))
    seating = Seating(desk.settings, "game", ("Fox", "Bear"))
    assert [seat.clock for seat in seating.seats] == [6, 0]
    with pytest.raises(SettingsError, match="Fox and Bear sit in the same place"):
        seating.place([Seat("Fox", 3), Seat("Bear", 3.2)], ready=True)


def test_a_pile_that_was_dragged_off_the_picture_is_not_proposed_again(desk):
    seating = Seating(desk.settings, "game", ("Fox", "Owl"))
    seating.look(dealt := table_of({(500, 900): "stars"}), dealing=True)
    assert seating.seats[0].pile == (0.5, 0.9)
    seating.place([replace(seat, pile=None) for seat in seating.seats], ready=True)
    seating.look(dealt, dealing=True)
    assert seating.seats[0].pile is None
