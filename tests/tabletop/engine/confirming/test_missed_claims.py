"""The table shows the claims that were never called, and no others."""

from dataclasses import replace

import pytest

from referee.games.twin_it.moves import Claim, Mistake
from referee.observation.hands import SLAP_SPEED
from tests.slaps import FOX_PILE, FOX_SET, LEFT, MIDDLE, OWL_SET, RIGHT, SEATS, hand
from tests.takings import PAIR, REST, UNFLIPPED_S, before, scores


@pytest.mark.parametrize("winnings", [OWL_SET[:2], OWL_SET[:1], []], ids=["side by side", "stacked", "out of view"])
def test_a_claim_that_was_missed_is_counted(family, table, winnings):
    table.land(owl=(0, 0.4))
    table.show(before(winnings), 15)
    assert scores(family) == [0, 1]


@pytest.mark.parametrize(("tapped", "expected"), [("Owl", [0, 1]), ("Fox", [1, 1])])
def test_a_tap_stands_for_a_missed_claim_only_if_it_is_that_sides(family, table, tapped, expected):
    table.land(owl=(0, 0.4))
    table.show(REST, 1)
    family.play(Claim(tapped))
    table.show(REST)
    assert scores(family) == expected


def test_a_card_that_was_slapped_before_it_could_be_read_is_won(family, table):
    table.land(fox=(0, 0.4), places=(MIDDLE, (800, 300)))
    table.show({LEFT: "stars", RIGHT: "stars"})
    assert scores(family) == [1, 0]


def test_whoever_clears_the_table_wins_nothing_by_it(family, table):
    table.show(PAIR | {(x, 650): str(x) for x in range(200, 900, 150)})
    table.land(owl=(0, 0.4))
    table.show({})
    assert scores(family) == [0, 0]


def test_two_missed_claims_in_a_row_are_both_counted(family, table):
    table.show(faces := PAIR | {(200, 650): "suns"}, 2)
    for place in (MIDDLE, (200, 650)):
        table.land(owl=(0, 0.4), places=(place, (800, 300)))
        del faces[place]
        table.show(faces, 3)
    assert scores(family) == [0, 2]


def test_a_flip_and_a_card_that_goes_with_no_hand_win_nothing(family, table):
    table.show(PAIR | {FOX_PILE: "suns"}, 2)
    table.land(fox=(0, 0.3), places=(FOX_PILE,))
    table.contacts = tuple(replace(each, speed=5) for each in table.contacts)
    table.show({LEFT: "stars", RIGHT: "stars", (FOX_PILE[0] + 1, FOX_PILE[1]): "dots", (800, 300): "rings"}, 8)
    assert scores(family) == [0, 0]


def test_a_loose_card_that_one_hand_slaps_and_takes_home_is_won(family, table):
    table.land(owl=(0, 0.4), places=(LEFT,))
    table.show({RIGHT: "stars", OWL_SET[0]: "stars", MIDDLE: "moons"}, UNFLIPPED_S)
    assert scores(family) == [0, 1]


def test_twins_that_leave_two_piles_for_nowhere_go_to_the_one_side_that_both_hands_may_be(family, table):
    table.show(REST | {FOX_PILE: "suns", (500, 50): "suns"}, 2)
    table.contacts = tuple(
        hand("Fox", place, start_s=table.time_s, clock=clock) for place, clock in ((FOX_PILE, 6), ((500, 50), 9.2))
    )
    table.show(REST | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots", (501, 50): "rings"}, UNFLIPPED_S)
    assert scores(family) == [1, 0]


def test_a_pair_that_is_given_up_card_by_card_is_not_won_again(family, table):
    family.play(Claim("Fox"))
    table.show(PAIR | dict.fromkeys(FOX_SET[:2], "suns"), 12)
    family.play(Mistake("Fox"))
    table.land(fox=(0, 0.4), places=FOX_SET[:2])
    table.show(PAIR | {FOX_SET[1]: "suns"}, 0.5)
    table.show(PAIR)
    assert scores(family) == [0, 0]


def test_a_flip_is_no_claim_although_the_hand_seems_a_neighbours(family, table):
    table.show(PAIR | {FOX_PILE: "suns"}, 2)
    table.land(owl=(0, 0.3), places=(FOX_PILE, (900, 900)))
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots", (800, 300): "rings"}, 8)
    assert scores(family) == [0, 0]


def test_a_loose_card_that_is_misread_under_two_hands_is_not_won(family, table):
    table.land(owl=(0, 0.4), places=(MIDDLE, (800, 300)))
    table.show({LEFT: "stars", RIGHT: "stars", (MIDDLE[0] + 1, MIDDLE[1]): "blur"}, 8)
    assert scores(family) == [0, 0]


def test_two_cards_that_were_raced_for_and_taken_are_won_although_they_were_never_matched(family, table):
    places = (300, 650), FOX_PILE
    table.show(PAIR | dict(zip(places, ("suns", "suns in glare"), strict=True)), 5)
    table.land(fox=(0, 0.8), owl=(3, 0.5), places=places)
    table.contacts = (replace(table.contacts[0], speed=3, seen_s=table.time_s + 0.5), *table.contacts[1:])
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots"}, UNFLIPPED_S)
    assert scores(family) == [1, 0]


def test_a_pile_that_shows_an_older_card_again_was_misread_and_not_won_from(family, table):
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "blur"}, 2)
    table.land(owl=(0, 0.4), places=(FOX_PILE, (800, 300)))
    table.show(PAIR | {FOX_PILE: "suns"}, 8)
    assert scores(family) == [0, 0]


def test_two_hands_that_briskly_tidy_their_own_pile_win_nothing(family, table):
    table.show(PAIR | {FOX_PILE: "suns"}, 2)
    table.land(fox=(0, 0.4), places=(FOX_PILE, (800, 800)))
    table.contacts = tuple(replace(each, speed=1.5 * SLAP_SPEED) for each in table.contacts)
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots"}, 8)
    assert scores(family) == [0, 0]


def test_a_missed_claim_counts_although_the_same_hand_had_just_slapped_beside_its_card(family, table):
    table.slap(owl=(0, 0.4))
    beside = replace(table.contacts[0], at=MIDDLE)
    table.show(REST, 1)
    table.land(owl=(0, 0.4), places=(MIDDLE, (800, 300)))
    table.contacts = (beside, *table.contacts)
    table.show({})
    assert scores(family) == [0, 2]


def test_a_missed_claim_that_either_player_may_have_won_is_asked_about(engine, family, table):
    table.land(fox=(0, 0.8), owl=(0, 0.8))
    table.show(REST, UNFLIPPED_S)
    family.answer(*engine.snapshot.waiting, "Owl wins it")
    assert scores(family) == [0, 1]


def test_a_mistake_that_no_slap_was_reported_for_is_asked_about(engine, family, table):
    family.play(Claim("Owl"))
    table.land(owl=(0, 0.6), places=(LEFT, MIDDLE))
    table.show(PAIR)
    assert scores(family) == [0, 1]
    family.answer(*engine.snapshot.waiting, "Yes, give up a pair")
    assert scores(family) == [0, 0]


def test_a_mistake_that_either_of_two_players_may_have_made_accuses_neither(engine, family, table):
    family.play(Claim("Fox"))
    family.play(Claim("Owl"))
    table.land(owl=(0, 0.6), places=(LEFT, MIDDLE))
    table.contacts = tuple(replace(each, clock=clock) for each, clock in zip(table.contacts, (7.4, 10.6), strict=True))
    family.sit((replace(SEATS[0], clock=8.5), replace(SEATS[1], clock=9.5)))
    table.show(PAIR, UNFLIPPED_S)
    (question,) = engine.snapshot.waiting
    assert question.player is None
    family.answer(question, "Fox slapped them")
    assert scores(family) == [0, 1]


def test_turning_over_the_cards_of_a_split_wins_nothing(family, table):
    table.show(faces := REST | {LEFT: "suns", FOX_PILE: "suns"}, 2)
    table.contacts = hand("Fox", LEFT, start_s=table.time_s), hand("Owl", FOX_PILE, start_s=table.time_s)
    table.show(faces, 2.5)
    table.land(fox=(0, 0.4), places=(LEFT, FOX_PILE))
    table.show(REST | {(LEFT[0] + 2, LEFT[1]): "dots", (FOX_PILE[0] + 1, FOX_PILE[1]): "rings", RIGHT: "hearts"}, 8)
    assert scores(family) == [0, 0]


def test_a_pair_that_was_matched_only_once_it_was_won_is_not_counted_again_as_it_is_given_up(family, table):
    table.show(faces := REST | {LEFT: "suns", RIGHT: "suns in glare"}, 2)
    table.slap(faces, owl=(0, 0.4))
    won = REST | dict.fromkeys(OWL_SET[:2], "suns")
    moved = dict(zip(OWL_SET, (LEFT, RIGHT), strict=False))
    while scores(family) != [0, 1] and table.time_s < 25:
        table.show(won, 0.5, moved)
    family.play(Mistake("Owl"))
    table.show(won, 4, moved)
    assert (scores(family), family.kinds.count("claim")) == ([0, 0], 1)
