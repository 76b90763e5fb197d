"""Races for one place, with no game."""

from dataclasses import replace

import pytest

from referee.core.game import Illegal
from referee.observation.gaps import Gap
from referee.slaps.observer import RaceObserver
from tests.slaps import LEFT, MIDDLE, RIGHT, SEATS, hand, slap, table_of

TWINS = {LEFT: "stars", RIGHT: "stars"}


def rule(observer, *contacts, faces=(), seats=()):
    return observer.rule_on(slap(dict(faces), *contacts), None, seats)


def race(observer, first, second, frames=5, start_s=10.0):
    return rule(observer, hand(first, MIDDLE, start_s=start_s), hand(second, MIDDLE, frames, start_s=start_s))


def test_a_bare_spot_is_won_once_with_its_lead():
    observer = RaceObserver()
    call = race(observer, "Bear", "Fox")
    assert (str(call.headline), "167 milliseconds" in str(call.reason)) == ("Left was first!", True)
    assert race(observer, "Bear", "Fox") is None
    assert observer.tally() == {"Left": 1, "Bottom": 0}


def test_a_hand_that_comes_long_after_another_races_only_if_it_flies():
    def late(speed):
        return rule(RaceObserver(), hand("Bear", MIDDLE, speed=15, seen_s=11), hand("Fox", MIDDLE, 15, speed=speed))

    assert (late(20), late(40).verdict) == (None, "won")


def test_the_tally_outlives_a_source_and_its_calls_do_not():
    observer = RaceObserver()
    for _ in range(2):
        observer.update(table_of({}, 0), None, ())
        race(observer, "Bear", "Fox")
        observer.update(table_of({}, 11), None, ())
    assert observer.tally() == {"Left": 2, "Bottom": 0}


def test_neighbours_who_look_alike_are_still_rivals():
    assert (
        rule(RaceObserver(), hand("Fox", MIDDLE), hand("Fox", (560, 450), 5, clock=4.6, axis=(0.7, 0.7))).races[0].rival
    )


def test_fingertips_from_opposite_sides_meet_on_one_place():
    call = rule(RaceObserver(), hand("Fox", (500, 490)), hand("Owl", (500, 310), -4, axis=(0, -1)), seats=SEATS)
    assert (call.player, call.races[0].card.middle) == ("Owl", pytest.approx(MIDDLE, abs=20))


@pytest.mark.parametrize(
    "contacts",
    [
        pytest.param((hand("Fox", MIDDLE, lifted_s=10.2), hand("Owl", MIDDLE, 9)), id="turns at one pile"),
        pytest.param((hand("Fox", MIDDLE, seen_s=10.05), hand("Owl", MIDDLE, 12)), id="a hand that left unseen"),
        pytest.param((hand("Fox", MIDDLE), hand("Owl", MIDDLE, 6, lifted_s=10.35)), id="a hand that only dips"),
        pytest.param((hand("Fox", MIDDLE), hand("Owl", LEFT, 3)), id="two places"),
        pytest.param((hand("Fox", MIDDLE, speed=4), hand("Owl", MIDDLE, 4, speed=4)), id="no hurry"),
        pytest.param((hand("Fox", MIDDLE, speed=12), hand("Owl", MIDDLE, 4, speed=11)), id="brisk turns"),
        pytest.param((hand("Fox", MIDDLE, speed=65, seen_s=11), hand("Owl", MIDDLE, 15, speed=5)), id="a slow second"),
        pytest.param((hand("Fox", MIDDLE, seen_s=12), hand("Owl", MIDDLE, 40)), id="a hand that rests there"),
        pytest.param((hand("Fox", MIDDLE), hand("Fox", (510, 400), 4, clock=6.7)), id="one player's two hands"),
    ],
)
def test_what_is_no_race_is_not_called(contacts):
    observer = RaceObserver()
    assert (rule(observer, *contacts), observer.tally()) == (None, {})


@pytest.mark.parametrize(("second", "headline"), [("Fox", "Bottom was first!"), ("Owl", "One card each!")])
def test_two_twins_need_no_rival(second, headline):
    assert str(rule(RaceObserver(), hand("Fox", LEFT), hand(second, RIGHT, 1), faces=TWINS).headline) == headline


@pytest.mark.parametrize("owl", [hand("Owl", RIGHT, 15), hand("Owl", RIGHT, 2, lifted_s=10.3)])
def test_fetching_cards_from_two_like_backs_is_no_claim(owl):
    assert rule(RaceObserver(), hand("Fox", LEFT), owl, faces=TWINS) is None


def test_hands_that_landed_in_lost_frames_are_left_to_the_players():
    seen = slap({}, hand("Fox", MIDDLE, speed=2), hand("Owl", MIDDLE, 5, speed=2))
    call = RaceObserver().rule_on(replace(seen, table=replace(seen.table, gaps=(Gap(9.9, 10.3),))), None, ())
    assert (call.verdict, "frames were lost" in str(call.reason)) == ("too-close", True)


def test_a_hand_that_seems_drawn_back_after_lost_frames_still_races():
    seen = slap({}, hand("Fox", MIDDLE, speed=2, outward=False, seen_s=10.8), hand("Owl", MIDDLE, 11))
    call = RaceObserver().rule_on(replace(seen, table=replace(seen.table, gaps=(Gap(9.5, 10.0),))), None, ())
    assert (call.verdict, "frames were lost" in str(call.reason)) == ("too-close", True)


def test_a_hand_that_was_lost_on_the_place_leaves_the_race_to_the_players():
    lost = hand("Bear", MIDDLE, seen_s=10.03)
    call = rule(RaceObserver(), lost, hand("Fox", MIDDLE, 10), hand("Owl", MIDDLE, 14))
    assert (call.verdict, "lost sight of a hand" in str(call.reason)) == ("too-close", True)


def test_a_player_keeps_one_tally_whichever_arm_they_use():
    observer = RaceObserver()
    for start_s, clock in ((10, 5.2), (20, 6.6), (30, 5.9)):
        rule(observer, hand("Fox", MIDDLE, start_s=start_s, clock=clock), hand("Owl", MIDDLE, 5, start_s=start_s))
    assert list(observer.tally().values()) == [3, 0]


def test_the_players_decide_a_dead_heat_and_change_their_minds():
    observer = RaceObserver()
    call = race(observer, "Fox", "Owl", frames=0)
    assert [str(choice.label) for choice in call.choices] == ["Bottom was first", "Top was first", "Nobody wins it"]
    for choice, wins in ((1, [0, 1]), (0, [1, 0]), (2, [0, 0])):
        observer.decide(call.time_s, choice)
        assert list(observer.tally().values()) == wins
    with pytest.raises(Illegal):
        observer.adjust("Left", 1)


def test_only_the_marked_place_counts():
    observer = RaceObserver()
    observer.mark = (0.7, 0.5)
    assert race(observer, "Fox", "Owl") is None
    observer.mark = (0.52, 0.38)
    assert race(observer, "Fox", "Owl").player == "Bottom"
