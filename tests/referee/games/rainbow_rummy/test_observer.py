"""Rainbow Rummy by camera, from named cards to moves."""

import pytest

from referee.core.observer import StandingMove
from referee.games.rainbow_rummy.guesses import Guess
from referee.games.rainbow_rummy.moves import MakeCall, Missed, Settle, ShowCard, TakeRow, Turn
from referee.games.rainbow_rummy.observer import RainbowRummyObserver
from tests.named import NamedTable

PLACES = [(340 + 95 * place, 360) for place in range(7)]
CARDS = ["red 0 down", "orange 1 down", "yellow 2 across", "green 3 down", "blue 4 both", "indigo 0 down", "red 1 both"]


def dealt(places=PLACES, **options):
    table = NamedTable("rainbow-rummy", "triple", **options)
    table.lay((1035, 365), "back")
    table.lay((1140, 360), "stripe")
    for at in places:
        table.lay(at, "back")
    assert table.wait() == []
    return table


@pytest.fixture
def table():
    return dealt()


def turn(table, count, start=0, places=PLACES):
    made = []
    for at, label in zip(places[start:count], CARDS[start:], strict=False):
        table.lay(at, label)
        made += table.wait()
    return made


@pytest.mark.parametrize("places", [PLACES, PLACES[::-1], [(300, 60 + 95 * n) for n in range(7)]])
def test_r3_a_card_that_stays_was_called_right(places):
    table = dealt(places)
    assert turn(table, 3, places=places) == [
        Turn("Fox", CARDS[0]),
        ShowCard(CARDS[1]),
        Settle(True),
        ShowCard(CARDS[2]),
    ]
    assert str(table.ruling.event) == "Yellow 2: a higher number and a lower colour."


@pytest.mark.parametrize(("at", "label"), [(PLACES[1], "back"), ((600, 60), CARDS[1])])
def test_r4_a_card_that_makes_way_or_turns_up_elsewhere_was_called_wrong(table, at, label):
    turn(table, 2)
    table.take(PLACES[1])
    table.lay(at, label)
    assert (table.wait(), str(table.ruling.event)) == ([Settle(False)], "Wrong call. Owl gets orange 1.")


def test_a_gap_that_is_filled_and_turned_under_one_hand_is_not_missed(table):
    turn(table, 2)
    table.lay(PLACES[1], CARDS[4])
    assert table.wait() == [Settle(False), ShowCard(CARDS[4])]


def test_a_card_that_is_lifted_and_put_back_changes_nothing(table):
    turn(table, 2)
    table.take(PLACES[1])
    table.wait(3)
    table.lay(PLACES[1], CARDS[1])
    assert table.wait() == []


def test_the_draw_pile_does_not_join_the_row_while_its_last_card_is_being_turned():
    places = PLACES[::-1]
    table = dealt(places)
    turn(table, 6, places=places)
    table.take(places[6])
    table.wait()
    assert turn(table, 7, start=6, places=places) == [Settle(True), ShowCard(CARDS[6])]


def test_r2_a_tapped_call_is_judged_and_its_card_is_not_booked_again(table):
    turn(table, 1)
    table.play(MakeCall("Fox", Guess.LOWER_NUMBER))
    assert turn(table, 2, start=1) == [Turn("Fox", CARDS[1])]
    assert (table.ruling.clause, table.wait(5), table.game.turn) == ("R4", [], ("Owl",))


def test_r6_each_brush_counts_once(table):
    turn(table, 1)
    for label in ("brush", "back", "brush"):
        table.lay(PLACES[1], label)
        table.wait()
    assert (table.game.collections[0].brushes, table.game.turn) == (2, ("Fox",))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("read_as", [CARDS[0], "violet 2 down"], ids=["known", "misread"])
def test_r5_a_row_that_goes_was_won_and_a_collection_in_line_is_not_the_next(table, order, read_as):
    turn(table, 7)
    made = []
    for at in PLACES[::order]:
        table.take(at)
        made += table.wait(1)
    table.lay((150, 360), read_as)
    made += table.wait()
    for at in PLACES:
        table.lay(at, "back")
        made += table.wait(1)
    assert (made, len(table.game.collections[0].cards), table.game.turn) == ([Settle(True)], 7, ("Owl",))


@pytest.mark.parametrize(("y", "right"), [(660, True), (60, False)])
def test_r10_the_very_last_call_is_told_by_who_takes_the_cards(y, right):
    table = dealt(cards=7)
    table.lay((600, 720 - y), CARDS[6])  # the other player's, misread as a card that is yet to be turned
    turn(table, 7)
    table.take(*PLACES)
    table.wait()
    assert table.findings.questions[0].needs_a_tap
    table.lay((600, y), CARDS[2])
    table.wait()
    (question,) = table.findings.questions
    assert (question.choices[0].move, question.needs_a_tap) == (Settle(right), False)


def test_turns_that_were_hidden_are_read_off_the_row(table):
    for at, label in zip(PLACES, CARDS[:4], strict=False):
        table.lay(at, label)
    table.wait()
    assert [card.label for card in table.game.in_row] == CARDS[:4]


def test_a_row_that_ended_unseen_is_asked_about(table):
    turn(table, 3)
    for at in PLACES:
        table.lay(at, "back")
    assert table.wait() == []
    assert [choice.move for choice in table.findings.questions[0].choices] == [
        TakeRow("Fox"),
        TakeRow("Owl"),
        TakeRow(),
    ]


def test_an_unknown_card_holds_up_the_later_ones_until_it_is_named(table):
    turn(table, 1)
    stranger = table.lay(PLACES[1], None)
    assert (table.wait() + turn(table, 3, start=2), table.unknown) == ([], [stranger])
    table.lay(PLACES[1], CARDS[1])
    assert (table.wait(), table.unknown) == ([ShowCard(CARDS[1]), Settle(True), ShowCard(CARDS[2])], [])


def test_an_unknown_card_that_goes_passes_the_turn_and_can_be_named_later(table):
    turn(table, 1)
    stranger = table.lay(PLACES[1], None)
    table.wait()
    table.lay(PLACES[1], "back")
    (missed,) = table.wait()
    assert (missed, table.game.turn, table.unknown) == (Missed(), ("Owl",), [stranger])
    standing = StandingMove(2, missed, missed)
    assert table.observer.correction(stranger, CARDS[1], table.game, [standing]).instead == Missed(CARDS[1])
    table.observer.rename(stranger, CARDS[1])
    assert table.unknown == []


def test_a_poorly_seen_back_further_on_is_not_asked_about(table):
    turn(table, 1)
    table.lay(PLACES[4], None)
    assert (table.wait(), table.unknown) == ([], [])


def test_an_undo_stands_and_a_camera_that_comes_back_books_nothing_twice(table):
    turn(table, 1)
    before = table.game
    turn(table, 2, start=1)
    after = table.game
    table.game = before
    assert table.wait() == []
    table.game = after
    table.observer = RainbowRummyObserver()
    assert table.wait() == []
    assert turn(table, 3, start=2) == [Settle(True), ShowCard(CARDS[2])]


def test_a_brush_that_is_lifted_and_put_back_counts_once_even_for_a_new_camera(table):
    turn(table, 1)
    table.lay(PLACES[1], "brush")
    table.wait()
    table.take(PLACES[1])
    table.wait()
    table.lay(PLACES[1], "brush")
    table.wait()
    table.observer = RainbowRummyObserver()
    assert (table.wait(), table.game.collections[0].brushes) == ([], 1)


def test_a_twin_earlier_in_the_row_does_not_make_a_wrong_call_right(table):
    turn(table, 2)
    for label in (CARDS[0], "back"):
        table.lay(PLACES[2], label)
        made = table.wait()
    assert made == [Settle(False)]


def test_a_camera_that_comes_back_to_seven_faces_waits_for_where_they_go(table):
    turn(table, 7)
    table.take((1035, 365))
    table.observer = RainbowRummyObserver()
    assert table.wait(6) == []
    table.lay(PLACES[6], "back")
    assert table.wait() == [Settle(False)]


@pytest.mark.parametrize("guess", [Guess.HIGHER_NUMBER, Guess.LOWER_NUMBER])
def test_an_unknown_card_that_is_tapped_in_counts_once_and_holds_nothing_up(table, guess):
    turn(table, 1)
    table.lay(PLACES[1], None)
    table.wait()
    table.play(MakeCall("Fox", guess))
    table.play(Turn("Fox", CARDS[1]))
    table.wait()
    if guess == Guess.LOWER_NUMBER:
        table.lay(PLACES[1], "back")
        assert table.wait() == []
    table.lay(PLACES[len(table.game.face_up)], CARDS[4])
    assert table.wait() == [ShowCard(CARDS[4])]


def test_a_false_card_among_those_that_are_face_up_is_passed_over(table):
    turn(table, 3)
    table.lay((PLACES[0][0] + 40, 360), CARDS[5])
    assert table.wait() == []


def test_a_neighbour_that_is_misread_as_the_card_that_left_does_not_keep_it_in_the_row(table):
    turn(table, 3)
    table.lay(PLACES[1], CARDS[2])
    table.lay(PLACES[2], "back")
    assert table.wait() == [Settle(False)]


def test_r10_a_last_row_keeps_its_first_place_when_a_brush_leaves_a_gap():
    table = dealt(cards=7)
    table.lay(PLACES[0], "brush")
    table.wait()
    table.take(PLACES[0])
    table.wait()
    table.take(PLACES[6])
    table.lay(PLACES[0], CARDS[0])
    assert table.wait() == [Turn("Fox", CARDS[0])]
