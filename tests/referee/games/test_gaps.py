"""What was not seen is not ruled on, in any game."""

from dataclasses import replace

import pytest

from referee.games.illusion.moves import TakeArrow
from referee.games.rainbow_rummy import moves as rummy
from referee.games.smurf import moves as smurf
from referee.games.twin_it.observer import TwinItObserver
from referee.observation.colours import Colour
from referee.observation.gaps import Gap
from tests import named
from tests.playing import deal
from tests.referee.games.rainbow_rummy.test_observer import CARDS, PLACES, dealt, turn
from tests.rows import BACK, RowTable, arrow, row_of
from tests.slaps import LEFT, RIGHT, SEATS, hand, slap

FOX = ((640, 450), 6)
OWL = ((540, 300), 10)
BEAR = ((740, 300), 2)


@pytest.mark.parametrize(
    ("gap", "verdict"),
    [(Gap(9.6, 9.97), "too-close"), (Gap(9.9, 10.1), "too-close"), (Gap(7, 8), "won"), (Gap(10.3, 10.7), "won")],
)
def test_hands_that_land_in_or_just_after_a_gap_win_nothing_since_others_may_lie_under_them(gap, verdict):
    seen = slap({LEFT: "a", RIGHT: "a"}, hand("Owl", LEFT), hand("Owl", RIGHT))
    call = TwinItObserver().rule_on(replace(seen, table=replace(seen.table, gaps=(gap,))), deal("twin-it"), SEATS)
    assert (call.verdict, bool(call.moves)) == (verdict, verdict == "won")
    assert "Fox wins it" in [str(choice.label) for choice in call.choices]


def test_an_illusion_card_that_looks_different_after_a_gap_is_no_challenge():
    table = RowTable()
    table.show(row_of(5, 9, 14))
    table.look_away(3)
    assert (table.show(row_of(5, 33, 14)), table.findings.questions[0].needs_a_tap) == ([], True)


def test_a_row_that_grew_in_a_gap_tells_whose_turn_it_is():
    table = RowTable()
    table.show(row_of(5, 9))
    table.look_away(20)
    assert (table.kinds(row_of(5, 7, 9, 14)), table.game.turn) == (["insert"] * 2, ("Owl",))
    assert table.kinds(row_of(BACK, 7, 9, 14)) == ["challenge", "measured"]


@pytest.mark.parametrize("now", [{}, row_of(30, 35, 44, 50), row_of(30, colour=Colour.BLUE)])
def test_a_round_that_ended_in_a_gap_is_not_judged_by_its_old_row(now):
    table = RowTable(Fox=6, Owl=12)
    table.show(row_of(20, 9, 14))  # Fox would win a challenge of this
    table.look_away(30)
    assert table.show(now | {(500, 60): arrow(heading=(0, -1))}) == []
    assert table.findings.questions[0].choices[0].move == TakeArrow("Owl")


def play_hand(table, one, other, cards=("gargamel", "smurf"), *, arms=True):
    table.cards.clear()
    for (at, arm), label in zip((one, other), cards, strict=True):
        table.lay(at, label, arm if arms else None)
    return table.wait()


@pytest.fixture
def smurfs():
    """Fox has played Owl, and Owl has played Bear unseen."""
    table = named.NamedTable("smurf", players=3)
    play_hand(table, FOX, OWL)
    table.cards.clear()
    table.lay(OWL[0], "smurf")
    table.lay(BEAR[0], "smurfette")
    table.look_away(7)
    assert table.wait() == []
    return table


def test_after_a_gap_the_arms_say_who_plays_smurf(smurfs):
    assert play_hand(smurfs, BEAR, FOX) == [
        smurf.ResumeDuel(("Fox", "Bear")),
        smurf.Hand(("Fox", "Bear"), ("smurf", "gargamel")),
    ]
    assert "Count the piles" in str(smurfs.observer.panel(smurfs.game)["note"])


@pytest.mark.parametrize(("label", "two"), [("Fox and Bear", (BEAR, FOX)), ("Owl and Bear", (BEAR, OWL))])
def test_without_arms_the_next_hand_waits_for_the_answer(smurfs, label, two):
    assert play_hand(smurfs, *two, arms=False) == []
    smurfs.answer(label)
    smurfs.wait()
    assert smurfs.game.scores["Bear"] == 14


@pytest.mark.parametrize(("seconds", "lies"), [(7, True), (0.3, False)])
def test_nothing_is_asked_if_the_last_hand_still_lies_there_or_the_gap_was_a_blink(seconds, lies):
    table = named.NamedTable("smurf", players=3)
    play_hand(table, FOX, OWL)
    table.cards = table.cards if lies else {}
    table.look_away(seconds)
    assert (table.wait(), table.findings.questions) == ([], ())


def test_a_battle_whose_cards_went_in_a_gap_is_over():
    table = named.NamedTable("smurf")
    play_hand(table, FOX, ((640, 270), 12), ("smurf", "smurf"))
    table.cards.clear()
    table.look_away(7)
    assert (table.wait(), table.game.battle) == ([smurf.ResumeDuel(("Fox", "Owl"))], None)


@pytest.fixture
def rainbows():
    """Fox has turned the first card, and the camera is about to miss a wrong call."""
    table = dealt(players=3)
    turn(table, 1)
    table.lay(PLACES[1], "back")
    return table


def test_after_a_gap_the_arm_says_whose_turn_it_is_and_the_table_what_they_were_given(rainbows):
    rainbows.lay((100, 120), CARDS[5])
    rainbows.look_away(7)
    assert rainbows.wait() == []
    rainbows.lay(PLACES[1], CARDS[1], 10)
    assert rainbows.wait() == [rummy.ResumeTurn("Owl", (CARDS[5],)), rummy.ShowCard(CARDS[1])]


@pytest.mark.parametrize(("player", "heir"), [("Fox", "Owl"), ("Owl", "Bear")])
def test_without_seats_no_card_is_given_until_somebody_says_whose_turn_it_is(rainbows, player, heir):
    rainbows.seats = ()
    rainbows.look_away(7)
    rainbows.wait()
    rainbows.lay(PLACES[1], CARDS[1])
    assert rainbows.wait() == []
    rainbows.answer(player)
    rainbows.wait()
    rainbows.lay(PLACES[1], "back")
    rainbows.wait()
    assert str(rainbows.ruling.event) == f"Wrong call. {heir} gets orange 1."


def test_a_row_that_was_won_in_a_gap_goes_to_whoever_has_its_cards():
    table = dealt(players=3)
    turn(table, 7)
    for at in PLACES:
        table.lay(at, "back")
    table.lay((100, 120), CARDS[0])
    table.look_away(15)
    assert (table.wait(), table.findings.questions[0].choices[0].move) == ([], rummy.TakeRow("Owl"))
