"""The table upholds, settles or overrules a call, with no tap."""

from dataclasses import replace

import pytest

from referee.observation.hands import SLAP_SPEED
from tabletop.views.referee import news_state
from tests.slaps import FOX_PILE, FOX_SET, LEFT, MIDDLE, OWL_SET, RIGHT, SEATS, hand, slap
from tests.takings import PAIR, REST, UNFLIPPED_S, before, scores


def test_a_dead_heat_goes_to_whoever_the_pair_ends_up_with_and_that_is_said(engine, family, table):
    table.slap(fox=(0, 0.8), owl=(0, 0.8))
    assert len(engine.snapshot.waiting) == 1
    table.show(before(OWL_SET[:2]))
    assert (scores(family), engine.snapshot.waiting) == ([0, 1], ())
    assert str(engine.snapshot.latest.reason).startswith("I saw who took the cards.")


def test_winnings_that_leave_the_picture_go_to_the_hands_that_stayed(family, table):
    table.slap(fox=(0, 0.5), owl=(0, 0.8))
    table.show(REST)
    assert scores(family) == [0, 1]


def test_while_two_stories_remain_the_players_are_asked(engine, family, table):
    table.slap(fox=(0, 0.8), owl=(0, 0.8))
    table.show(REST)
    assert (scores(family), len(engine.snapshot.waiting)) == ([0, 0], 1)


def test_the_table_overrules_a_sure_call_once_so_that_undo_stands(family, table):
    table.slap(fox=(0, 0.5), owl=(5, 0.8))
    assert scores(family) == [1, 0]
    table.show(before(OWL_SET[:2]))
    assert scores(family) == [0, 1]
    family.undo()
    table.show(before(OWL_SET[:2]), 15)
    assert scores(family) == [1, 0]


def test_what_the_players_decided_is_not_overruled(engine, family, table):
    table.slap(fox=(0, 0.5), owl=(0, 0.8))
    family.answer(engine.snapshot.latest, "Fox wins it")
    table.show(REST)
    assert scores(family) == [1, 0]


def test_a_call_that_the_table_upholds_is_counted_once(family, table):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]), 15)
    assert (scores(family), family.kinds[-1]) == ([1, 0], "scramble")


def test_cards_that_are_turned_over_were_won_by_nobody(family, table):
    table.slap(fox=(0, 0.5), owl=(5, 0.5))
    table.show(REST | {(LEFT[0] + 2, LEFT[1]): "suns", (RIGHT[0] + 2, RIGHT[1]): "dots"}, UNFLIPPED_S)
    assert scores(family) == [0, 0]


def test_a_dead_heat_does_not_go_to_a_player_whose_winnings_show_and_have_not_grown(family, table):
    table.slap(owl=(0, 0.8))
    table.show(before(OWL_SET[:2]), 20)
    table.show(faces := before(OWL_SET[:2]) | {LEFT: "suns", RIGHT: "suns"}, 2)
    table.slap(faces, fox=(0, 0.8), owl=(0, 0.8))
    table.show(before(OWL_SET[:2]), 6)
    assert scores(family) == [1, 1]


def test_a_split_whose_cards_are_left_lying_is_won_by_nobody(engine, family, table):
    table.contacts = tuple(
        hand(name, place, frames, start_s=table.time_s, seen_s=table.time_s + stays_s)
        for name, place, frames, stays_s in (
            ("Fox", LEFT, 0, 0.8),
            ("Owl", RIGHT, 0, 0.6),
            ("Fox", RIGHT, 9, 0.8),
            ("Owl", LEFT, 9, 0.6),
        )
    )
    table.observe(slap=slap(PAIR, *table.contacts))
    assert engine.snapshot.latest.verdict == "split"
    table.show(PAIR, 25)
    assert scores(family) == [0, 0]


def test_a_pair_that_shows_late_in_an_area_closes_the_question_on_it(engine, family, table):
    table.slap(fox=(0, 0.8), owl=(0, 0.8))
    table.show(REST)
    table.show(before(OWL_SET[:2]))
    assert (scores(family), engine.snapshot.waiting) == ([0, 1], ())


def test_won_cards_that_were_left_lying_may_be_put_away_by_anybody(family, table):
    table.slap(fox=(0, 0.8))
    table.show(PAIR, 25)
    table.land(owl=(0, 0.4))
    table.show(REST)
    assert scores(family) == [1, 0]


def test_a_third_copy_that_is_turned_over_does_not_undo_the_win(family, table):
    piles = FOX_PILE, (500, 50)
    faces = dict.fromkeys([*piles, MIDDLE], "stars")
    table.show(faces, 12)
    table.slap(faces, fox=(0, 0.8), places=piles)
    table.show({(x + 1, y): str(y) for x, y in faces})
    assert scores(family) == [1, 0]


def test_a_pair_that_lies_where_two_areas_overlap_stays_with_its_winner(family, table):
    family.sit((replace(SEATS[0], area=(0.2, 0.1, 0.8, 1)), SEATS[1]))
    table.slap(fox=(0, 0.8))
    table.show(before(OWL_SET[1:]))
    assert scores(family) == [1, 0]


def test_one_new_face_alone_does_not_turn_a_win_into_a_split(family, table):
    table.slap(fox=(0, 0.8))
    table.show(REST | {(LEFT[0] + 2, LEFT[1]): "suns", RIGHT: "stars"})
    assert scores(family) == [1, 0]


def test_a_dead_heat_goes_to_the_player_whose_hand_brings_their_stack_a_new_top_card(family, table):
    table.slap(owl=(0, 0.8))
    table.show(before(OWL_SET[:1]), 20)
    table.show(faces := REST | {OWL_SET[0]: "stars", LEFT: "suns", RIGHT: "suns"}, 2)
    table.slap(faces, fox=(0, 0.8), owl=(0, 0.8))
    table.contacts += (hand("Owl", OWL_SET[0], start_s=table.time_s + 0.2, speed=4, outward=False),)
    table.show(REST | {(OWL_SET[0][0] + 1, OWL_SET[0][1]): "too small to read"}, UNFLIPPED_S)
    assert scores(family) == [0, 2]


def test_a_card_that_is_won_soon_after_a_mistake_on_it_counts(family, table):
    table.slap(fox=(0, 0.8), places=(LEFT, MIDDLE))
    table.show(PAIR, 3)
    table.land(owl=(0, 0.4), places=(MIDDLE, (800, 300)))
    table.show({LEFT: "stars", RIGHT: "stars"})
    assert (scores(family), "mistake" in family.kinds) == ([0, 1], True)


def test_a_win_stands_against_a_rival_whose_hand_alone_was_seen_to_leave(family, table):
    table.slap(fox=(0, 0.5), owl=(5, 0.5))
    table.contacts = tuple(each for each in table.contacts if each.clock == 12)
    table.show(REST)
    assert scores(family) == [1, 0]


def test_a_win_that_nobody_raced_for_is_no_split_although_new_cards_show_there(family, table):
    table.slap(fox=(0, 0.8))
    table.show(REST | {(LEFT[0] + 2, LEFT[1]): "suns", (RIGHT[0] + 2, RIGHT[1]): "dots"})
    assert scores(family) == [1, 0]


@pytest.mark.parametrize("winnings", [OWL_SET[:2], OWL_SET[:1], []], ids=["side by side", "stacked", "out of view"])
def test_a_dead_heat_goes_to_whoever_fetches_the_cards_one_by_one_after_an_argument(engine, family, table, winnings):
    table.slap(fox=(0, 0.8), owl=(0, 0.8))
    table.show(PAIR, 7)
    for place, left in ((LEFT, {RIGHT: "stars"}), (RIGHT, {})):
        table.contacts = (hand("Owl", place, speed=6, start_s=table.time_s),)
        table.show(REST | left, 1)
    table.show(before(winnings), 6)
    assert (scores(family), engine.snapshot.waiting) == ([0, 1], ())


def test_cards_that_the_players_leave_lying_after_a_dead_heat_stay_a_question(engine, family, table):
    table.slap(fox=(0, 0.8), owl=(0, 0.8))
    table.show(PAIR, 25)
    assert (scores(family), len(engine.snapshot.waiting)) == ([0, 0], 1)


def test_an_old_question_on_a_mistake_costs_no_pair_when_won_cards_are_put_away(family, table):
    table.slap(fox=(0, 0.8))
    table.show(faces := before(FOX_SET[:2]) | {LEFT: "suns"})
    table.slap(faces, fox=(0, 0.6), places=(LEFT, MIDDLE))
    table.show(faces, 20)
    table.show(REST | {LEFT: "suns"})
    assert (scores(family), "mistake" in family.kinds) == ([1, 0], False)


def test_hands_that_come_back_to_turn_a_split_over_make_no_call(family, table):
    table.show(faces := REST | {LEFT: "suns", FOX_PILE: "suns"}, 2)
    table.contacts = hand("Fox", LEFT, start_s=table.time_s), hand("Owl", FOX_PILE, start_s=table.time_s)
    table.show(faces, 4)
    table.slap(faces, fox=(0, 0.4), places=(LEFT, FOX_PILE))
    assert scores(family) == [0, 0]


def test_a_pile_that_was_moved_is_found_again_by_its_flips(engine, family, table):
    loose = dict(PAIR)
    table.show(loose | {(700, 950): "0"}, 2)
    for flip in range(1, 4):
        table.contacts = (hand("Fox", (700, 950), speed=6, start_s=table.time_s),)
        loose[100 * flip, 700] = f"back {flip}"
        table.show(loose | {(700 + flip, 950): str(flip)}, 3)
    table.show(faces := loose | {(704, 950): "moons"}, 2)
    table.slap(faces, owl=(0, 0.5), places=(MIDDLE, (704, 950)))
    cards = engine.snapshot.latest.choices[0].move["cards"]
    assert [(card["place"], card["owner"]) for card in cards] == [("table", None), ("pile", "Fox")]


def test_a_call_is_taken_back_when_its_cards_turn_out_to_be_one_that_was_flipped(engine, family, table):
    table.show(PAIR | {FOX_PILE: "suns"}, 2)
    halves = dict.fromkeys([(480, 950), (540, 950)], "half of suns")
    table.land(fox=(0, 0.12), places=halves)
    flipper, shadow = table.contacts
    table.contacts = replace(flipper, at=FOX_PILE, speed=1.2 * SLAP_SPEED), replace(shadow, at=(510, 985), speed=2)
    table.observe(slap=slap(PAIR | halves, *table.contacts))
    assert scores(family) == [1, 0]
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots", (800, 300): "rings"}, UNFLIPPED_S)
    assert (scores(family), str(news_state(engine.snapshot)["reason"])) == ([0, 0], "Nobody took those cards.")
    family.undo()
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots", (800, 300): "rings"})
    assert scores(family) == [1, 0]


def test_a_win_stands_although_nobody_takes_its_cards(family, table):
    table.slap(fox=(0, 0.8))
    table.show(PAIR, 20)
    table.show(REST | {LEFT: "stars"}, 10)
    assert scores(family) == [1, 0]
