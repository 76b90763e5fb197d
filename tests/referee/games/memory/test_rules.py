"""The rules of Memory, clause by clause."""

from referee.core.game import SetTurn, Stop
from referee.games.memory.rules import Award, CountPairs, TurnTwo
from tests.playing import BEAR, FOX, OWL, deal, refusal


def test_m1_the_pairs_can_be_counted_at_any_time():
    game = deal("memory")
    assert (game.left, game.after(CountPairs(36)).left) == (12, 36)
    assert "from 0 to 100" in refusal(game, CountPairs(-1))


def test_m2_players_take_turns_and_the_turn_can_be_handed_over():
    game = deal("memory", players=3)
    assert refusal(game, TurnTwo(OWL, pair=True)) == "It is Fox's turn."
    assert game.after(SetTurn((BEAR,)), TurnTwo(BEAR, pair=False)).turn == (FOX,)


def test_m3_a_pair_is_kept_and_its_finder_goes_again():
    game = deal("memory").after(TurnTwo(FOX, pair=True), Award(OWL))
    assert (game.scores, game.turn, game.left) == ({FOX: 1, OWL: 1}, (FOX,), 10)


def test_m4_two_that_differ_pass_the_turn_and_a_false_pair_goes_back():
    game = deal("memory").after(TurnTwo(FOX, pair=True), Award(FOX, taken_back=True), TurnTwo(FOX, pair=False))
    assert (game.scores, game.turn, game.left) == ({FOX: 0, OWL: 0}, (OWL,), 12)
    assert refusal(game, Award(OWL, taken_back=True)) == "Owl has no pair to put back."


def test_m5_the_most_pairs_win_and_equals_share():
    game = deal("memory", pairs=2).after(TurnTwo(FOX, pair=True))
    assert game.after(Stop()).outcome.winners == game.after(TurnTwo(FOX, pair=True)).outcome.winners == (FOX,)
    assert game.after(TurnTwo(FOX, pair=False), TurnTwo(OWL, pair=True)).outcome.winners == (FOX, OWL)


def test_after_a_correction_later_turns_stay_with_those_who_played_them():
    dealt = deal("memory")
    was = dealt.after(TurnTwo(FOX, pair=False))
    corrected = dealt.after(TurnTwo(FOX, pair=True))
    assert corrected.after(*corrected.restated(TurnTwo(OWL, pair=True), was)).scores == {FOX: 1, OWL: 1}
