from dataclasses import replace

import pytest

from referee.games.rainbow_rummy.cards import USUAL_COLOURS, Collection, RainbowCard
from referee.games.rainbow_rummy.guesses import Guess
from referee.games.rainbow_rummy.moves import MakeCall, Missed, Settle, ShowCard, TakeRow, Turn
from tests.playing import BEAR, FOX, OWL, after, deal, refusal


def rummy(mode="double", players=3, **options):
    return deal("rainbow-rummy", mode, players, **options)


def turned(game, label, guess=None):
    if guess:
        game = after(game, MakeCall(*game.turn, Guess(guess)))
    return game.play(Turn(*game.turn, label))


def called_right(game, count, direction="across"):
    """A row's first cards, from violet up."""
    for index, colour in enumerate(USUAL_COLOURS[::-1][:count]):
        game, _ = turned(game, f"{colour} 1 {direction}", index and "higher colour")
    return game


def owl_holds(game, labels, brushes=0):
    held = Collection(tuple(RainbowCard.labelled(label, USUAL_COLOURS) for label in labels), brushes)
    return replace(game, collections=(Collection(), held, Collection()))


def gift(game, label):
    """From Fox to Owl."""
    return turned(turned(game, "green 4 both")[0], label, "higher number")[0]


def test_r1_two_players_use_thirty_cards_and_more_use_all():
    assert [(game.face_down, game.draw_pile) for game in (rummy(players=2), rummy())] == [(7, 23), (7, 47)]


def test_r1_the_first_card_is_turned_without_a_call():
    assert "Turn the first card" in refusal(rummy(), MakeCall(FOX, Guess.HIGHER_NUMBER))
    game, _ = turned(rummy(), "red 2 down")
    assert (game.face_down, game.turn) == (6, (FOX,))


@pytest.mark.parametrize(
    ("guess", "right", "wrong"),
    [
        ("higher number", "violet 3 down", "red 1 down"),
        ("lower number", "red 1 down", "violet 3 down"),
        ("higher colour", "red 1 down", "violet 3 down"),
        ("lower colour", "violet 3 down", "red 1 down"),
    ],
)
def test_r2_there_are_four_calls_and_red_is_high(guess, right, wrong):
    game, _ = turned(rummy(), "green 2 across")
    assert [turned(game, label, guess)[1].clause for label in (right, wrong)] == ["R3", "R4"]


def test_r2_the_call_comes_before_the_card():
    game, _ = turned(rummy(), "green 2 across")
    assert refusal(game, Turn(FOX, "red 1 down")) == "Make your call before you turn the card."
    assert refusal(game, MakeCall(OWL, Guess.LOWER_COLOUR)) == "It is Fox's turn."


def test_r2_the_deck_may_have_other_colours():
    game, _ = turned(rummy(colours=("pink", "blue", "red")), "red 2 across")
    assert str(turned(game, "pink 2 down", "higher colour")[1].reason) == "Pink is higher than red."
    assert 'no card "green 2 down"' in refusal(
        after(game, MakeCall(FOX, Guess.LOWER_COLOUR)), Turn(FOX, "green 2 down")
    )


def test_r3_a_right_call_goes_on_and_equal_is_wrong():
    game = called_right(rummy(), 2)
    assert (game.turn, len(game.face_up)) == ((FOX,), 2)
    assert turned(game, "red 1 down", "higher number")[0].turn == (OWL,)
    assert turned(game, "indigo 0 down", "lower colour")[0].turn == (OWL,)


def test_r4_a_wrong_call_gives_the_card_and_the_turn_to_the_next_player():
    game, _ = turned(called_right(rummy(), 2), "red 0 down", "higher number")
    assert [len(held.cards) for held in game.collections] == [0, 1, 0]
    assert (game.turn, str(game.face_up[-1]), game.face_down, game.draw_pile) == ((OWL,), "indigo 1", 5, 46)
    assert "Make your call" in refusal(game, Turn(OWL, "red 1 down"))


def test_r5_the_seventh_card_wins_the_row_and_the_next_player_starts_another():
    game, ruling = turned(called_right(rummy(), 6), "orange 2 down", "higher number")
    assert (ruling.clause, len(game.collections[0].cards)) == ("R5", 7)
    assert (game.face_up, game.face_down, game.draw_pile, game.turn) == ((), 7, 40, (OWL,))


def test_r6_a_brush_is_kept_and_the_player_goes_on_even_at_the_first_card():
    game, _ = turned(rummy(), "brush")
    assert (game.collections[0].brushes, game.face_down, game.draw_pile, game.turn) == (1, 7, 46, (FOX,))


def test_r6_after_a_brush_the_call_may_stand_or_be_made_afresh():
    game, _ = turned(called_right(rummy(), 1), "brush", "higher number")
    assert [turned(game, "red 0 down", guess)[1].clause for guess in (None, "lower number")] == ["R4", "R3"]


def test_r7_every_colour_in_one_direction_wins():
    assert called_right(rummy(), 7, "down").outcome.winners == (FOX,)


@pytest.mark.parametrize(("direction", "wins"), [("across", True), ("both", True), ("down", False)])
def test_r7_a_gift_can_win_if_it_goes_the_same_way(direction, wins):
    game = owl_holds(rummy(), [f"{colour} 1 across" for colour in USUAL_COLOURS[2:]], brushes=1)
    assert (gift(game, f"red 1 {direction}").outcome is not None) == wins


def test_r8_one_of_every_colour_wins_whatever_its_direction():
    labels = ["yellow 1 down", "green 1 across", "blue 1 down", "indigo 1 across", "violet 1"]
    assert gift(owl_holds(rummy("rainbow"), labels), "red 1").outcome is None
    assert gift(owl_holds(rummy("rainbow"), labels, brushes=1), "red 1").outcome.winners == (OWL,)
    assert "which way" in refusal(rummy(), Turn(FOX, "red 1"))


def test_r9_a_rainbow_does_not_end_it_and_the_highest_total_wins():
    game = called_right(rummy("triple", cards=10), 7)
    assert (game.outcome, game.scores[FOX]) == (None, 12)
    game = called_right(game, 3)
    assert (game.scores, game.outcome.winners) == ({FOX: 12, OWL: 3, BEAR: 0}, (FOX,))


def test_r9_equal_totals_share_the_win():
    assert called_right(called_right(rummy("triple", cards=14), 7), 7).outcome.winners == (FOX, OWL)


def test_r10_with_no_draw_pile_gaps_close_up():
    game, _ = turned(gift(rummy(cards=7), "red 0 down"), "brush", "lower number")
    assert (game.face_down, game.draw_pile) == (4, 0)


def test_r10_the_last_row_is_as_long_as_the_cards_allow():
    assert called_right(rummy("triple", cards=10), 7).face_down == 3


def test_r10_a_last_card_that_cannot_be_called_goes_to_the_player_whose_turn_it_is():
    game, ruling = turned(called_right(rummy("triple", cards=8), 7), "red 4 down")
    assert (ruling.clause, len(game.collections[1].cards), game.outcome.winners) == ("R10", 1, (FOX,))


def test_r10_with_no_rainbow_the_nearest_wins():
    game, _ = turned(called_right(rummy(cards=7), 6), "violet 0 down", "higher number")
    assert (game.scores, game.outcome.winners) == ({FOX: 0, OWL: 6, BEAR: 0}, (OWL,))


def test_r10_equally_near_players_share_the_win():
    game = rummy(players=2, cards=7)
    for label, guess in [("red 4 down", None), *[("red 0 down", "higher number")] * 6]:
        game, _ = turned(game, label, guess)
    assert game.outcome.winners == (FOX, OWL)


def test_r2_after_a_spoken_call_the_card_waits_to_be_settled():
    game, ruling = after(deal("rainbow-rummy"), Turn(FOX, "green 2 down")).play(ShowCard("red 2 both"))
    assert str(ruling.event) == "Red 2: the same number and a higher colour."
    assert "First say whether red 2" in refusal(game, ShowCard("blue 1 down"))
    right = after(game, Settle(right=True))
    wrong = after(game, Settle(right=False))
    assert (len(right.face_up), right.turn, wrong.turn, wrong.scores[OWL]) == (2, (FOX,), (OWL,), 1)
    assert after(game, MakeCall(FOX, Guess.HIGHER_NUMBER)).face_up == right.face_up
    assert "No card is waiting" in refusal(right, Settle(right=True))


def test_r4_a_card_that_was_not_read_passes_the_turn_and_counts_once_it_is_named():
    game = after(deal("rainbow-rummy"), Turn(FOX, "green 2 down"))
    unnamed = after(game, Missed())
    named = after(game, Missed("red 1 down"))
    assert (unnamed.turn, unnamed.draw_pile, unnamed.scores[OWL]) == (named.turn, named.draw_pile, 0)
    assert (named.turn, named.scores[OWL]) == ((OWL,), 1)


def test_r5_a_row_whose_end_was_not_seen_goes_to_its_winner():
    game = after(deal("rainbow-rummy"), Turn(FOX, "green 2 down"), ShowCard("red 1 down"), TakeRow(OWL))
    assert (game.scores, game.turn, game.face_down) == ({FOX: 0, OWL: 2}, (FOX,), 7)
