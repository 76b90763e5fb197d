"""The score follows the cards, with no tap."""

from dataclasses import replace

import pytest

from referee.core.seats import Seat
from referee.games.twin_it.moves import Claim, Mistake
from referee.observation.hands import SLAP_SPEED, HandsState
from referee.observation.observation import Observation
from tests.playing import setup
from tests.slaps import FOX_PILE, FOX_SET, LEFT, MIDDLE, OWL_SET, RIGHT, SEATS, hand, slap, table_of

PAIR = {LEFT: "stars", RIGHT: "stars", MIDDLE: "moons"}
REST = {MIDDLE: "moons"}


class Table:
    """Tells an engine of cards and hands."""

    def __init__(self, engine):
        self.engine = engine
        self.link = engine.run(lambda referee: referee.attach("video", on_event=lambda event: None))
        self.contacts = ()
        self.time_s = 8

    def show(self, faces, for_s=4):
        for _ in range(round(for_s * 2)):
            self.time_s += 0.5
            self._observe(hands=HandsState(self.time_s, contacts=self.contacts), table=table_of(faces, self.time_s))

    def land(self, *, fox=None, owl=None, places=(LEFT, RIGHT)):
        """Each player's hands land so many frames from now, and stay for so many seconds."""
        self.contacts = tuple(
            hand(name, place, when[0], start_s=self.time_s, seen_s=self.time_s + when[1])
            for name, when in (("Fox", fox), ("Owl", owl))
            if when
            for place in places
        )

    def slap(self, faces=PAIR, **hands):
        self.land(**hands)
        self._observe(slap=slap(faces, *self.contacts))
        self.time_s += 1

    def _observe(self, **seen):
        self.engine.observe(Observation(self.time_s, self.link.task.generation, **seen))


@pytest.fixture
def table(engine, family):
    family.start(setup("twin-it"))
    family.sit(SEATS)
    table = Table(engine)
    table.show(PAIR, 2)
    return table


def before(places):
    return REST | dict.fromkeys(places, "stars")


def scores(family):
    return list(family.scores.values())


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
    table.show(REST | {(LEFT[0] + 2, LEFT[1]): "suns", (RIGHT[0] + 2, RIGHT[1]): "dots"})
    assert scores(family) == [0, 0]


@pytest.mark.parametrize("winnings", [OWL_SET[:2], OWL_SET[:1], []], ids=["side by side", "stacked", "out of view"])
def test_a_claim_that_was_missed_is_counted(family, table, winnings):
    table.land(owl=(0, 0.4))
    table.show(before(winnings), 15)
    assert scores(family) == [0, 1]


def test_a_missed_claim_that_the_players_counted_is_not_counted_again(family, table):
    table.land(owl=(0, 0.4))
    table.show(REST, 1)
    family.play(Claim("Owl"))
    table.show(REST)
    assert scores(family) == [0, 1]


def test_a_card_that_was_slapped_before_it_could_be_read_is_won(family, table):
    table.land(fox=(0, 0.4), places=(MIDDLE, (800, 300)))
    table.show({LEFT: "stars", RIGHT: "stars"})
    assert scores(family) == [1, 0]


def test_a_steal_that_the_upper_hand_carries_off_still_robs_the_pairs_owner(engine, family):
    family.start(setup("twin-it", players=3))
    family.sit((*SEATS, Seat("Bear", 9)))
    table = Table(engine)
    table.show(PAIR, 2)
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]), 15)
    table.show(faces := before([*FOX_SET[:2], LEFT]), 2)
    table.contacts = tuple(
        hand(name, place, frames, start_s=table.time_s, seen_s=table.time_s + stays_s)
        for name, frames, stays_s in (("Bear", 0, 0.4), ("Owl", 3, 0.9))
        for place in (FOX_SET[0], LEFT)
    )
    table._observe(slap=slap(faces, *table.contacts))
    assert scores(family) == [0, 0, 1]
    table.time_s += 1
    table.show(before(OWL_SET))
    assert scores(family) == [0, 1, 0]


def test_a_dead_heat_does_not_go_to_a_player_whose_winnings_show_and_have_not_grown(family, table):
    table.slap(owl=(0, 0.8))
    table.show(before(OWL_SET[:2]), 20)
    table.show(faces := before(OWL_SET[:2]) | {LEFT: "suns", RIGHT: "suns"}, 2)
    table.slap(faces, fox=(0, 0.8), owl=(0, 0.8))
    table.show(before(OWL_SET[:2]), 6)
    assert scores(family) == [1, 1]


def test_hands_that_fetch_a_stolen_pair_one_card_after_the_other_win_nothing_by_it(engine, family, table):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]), 15)
    table.show(faces := REST | dict.fromkeys(FOX_SET[:2], "stars again"), 2)
    table.land(owl=(0, 0.3), places=FOX_SET[:2])
    seen = slap(faces, *table.contacts)
    cards = [
        replace(card, corners=table_of({LEFT: ""}).cards[0].corners) if card.middle == FOX_SET[1] else card
        for card in seen.table.cards
    ]
    table._observe(slap=replace(seen, table=replace(seen.table, layout=replace(seen.table.layout, cards=tuple(cards)))))
    assert scores(family) == [1, 0]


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
    table._observe(slap=slap(PAIR, *table.contacts))
    assert engine.snapshot.latest.verdict == "split"
    table.show(PAIR, 25)
    assert scores(family) == [0, 0]


def test_a_pair_is_stolen_from_a_stack_with_a_card_that_was_never_seen(family, table):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]))
    table.land(owl=(0, 0.4), places=(FOX_SET[0], (800, 300)))
    table.show(REST)
    assert scores(family) == [0, 1]


def test_a_pair_that_the_winner_lifts_from_a_stack_was_stolen_although_the_call_put_it_beside(family, table):
    table.slap(fox=(0, 0.8))
    x, y = FOX_SET[0]
    table.show(stack := REST | {(x, y): "stars"})
    misread = {(x, y - 30): "suns", LEFT: "suns"}
    table.slap(REST | misread, owl=(0, 0.4), places=tuple(misread))
    table.show(stack, 2)
    table.show(REST | {(x + 4, y): "rings"}, 6)
    assert scores(family) == [0, 1]


def test_a_pair_that_shows_late_in_an_area_closes_the_question_on_it(engine, family, table):
    table.slap(fox=(0, 0.8), owl=(0, 0.8))
    table.show(REST)
    table.show(before(OWL_SET[:2]))
    assert (scores(family), engine.snapshot.waiting) == ([0, 1], ())


def test_whoever_clears_the_table_wins_nothing_by_it(family, table):
    table.show(PAIR | {(x, 650): str(x) for x in range(200, 900, 150)})
    table.land(owl=(0, 0.4))
    table.show({})
    assert scores(family) == [0, 0]


def test_won_cards_that_were_left_lying_may_be_put_away_by_anybody(family, table):
    table.slap(fox=(0, 0.8))
    table.show(PAIR, 25)
    table.land(owl=(0, 0.4))
    table.show(REST)
    assert scores(family) == [1, 0]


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
    table.show({RIGHT: "stars", OWL_SET[0]: "stars", MIDDLE: "moons"})
    assert scores(family) == [0, 1]


def test_a_missed_steal_is_no_mistake_although_the_design_has_a_new_name(family, table):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]))
    table.show(REST | dict.fromkeys(FOX_SET[:2], "stars again"))
    table.land(owl=(0, 0.4), places=(FOX_SET[0], (800, 300)))
    table.show(REST)
    assert scores(family) == [0, 1]


def test_one_sides_tap_does_not_hide_the_claim_that_another_was_not_seen_to_make(family, table):
    table.land(owl=(0, 0.4))
    table.show(REST, 1)
    family.play(Claim("Fox"))
    table.show(REST)
    assert scores(family) == [1, 1]


def test_twins_that_leave_two_piles_for_nowhere_go_to_the_one_side_that_both_hands_may_be(family, table):
    table.show(REST | {FOX_PILE: "suns", (500, 50): "suns"}, 2)
    table.contacts = tuple(
        hand("Fox", place, start_s=table.time_s, clock=clock) for place, clock in ((FOX_PILE, 6), ((500, 50), 9.2))
    )
    table.show(REST | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots", (501, 50): "rings"})
    assert scores(family) == [1, 0]


def test_a_third_copy_that_is_turned_over_does_not_undo_the_win(family, table):
    piles = FOX_PILE, (500, 50)
    faces = dict.fromkeys([*piles, MIDDLE], "stars")
    table.show(faces, 12)
    table.slap(faces, fox=(0, 0.8), places=piles)
    table.show({(x + 1, y): str(y) for x, y in faces})
    assert scores(family) == [1, 0]


def test_a_pair_that_is_given_up_card_by_card_is_not_won_again(family, table):
    family.play(Claim("Fox"))
    table.show(PAIR | dict.fromkeys(FOX_SET[:2], "suns"), 12)
    family.play(Mistake("Fox"))
    table.land(fox=(0, 0.4), places=FOX_SET[:2])
    table.show(PAIR | {FOX_SET[1]: "suns"}, 0.5)
    table.show(PAIR)
    assert scores(family) == [0, 0]


def test_a_pair_that_lies_where_two_areas_overlap_stays_with_its_winner(family, table):
    family.sit((replace(SEATS[0], area=(0.2, 0.1, 0.8, 1)), SEATS[1]))
    table.slap(fox=(0, 0.8))
    table.show(before(OWL_SET[1:]))
    assert scores(family) == [1, 0]


def test_a_flip_is_no_claim_although_the_hand_seems_a_neighbours(family, table):
    table.show(PAIR | {FOX_PILE: "suns"}, 2)
    table.land(owl=(0, 0.3), places=(FOX_PILE, (900, 900)))
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots", (800, 300): "rings"}, 8)
    assert scores(family) == [0, 0]


def test_a_missed_third_card_on_ones_own_pair_makes_a_treble_and_no_new_set(family, table):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]))
    table.land(fox=(0, 0.4), places=(MIDDLE, FOX_SET[1]))
    table.show(dict.fromkeys(FOX_SET, "stars"))
    assert scores(family) == [1, 0]


def test_a_loose_card_that_is_misread_under_two_hands_is_not_won(family, table):
    table.land(owl=(0, 0.4), places=(MIDDLE, (800, 300)))
    table.show({LEFT: "stars", RIGHT: "stars", (MIDDLE[0] + 1, MIDDLE[1]): "blur"}, 8)
    assert scores(family) == [0, 0]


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
    table.show(REST | {(OWL_SET[0][0] + 1, OWL_SET[0][1]): "too small to read"})
    assert scores(family) == [0, 2]


def test_two_cards_that_were_raced_for_and_taken_are_won_although_they_were_never_matched(family, table):
    places = (300, 650), FOX_PILE
    table.show(PAIR | dict(zip(places, ("suns", "suns in glare"), strict=True)), 5)
    table.land(fox=(0, 0.8), owl=(3, 0.5), places=places)
    table.contacts = (replace(table.contacts[0], speed=3, seen_s=table.time_s + 0.5), *table.contacts[1:])
    table.show(PAIR | {(FOX_PILE[0] + 1, FOX_PILE[1]): "dots"})
    assert scores(family) == [1, 0]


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


@pytest.mark.parametrize("rival", [(0, 0.8), None], ids=["dead heat", "sure call"])
def test_a_treble_that_is_laid_was_stolen_although_the_call_knew_of_no_won_pair(family, table, rival):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]), 15)
    table.show(faces := REST | dict.fromkeys([stack := (300, 900), LEFT], "stars again"), 2)
    table.slap(faces, fox=rival, owl=(0, 0.8), places=(stack, LEFT))
    table.show(REST | dict.fromkeys(OWL_SET, "stars again"))
    assert scores(family) == [0, 1]


def test_a_win_that_nobody_raced_for_is_no_split_although_new_cards_show_there(family, table):
    table.slap(fox=(0, 0.8))
    table.show(REST | {(LEFT[0] + 2, LEFT[1]): "suns", (RIGHT[0] + 2, RIGHT[1]): "dots"})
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


def test_a_missed_claim_that_either_player_may_have_won_is_asked_about(engine, family, table):
    table.land(fox=(0, 0.8), owl=(0, 0.8))
    table.show(REST, 6)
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
    table.show(PAIR, 6)
    (question,) = engine.snapshot.waiting
    assert question.player is None
    family.answer(question, "Fox slapped them")
    assert scores(family) == [0, 1]


def test_an_old_question_on_a_mistake_costs_no_pair_when_won_cards_are_put_away(family, table):
    table.slap(fox=(0, 0.8))
    table.show(faces := before(FOX_SET[:2]) | {LEFT: "suns"})
    table.slap(faces, fox=(0, 0.6), places=(LEFT, MIDDLE))
    table.show(faces, 20)
    table.show(REST | {LEFT: "suns"})
    assert (scores(family), "mistake" in family.kinds) == ([1, 0], False)


def test_turning_over_the_cards_of_a_split_wins_nothing(family, table):
    table.show(faces := REST | {LEFT: "suns", FOX_PILE: "suns"}, 2)
    table.contacts = hand("Fox", LEFT, start_s=table.time_s), hand("Owl", FOX_PILE, start_s=table.time_s)
    table.show(faces, 2.5)
    table.land(fox=(0, 0.4), places=(LEFT, FOX_PILE))
    table.show(REST | {(LEFT[0] + 2, LEFT[1]): "dots", (FOX_PILE[0] + 1, FOX_PILE[1]): "rings", RIGHT: "hearts"}, 8)
    assert scores(family) == [0, 0]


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
