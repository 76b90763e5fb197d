from itertools import cycle

import pytest

from referee.games.illusion.moves import Challenge, Insert, Measured, Printed, ReadBacks, TurnArrow
from referee.observation.colours import Colour, Share
from tests.playing import BEAR, FOX, OWL, after, deal, refusal

RED = TurnArrow(Colour.RED, "first")


def challenged(cards, game=None, arrow=RED):
    """With three players and four cards, Bear lays the last and Fox challenges."""
    game = after(game or deal("illusion", players=3), arrow)
    for _ in range(cards - 1):
        game = after(game, Insert(*game.turn))
    return after(game, Challenge(*game.turn))


def rounds(game, takers):
    """Two players, and two cards a row."""
    for taker, colour in zip(takers, cycle(Colour)):
        game = challenged(2, game, TurnArrow(colour))
        game = after(game, ReadBacks(in_order=game.turn != (taker,)))
    return game


def measured(percents, error, shared=None):
    return challenged(len(percents)).play(Measured(tuple(Share(percent, error, shared) for percent in percents)))


def test_i1_the_turned_arrow_names_the_colour():
    game = deal("illusion", players=5)
    assert refusal(game, Insert(FOX)) == "Turn over an arrow first."
    assert (after(game, RED).arrow, after(game, RED).arrows_left[Colour.RED]) == (Colour.RED, 2)
    assert "has not been won" in refusal(after(game, RED), TurnArrow(Colour.BLUE))


def test_i1_nobody_looks_at_a_back_during_play():
    assert refusal(after(deal("illusion"), RED, Insert(FOX)), Printed((1, 2))).startswith("No peeking!")


def test_i1_a_colour_has_only_so_many_arrows():
    game = after(challenged(2, deal("illusion", arrows=1)), ReadBacks(True))
    assert refusal(game, RED) == "All the red arrows have been played."


def test_i2_one_card_starts_the_row():
    game = after(deal("illusion"), RED)
    assert (game.row, game.deck) == (("first",), 97)


def test_i3_the_first_player_must_add_a_card_on_either_side():
    game = after(deal("illusion"), RED)
    assert "Add a card first" in refusal(game, Challenge(FOX))
    assert [after(game, Insert(FOX, place, "new")).row for place in (0, 1)] == [("new", "first"), ("first", "new")]


def test_i4_players_insert_in_turn_and_the_row_keeps_its_order():
    game = after(deal("illusion", players=3), RED, Insert(FOX, 1, "b"), Insert(OWL, 1, "c"))
    assert (game.row, game.turn) == (("first", "c", "b"), (BEAR,))
    assert refusal(game, Insert(FOX)) == refusal(game, Challenge(FOX)) == "It is Bear's turn."
    assert "no such place" in refusal(game, Insert(BEAR, 4))


def test_i5_equal_printed_figures_are_in_order():
    assert after(challenged(4), Printed((5, 12, 12, 30))).scores == {FOX: 0, OWL: 0, BEAR: 1}


def test_i5_the_whole_row_is_turned_over():
    assert "needs 4 numbers" in refusal(challenged(4), Printed((5, 12)))
    assert refusal(challenged(4), Insert(FOX)) == "Settle the challenge first."


def test_i6_any_step_down_gives_the_challenger_the_arrow():
    game, ruling = challenged(4).play(Printed((5, 14, 12, 30)))
    assert (game.scores[FOX], str(ruling.reason)) == (1, "The challenge was right: the red goes down from 14 to 12.")


def test_i7_the_row_leaves_and_the_arrows_winner_starts():
    game = after(challenged(4), ReadBacks(in_order=True))
    assert (game.row, game.arrow, game.deck, game.used, game.turn) == ((), None, 94, 4, (BEAR,))


def test_i8_three_arrows_win():
    game = rounds(deal("illusion"), [FOX, OWL, OWL, FOX])
    assert (game.outcome, rounds(game, [OWL]).outcome.winners) == (None, (OWL,))


@pytest.mark.parametrize(("fox_takes", "winners"), [(7, (FOX,)), (6, (FOX, OWL))])
def test_i8_the_long_game_plays_every_arrow(fox_takes, winners):
    takers = [FOX] * fox_takes + [OWL] * (12 - fox_takes)
    assert rounds(deal("illusion", "long"), takers[:11]).outcome is None
    assert rounds(deal("illusion", "long"), takers).outcome.winners == winners


def test_i8_an_empty_deck_forces_a_challenge_and_is_then_shuffled_back():
    game = after(rounds(deal("illusion", cards=4), [FOX]), RED, Insert(FOX))
    assert refusal(game, Insert(OWL)) == "The deck is empty, so you must challenge."
    game, ruling = after(game, Challenge(OWL)).play(ReadBacks(True))
    assert (game.deck, game.used, "Shuffle" in str(ruling.reason)) == (4, 0, True)


def test_i8_a_single_card_cannot_start_a_round():
    assert rounds(deal("illusion", cards=3), [FOX]).deck == 3


def test_i9_too_close_names_the_cards_and_the_players_settle_it():
    game, ruling = measured((5.1, 12.4, 11.9, 30.2), 1)
    assert (str(ruling.event), game.too_close, sum(game.scores.values())) == ("Too close to call.", ((1, 2),), 0)
    assert "cards 2 and 3" in str(ruling.reason)
    assert after(game, ReadBacks(in_order=True)).scores[BEAR] == after(game, Printed((5, 13, 12, 30))).scores[FOX] == 1


def test_i9_one_sure_drop_settles_it_whatever_the_close_pair_holds():
    game, ruling = measured((20.0, 12.4, 11.9), 1)
    assert (game.scores[BEAR], str(ruling.reason)) == (1, "The challenge was right: card 2 has less red than card 1.")


def test_i9_a_drop_under_one_point_may_print_as_equal():
    assert str(measured((12.4, 11.6), 0.1)[1].event) == "Too close to call."


@pytest.mark.parametrize(
    ("percents", "error", "shared", "words"),
    [
        ((12.1, 11.9), 0.3, 0.1, "in order"),  # both print 12
        ((12.1, 11.9), 0.3, None, "Turn over"),
        ((12.9, 12.1), 0.3, 0.1, "was right"),  # 13 and 12
        ((12.6, 12.1), 0.3, 0.1, "Turn over"),  # the first may print either
        ((12.4, 11.6), 0.1, 0.1, "Turn over"),
        ((40.3, 40.7), 0.5, 0.45, "in order"),  # what they share cancels
        ((40.3, 40.7), 0.5, 0, "Turn over"),
    ],
)
def test_i9_whole_numbers_and_a_shared_error_decide_more(percents, error, shared, words):
    assert words in str(measured(percents, error, shared)[1].reason)


def test_i9_a_shared_error_is_part_of_the_whole():
    assert "shared error" in refusal(challenged(2), Measured((Share(1, 0.2, 0.3), Share(5, 0.2))))


def test_i9_small_drops_add_up_to_a_sure_one():
    assert "card 3 has less red than card 1" in str(measured((14.0, 13.2, 12.4), 0.1)[1].reason)


def test_i9_a_row_that_surely_rises_is_in_order():
    assert "in order" in str(measured((5, 7, 30), 1)[1].reason)
