"""Illusion by camera, from measured cards to moves."""

import pytest

from referee.core.seats import Seat
from referee.games.illusion.moves import Challenge, Insert, ReadBacks, TakeArrow, TurnArrow
from referee.observation.colours import Colour
from referee.observation.layout import Doubt
from tests.playing import deal
from tests.rows import BACK, RowTable, arrow, face, row_of, slot

DECK = {(400, 450): face(40)}


@pytest.fixture
def table():
    return RowTable()


def test_i4_each_card_that_is_put_in_passes_the_turn(table):
    assert table.kinds(row_of(20) | DECK) == ["turn-arrow"]
    assert table.show(row_of(5, 20) | DECK) == [Insert("Fox", 0)]
    assert table.show(row_of(5, 12, 20) | DECK) == [Insert("Owl", 1)]
    assert (table.game.turn, table.panel["reveal"]) == (("Fox",), None)


def test_nothing_is_booked_under_a_hand_or_for_a_card_that_is_taken_back(table):
    table.show(row_of(5))
    assert table.show(row_of(5, 9), busy=[slot(1)]) == []
    assert table.show(row_of(5)) + table.show(row_of(5, 9), seconds=0.5) + table.show(row_of(5)) == []
    assert table.kinds(row_of(5, 9), busy=[(900, 900)]) == ["insert"]


def test_turns_that_were_not_seen_are_caught_up_with(table):
    assert table.kinds(row_of(5, 9, 14, 20)) == ["turn-arrow", *["insert"] * 3]


def test_a_card_that_was_tapped_in_counts_once_and_an_undo_stands(table):
    table.show(row_of(5))
    table.play(Insert("Fox"))
    assert table.show(row_of(5, 9)) == []
    before = table.game
    table.show(row_of(5, 9, 14))
    table.game = before
    assert table.show(row_of(5, 9, 14)) == []
    assert table.findings.questions[0].choices[0].move == Insert("Owl")


@pytest.mark.parametrize("turned", [(BACK, 20, 12), (BACK, BACK, BACK)])
def test_i5_turning_the_row_over_is_a_challenge_and_no_back_is_measured(table, turned):
    table.show(row_of(5, 20, 12))
    assert table.kinds(row_of(*turned)) == ["challenge", "measured"]
    reveal = table.panel["reveal"]
    assert [card["percent"] for card in reveal["cards"]] == [5, 20, 12]
    assert (reveal["drop"], reveal["taker"], table.game.scores) == ((1, 2), "Fox", {"Fox": 1, "Owl": 0})


def test_a_card_that_is_partly_covered_starts_no_challenge(table):
    table.show(row_of(5, 20, 12))
    assert table.show(row_of(5, face(33, 12, Doubt.COVERED), 12)) == []


def test_a_card_that_was_turned_before_it_was_seen_leaves_it_to_the_backs(table):
    table.show(row_of(5, 20))
    assert table.kinds(row_of(BACK, BACK, BACK)) == ["insert", "challenge"]
    assert (table.panel["reveal"], "backs must decide" in str(table.panel["note"])) == (None, True)


def test_a_challenge_that_is_tapped_before_the_last_card_was_booked_is_not_judged(table):
    table.show(row_of(5, 20))
    table.play(Challenge("Owl"))
    assert table.show(row_of(5, 20, 12), busy=[slot(2)]) + table.show(row_of(5, 20, 12)) == []
    assert "Undo the challenge" in str(table.panel["note"])


def test_i9_a_close_row_waits_and_the_arrow_shows_who_took_it(table):
    table.seats = Seat("Fox", 6), Seat("Owl", 12)
    table.show(row_of(5, 12.4, 11.9))
    table.show(row_of(BACK, BACK, BACK))
    assert (table.panel["reveal"]["close"], table.panel["reveal"]["taker"]) == (((1, 2),), None)
    assert table.show({(500, 430): arrow()}) == []
    assert table.findings.questions[0].choices[0].move == ReadBacks(in_order=True)
    waiting = table.game
    assert (table.kinds({(500, 60): arrow()}), table.game.scores) == (["verdict"], {"Fox": 0, "Owl": 1})
    table.game = waiting  # an undo stands
    assert table.show({(500, 60): arrow()}) == []


def test_i7_the_old_row_starts_no_round_and_the_next_does(table):
    table.show(row_of(5, 9))
    table.show(row_of(BACK, BACK))
    assert table.show(row_of(BACK, BACK)) + table.show(row_of(BACK)) == []
    assert table.kinds(row_of(30)) == ["turn-arrow"]


def test_a_won_arrow_beside_the_deck_starts_no_round(table):
    assert table.show({(400, 450): face(40), (470, 450): arrow(Colour.BLUE, (0, 1))}) == []


def test_a_deck_that_lay_there_first_is_not_joined_to_a_row_that_grows_towards_it(table):
    deck = {slot(2): face(40)}
    table.show(deck)
    assert table.kinds(row_of(5) | deck) + table.kinds(row_of(5, 9) | deck) == ["turn-arrow", "insert"]


def test_a_row_that_is_picked_up_is_asked_about(table):
    table.show(row_of(5, 9, 14))
    assert table.show(row_of()) == []
    assert table.findings.questions[0].choices[0].move == Challenge("Fox")


def test_it_warns_before_the_row_leaves_the_picture(table):
    table.show(row_of(*range(11)))
    assert table.panel["note"] is None
    table.show(row_of(*range(12)))
    assert "leaving the picture" in str(table.panel["note"])


def figures(table):
    return [card["percent"] for card in table.panel["reveal"]["cards"]]


@pytest.mark.parametrize("pushed", [(5, 7, 9), (5, 9, face(33, 3, Doubt.GLARE))])
def test_a_card_that_is_pushed_out_of_sight_or_into_glare_is_only_asked_about(table, pushed):
    table.show(row_of(5, 9, 14))
    assert (table.show(row_of(*pushed)), table.findings.questions[0].needs_a_tap) == ([], True)


def test_the_back_of_a_card_that_was_half_seen_is_not_measured(table):
    table.show(row_of(5, 9, face(33, 6, Doubt.COVERED)))
    table.show(row_of(5, 9, BACK))
    table.play(Challenge("Fox"))
    assert (table.kinds(row_of(5, 9, BACK)), figures(table)) == (["measured"], [5, 9, 33])


def test_a_face_that_changed_is_believed_once_play_goes_on(table):
    table.show(row_of(5, face(33, 6, Doubt.COVERED)))
    table.show(row_of(5, 30))
    table.show(row_of(5, 9, 30))
    assert (table.kinds(row_of(BACK, 9, 30)), figures(table)) == (["challenge", "measured"], [5, 9, 30])


def test_a_card_that_was_moved_just_before_the_challenge_counts_where_it_lies(table):
    table.show(row_of(5, 20, 12))
    table.play(Challenge("Fox"))
    assert (table.kinds(row_of(5, 12, 20)), figures(table)) == (["measured"], [5, 12, 20])


@pytest.mark.parametrize("faces", [(5, 9, 14), (BACK, 9, 14), (BACK, BACK, BACK)])
def test_a_finished_row_starts_no_round_beside_a_new_arrow_or_in_a_new_game(table, faces):
    table.show(row_of(5, 9, 14))
    table.play(Challenge("Fox"))
    table.show(row_of(5, 9, 14))
    assert table.show(row_of(*faces, colour=Colour.BLUE)) == []
    table.game = deal("illusion")
    table.observer.take_over(table.observer)
    assert table.show(row_of(*faces)) == []


def test_an_arrow_that_was_chosen_by_hand_is_followed_when_the_row_slides(table):
    def plain(first, *faces):
        return {slot(first + place): face(each) for place, each in enumerate((77, *faces))}

    table.show(plain(2, 25, 5))
    table.observer.choose(0, "arrow", table.game)
    table.play(TurnArrow(Colour.RED))
    table.show(plain(2, 25, 5))
    table.show(plain(1, 25, 5, 12))
    table.play(Challenge("Fox"))
    assert (table.kinds(plain(1, 25, 5, 12)), figures(table)) == (["measured"], [25, 5, 12])


def test_an_undo_into_the_last_round_stands(table):
    table.show(row_of(5, 9))
    table.play(Challenge("Owl"))
    challenged = table.game
    table.show(row_of(5, 9))
    assert table.kinds(row_of(30, colour=Colour.BLUE)) == ["turn-arrow"]
    table.game = challenged
    assert table.show(row_of(30, colour=Colour.BLUE)) == []


WON_AT_THE_DECK = {(330, 450): arrow(Colour.BLUE)} | DECK


@pytest.mark.parametrize("doubt", [Doubt.COVERED, Doubt.BLURRED])
def test_an_arrow_starts_no_round_with_one_card_that_may_be_another_arrow(table, doubt):
    assert table.show(row_of(face(20, 12, doubt))) == []
    assert table.kinds(row_of(face(20, 12, doubt), 30)) == ["turn-arrow", "insert"]


def test_a_won_arrow_that_points_at_the_deck_starts_no_round(table):
    table.show(row_of(5, 9) | DECK)
    table.show(row_of(BACK, BACK) | DECK)
    assert table.show(WON_AT_THE_DECK) == []
    assert table.show(WON_AT_THE_DECK | row_of(30)) == [TurnArrow(Colour.RED)]


def test_a_round_that_was_none_is_given_up_for_the_one_that_is_played(table):
    assert table.show(WON_AT_THE_DECK) == [TurnArrow(Colour.BLUE)]
    made = table.show(WON_AT_THE_DECK | row_of(30)) + table.show(WON_AT_THE_DECK | row_of(30, 12), seconds=3)
    assert made == [TakeArrow(), TurnArrow(Colour.RED), Insert("Fox")]
    table.show(WON_AT_THE_DECK | row_of(BACK, BACK))
    assert (table.game.scores, table.game.arrows_left[Colour.BLUE]) == ({"Fox": 0, "Owl": 1}, 3)


@pytest.mark.parametrize("colour", [Colour.RED, Colour.GREEN])
@pytest.mark.parametrize(("arm", "suggested"), [(12, "Owl"), (6, "Fox"), (None, "Nobody")])
def test_a_close_challenge_whose_end_was_not_seen_does_not_stop_the_game(colour, arm, suggested):
    table = RowTable(Fox=6, Owl=12)
    table.show(row_of(5, 12.4, 11.9))
    table.show(row_of(BACK, BACK, BACK))
    assert table.show(row_of(30, colour=colour), arm=arm) == []
    (question,) = table.findings.questions
    assert (str(question.choices[0].label), "missed the end of the red round" in str(question.text)) == (
        suggested,
        True,
    )
    table.play(question.choices[0].move)
    assert table.kinds(row_of(30, 44, colour=colour)) == ["turn-arrow", "insert"]


def test_a_back_does_not_pass_for_a_front_with_as_little_ink(table):
    back = face(5, 100, Doubt.BACK)
    table.show(row_of(5, 20, 12))
    assert table.show(row_of(back, 20, 12)) == []
    assert (table.kinds(row_of(back, back, 12)), figures(table)) == (["challenge", "measured"], [5, 20, 12])


def test_a_card_that_is_laid_on_its_back_is_no_drop(table):
    table.show(row_of(5, 20))
    table.show(row_of(5, 20, face(2, 100, Doubt.BACK)))
    table.play(Challenge("Fox"))
    table.show(row_of(5, 20, face(2, 100, Doubt.BACK)))
    assert (table.game.too_close, table.game.rounds) == (((1, 2),), 0)
