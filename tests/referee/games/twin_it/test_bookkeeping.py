"""Flips, and the sets that were won or lost unseen."""

import pytest

from referee.games.twin_it.moves import Claim
from tests.slap_table import PAIR, SlapTable
from tests.slaps import FOX_PILE, FOX_SET, LEFT, MIDDLE, OWL_SET, RIGHT, SEATS, table_of


@pytest.fixture
def table():
    return SlapTable()


def test_flips_are_booked_as_cards_appear(table):
    table.show({FOX_PILE: "suns", LEFT: "stars"})
    assert (table.rulings, table.game.turn) == (["T2"], ("Owl",))


def test_a_pair_won_unseen_is_proposed_and_not_scored(table):
    (question,) = table.show(dict.fromkeys(OWL_SET[:2], "stars")).questions
    assert table.game.scores["Owl"] == 0
    table.play(question.choices[0].move)
    assert (table.game.scores["Owl"], table.show(dict.fromkeys(OWL_SET[:2], "stars")).questions) == (1, ())


def test_a_steal_with_no_slap_seen_is_proposed(table):
    table.fox_wins()
    (question,) = table.show(dict.fromkeys(OWL_SET, "stars"), from_s=30).questions
    table.play(question.choices[0].move)
    assert table.game.scores == {"Fox": 0, "Owl": 1}


def test_a_pair_scored_by_a_tap_is_not_proposed_again(table):
    table.play(Claim("Owl"))
    assert table.show(dict.fromkeys(OWL_SET[:2], "stars")).questions == ()


def test_a_pair_that_has_gone_is_asked_about_but_one_never_in_view_is_not(table):
    table.fox_wins()
    assert table.show({}).questions == ()
    table.show(dict.fromkeys(FOX_SET[:2], "stars"), from_s=30)
    assert [question.needs_a_tap for question in table.show({}, from_s=40).questions] == [True]


def test_a_card_that_is_taken_back_within_a_second_is_no_flip(table):
    for tick in range(90):
        faces = {FOX_PILE: "suns", **({LEFT: "stars"} if 10 < tick < 40 else {})}
        assert table.observer.update(table_of(faces, tick / 30), table.game, SEATS).moves == ()


def test_two_turns_that_were_hidden_are_caught_up_with_and_nothing_is_asked(table):
    table.show({LEFT: "stars"})
    assert table.show({LEFT: "stars", RIGHT: "moons", MIDDLE: "suns"}, from_s=40).questions == ()
    assert (table.rulings, table.game.turn) == (["T2"] * 3, ("Owl",))


def test_a_fourth_copy_of_a_design_is_questioned(table):
    assert table.show({**PAIR, MIDDLE: "stars"}).questions == ()
    (question,) = table.show({**PAIR, MIDDLE: "stars", (500, 600): "stars"}, from_s=30).questions
    assert ("I see 4 cards alike" in str(question.text), len(question.choices[0].parted)) == (True, 4)
