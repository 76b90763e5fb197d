from dataclasses import replace

import pytest

from referee.core.game import Stop
from referee.games.smurf.cards import Character
from referee.games.smurf.moves import Hand, Recount, Skip
from tests.playing import BEAR, FOX, HARE, OWL, after, deal, refusal

SMURF, SMURFETTE, PAPA, GARGAMEL = Character


def hands(game, *pairs):
    for cards in pairs:
        game = after(game, Hand(game.turn, cards))
    return game


def with_piles(*piles):
    return replace(deal("smurf", players=len(piles)), piles=piles)


@pytest.mark.parametrize("piles", [(20, 19), (13, 13, 13), (10, 10, 10, 9)])
def test_s1_with_two_or_four_the_dealer_gets_one_fewer(piles):
    assert deal("smurf", players=len(piles)).piles == piles


def test_s1_the_whole_deck_is_dealt_whatever_its_size():
    assert deal("smurf", players=4, cards=27).piles == (7, 7, 7, 6)


@pytest.mark.parametrize(
    "cards", [(SMURF, SMURFETTE), (SMURFETTE, PAPA), (PAPA, SMURF), *((GARGAMEL, c) for c in (SMURF, SMURFETTE, PAPA))]
)
def test_s2_the_first_of_these_takes_the_second(cards):
    game = deal("smurf")
    assert hands(game, cards).piles == (21, 18)
    assert hands(game, cards[::-1]).piles == after(game, Hand((OWL, FOX), cards)).piles == (19, 20)


@pytest.mark.parametrize("character", Character)
def test_s3_the_same_character_twice_starts_a_battle(character):
    game = hands(deal("smurf"), (character, character))
    assert (game.battle, game.piles) == (character, (19, 18))


def test_s3_no_other_card_has_power_in_a_battle():
    game = hands(deal("smurf"), (PAPA, PAPA), (GARGAMEL, SMURF), (SMURF, SMURF))
    assert (game.battle, game.view["at_stake"]) == (PAPA, 6)
    assert hands(game, (PAPA, GARGAMEL)).piles == (24, 15)


def test_s4_both_turning_it_goes_on_and_the_second_player_takes_all_eight():
    game = hands(deal("smurf"), (SMURF, SMURF), (GARGAMEL, PAPA), (SMURF, SMURF))
    game, ruling = game.play(Hand((FOX, OWL), (SMURFETTE, SMURF)))
    assert (game.piles, str(ruling.event)) == ((16, 23), "Owl takes all 8 cards.")


def test_s5_a_player_without_cards_is_out():
    game, ruling = with_piles(1, 5, 5).play(Hand((FOX, OWL), (SMURF, GARGAMEL)))
    assert (str(ruling.event), game.outcome) == ("Owl takes both cards. Fox is out.", None)


def test_s5_running_out_in_a_battle_loses_it():
    assert hands(with_piles(2, 5, 5), (SMURF, SMURF), (GARGAMEL, PAPA)).piles == (0, 7, 5)
    assert hands(with_piles(5, 1, 5), (SMURF, SMURF)).piles == (6, 0, 5)


def test_s5_the_last_card_can_still_win_the_battle():
    assert hands(with_piles(2, 5), (SMURF, SMURF), (SMURF, PAPA)).piles == (4, 3)


def test_s5_if_both_run_out_each_takes_back_their_own():
    game = hands(with_piles(2, 2, 5), (SMURF, SMURF), (PAPA, GARGAMEL))
    assert (game.piles, game.battle, game.turn) == ((2, 2, 5), None, (OWL, BEAR))


def test_s6_hands_move_left_round_the_table():
    game = deal("smurf", players=4)
    turns = [hands(game, *[(SMURF, PAPA)] * played).turn for played in range(5)]
    assert turns == [(FOX, OWL), (OWL, BEAR), (BEAR, HARE), (FOX, HARE), (FOX, OWL)]
    assert refusal(game, Hand((FOX, BEAR), (SMURF, PAPA))) == "This hand is between Fox and Owl."


def test_s6_players_who_are_out_are_skipped():
    assert hands(with_piles(5, 5, 0, 5), (SMURF, PAPA)).turn == (OWL, HARE)
    assert hands(with_piles(5, 1, 5, 5), (GARGAMEL, PAPA)).turn == (BEAR, HARE)


def test_s7_holding_the_whole_deck_wins():
    assert hands(with_piles(1, 5, 0), (SMURF, PAPA)).outcome.winners == (OWL,)


def test_s7_on_stopping_the_most_cards_leads():
    assert after(deal("smurf"), Stop()).outcome.winners == (FOX,)
    assert after(hands(deal("smurf", players=3), (PAPA, PAPA)), Stop()).outcome.winners == (FOX, OWL, BEAR)


def test_our_printed_characters_are_called_by_their_own_names():
    _, ruling = deal("smurf", cast=1).play(Hand((FOX, OWL), (Character.SMURFETTE, Character.PAPA_SMURF)))
    assert (str(ruling.event), str(ruling.reason)) == ("Fox takes both cards.", "Mouse takes Elephant.")


def test_s7_a_timed_game_runs_from_the_first_hand_and_the_biggest_pile_wins():
    game = deal("smurf", "timed", minutes=2)
    begun = after(game, Hand((FOX, OWL), (Character.SMURF, Character.GARGAMEL)))
    assert (game.countdown, begun.countdown.seconds) == (None, 120)
    assert after(begun, begun.countdown.then).outcome.winners == (OWL,)


def test_s6_a_missed_hand_is_skipped_and_a_count_puts_the_piles_right():
    game = after(deal("smurf", players=3), Skip(), Recount((20, 0, 19)))
    assert (game.turn, game.scores) == ((FOX, BEAR), {FOX: 20, OWL: 0, BEAR: 19})
    assert "add up to 39" in refusal(game, Recount((20, 0, 20)))
    assert after(game, Recount((0, 0, 39))).outcome.winners == (BEAR,)
