"""The Smurf card game by camera, from named cards to moves."""

from dataclasses import replace

import pytest

from referee.core.observer import Correction, StandingMove
from referee.games.smurf.cards import Character
from referee.games.smurf.moves import Hand, Skip
from referee.games.smurf.observer import SmurfObserver
from tests.named import NamedTable

NEAR = (640, 450)
FAR = (640, 270)
LEFT = (540, 360)
RIGHT = (740, 360)


@pytest.fixture
def table():
    return NamedTable("smurf")


def turn(table, near, far):
    table.lay(NEAR, near, 6)
    table.lay(FAR, far, 12)
    return table.wait()


def test_s2_two_cards_make_one_hand_however_long_they_lie(table):
    assert turn(table, "smurf", "gargamel") == [Hand(("Fox", "Owl"), ("smurf", "gargamel"))]
    assert (table.wait(20), table.game.scores) == ([], {"Fox": 19, "Owl": 20})


def test_a_card_waits_for_the_slower_player(table):
    table.lay(FAR, "smurf", 12)
    assert table.wait(8) == []
    table.lay(NEAR, "smurfette", 6)
    assert table.wait() == [Hand(("Fox", "Owl"), ("smurfette", "smurf"))]


def test_s3_a_battle_is_followed_on_top_of_its_own_cards(table):
    for cards in [("smurf", "smurf"), ("gargamel", "papa smurf"), ("smurf", "smurf"), ("smurfette", "smurf")]:
        turn(table, *cards)
    assert str(table.ruling.event) == "Owl takes all 8 cards."


def test_side_by_side_the_arms_say_whose_is_whose(table):
    table.lay(LEFT, "smurf", 12)
    table.lay(RIGHT, "gargamel", 6)
    assert table.wait() == [Hand(("Fox", "Owl"), ("gargamel", "smurf"))]


def test_with_no_arms_seen_it_asks_whose_is_whose(table):
    table.lay(LEFT, "smurf", None)
    table.lay(RIGHT, "gargamel", None)
    assert table.wait() == []
    (question,) = table.findings.questions
    assert [str(choice.label) for choice in question.choices] == ["Fox", "Owl"]
    table.play(question.choices[1].move)
    assert (table.wait(), table.findings.questions) == ([], ())


def test_won_cards_that_their_taker_puts_down_are_no_new_hand(table):
    turn(table, "gargamel", "smurf")
    table.take(NEAR, FAR)
    table.lay((500, 600), "gargamel", 6)
    table.lay((600, 600), "smurf", 6)
    assert table.wait() == []


def test_a_card_that_is_taken_back_does_not_count(table):
    table.lay(NEAR, "gargamel", 6)
    table.wait(0.5)
    table.take(NEAR)
    table.wait()
    table.lay(FAR, "smurf", 12)
    assert table.wait() == []


def test_an_unknown_card_is_asked_about_and_counts_even_after_it_has_gone(table):
    table.lay(NEAR, "smurf", 6)
    stranger = table.lay(FAR, None, 12)
    assert (table.wait(), table.unknown) == ([], [stranger])
    table.take(NEAR, FAR)
    table.wait(5)
    table.observer.rename(stranger, "smurfette")
    assert (table.wait(), table.unknown) == ([Hand(("Fox", "Owl"), ("smurf", "smurfette"))], [])


def test_a_misread_card_gives_the_move_to_overrule(table):
    (booked,) = turn(table, "smurf", "gargamel")
    standing = StandingMove(1, booked, booked)
    correction = table.observer.correction(table.cards[FAR].id, "smurf", table.game, [standing])
    assert correction == Correction(standing, Hand(("Fox", "Owl"), ("smurf", "smurf")))


def test_an_undo_stands_and_a_camera_that_comes_back_books_nothing_twice(table):
    before = table.game
    turn(table, "smurf", "gargamel")
    after = table.game
    table.game = before
    assert table.wait() == []
    table.game = after
    table.observer = SmurfObserver()
    assert table.wait() == []


def test_s6_it_finds_its_way_back_to_who_plays_whom():
    table = NamedTable("smurf", players=4)
    for one, other in (((480, 360), 9), ((640, 240), 12)), (((640, 240), 12), ((800, 360), 3)):
        table.cards.clear()
        table.lay(one[0], "gargamel", one[1])
        table.lay(other[0], "smurf", other[1])
        made = table.wait()
    assert made[-2:] == [Skip(), Hand(("Bear", "Hare"), ("gargamel", "smurf"))]


def test_a_hand_whose_unknown_card_is_never_named_is_lost_and_the_next_is_in_step(table):
    turn(table, "gargamel", None)
    table.lay(NEAR, "smurf", 6)
    table.wait(0.5)
    table.lay(FAR, "smurfette", 12)
    assert table.wait() == [Skip(), Hand(("Fox", "Owl"), ("smurf", "smurfette"))]


def test_a_hand_that_was_tapped_in_is_not_booked_when_its_card_is_named(table):
    turn(table, "gargamel", None)
    table.play(Hand(("Fox", "Owl"), (Character.GARGAMEL, Character.SMURF)))
    table.wait(0.25)
    table.observer.rename(table.cards[FAR].id, "smurf")
    assert table.wait() == []


def test_when_play_goes_on_past_the_question_its_likelier_answer_is_taken(table):
    table.lay(LEFT, "smurf", None)
    table.lay(RIGHT, "gargamel", None)
    table.wait()
    likelier = table.findings.questions[0].choices[0].move
    assert turn(table, "smurf", "smurf") == [likelier, Hand(("Fox", "Owl"), ("smurf", "smurf"))]


def test_neighbours_cards_make_a_hand_though_one_arm_seemed_to_lay_both():
    table = NamedTable("smurf", players=4)
    table.seats = [replace(seat, clock=clock) for seat, clock in zip(table.seats, (11, 1, 5, 7), strict=True)]
    table.lay((743, 354), "papa smurf", 11)
    table.lay((573, 346), "gargamel", 11)
    assert table.wait() == [Hand(("Fox", "Owl"), ("gargamel", "papa smurf"))]
