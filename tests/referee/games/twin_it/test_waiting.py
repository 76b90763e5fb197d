"""A close call waits for a hand that is on its way, and later calls wait for it."""

from dataclasses import replace

import pytest

from tests.slap_table import PAIR, SlapTable
from tests.slaps import LEFT, RIGHT, SEATS, both, hand, slap, table_of


@pytest.fixture
def table():
    return SlapTable()


def test_a_close_call_waits_for_a_hand_on_its_way_which_then_settles_it(table):
    three_hands = hand("Owl", LEFT), hand("Fox", LEFT, 4), hand("Owl", RIGHT, 4)
    assert SlapTable().slap(PAIR, *three_hands).verdict == "too-close"
    assert table.observer.rule_on(replace(slap(PAIR, *three_hands), is_unfinished=True), table.game, SEATS) is None
    assert table.slap(PAIR, *three_hands, hand("Fox", RIGHT, 16)).player == "Owl"
    assert not table.show(PAIR, 10.9, clear=False).calls


def test_a_close_call_is_made_after_all_when_the_hand_on_its_way_never_lands(table):
    dead_heat = replace(slap(PAIR, *both("Fox"), *both("Owl")), is_unfinished=True)
    assert table.observer.rule_on(dead_heat, table.game, SEATS) is None
    assert [call.verdict for call in table.show(PAIR, 10.4, clear=False).calls] == ["too-close"]


@pytest.mark.parametrize("players", [["Fox"], ["Fox", "Owl"]], ids=["sure", "close"])
def test_a_second_race_is_called_after_the_one_that_waits(table, players):
    suns = (200, 700), (800, 700)
    faces = PAIR | dict.fromkeys(suns, "suns")
    second = [each for player in players for each in both(player, places=suns, start_s=10.6)]
    for hands in (both("Fox") + both("Owl"), second):
        assert table.observer.rule_on(replace(slap(faces, *hands), is_unfinished=True), table.game, SEATS) is None
    assert [call.topic for call in table.show(faces, 10.9, clear=False).calls] == ["stars", "suns"]


def test_other_hands_that_keep_landing_do_not_prolong_the_wait(table):
    dead_heat = both("Fox", seen_s=14) + both("Owl", seen_s=14)
    for hands in (dead_heat, [*dead_heat, hand("Fox", (50, 900), start_s=10.6, speed=2, cards={})]):
        assert table.observer.rule_on(replace(slap(PAIR, *hands), is_unfinished=True), table.game, SEATS) is None
    assert table.observer.update(table_of(PAIR, 10.95, clear=False), table.game, SEATS).calls


def test_a_sure_call_waits_for_no_hand(table):
    alone = replace(slap(PAIR, *both("Fox")), is_unfinished=True)
    assert table.observer.rule_on(alone, table.game, SEATS).player == "Fox"
