"""Twin It!'s slaps, from hands and cards to calls."""

from dataclasses import replace

import pytest

from referee.core.seats import Seat, player_at
from referee.games.twin_it.moves import Flip
from referee.games.twin_it.observer import TwinItObserver
from referee.games.twin_it.table import Pile, TwinTable
from referee.observation.gaps import Gap
from referee.observation.hands import SLAP_SPEED
from referee.slaps import latecomers
from tabletop.evidence.replays.cutting import span_of
from tests.playing import deal
from tests.slap_table import PAIR, SlapTable
from tests.slaps import CLOCKS, FOX_PILE, FOX_SET, LEFT, MIDDLE, RIGHT, SEATS, both, hand, slap, table_of

FOUR = (SEATS[0], Seat("Bear", 9), SEATS[1], Seat("Hare", 3))


@pytest.fixture
def table():
    return SlapTable()


def test_t3_a_hand_on_each_twin_wins_the_pair(table):
    call = table.fox_wins()
    assert (call.verdict, call.player, table.game.scores) == ("won", "Fox", {"Fox": 1, "Owl": 0})


def test_t3_a_slow_hand_squarely_on_each_twin_wins_too(table):
    assert table.slap(PAIR, *both("Owl", speed=2)).player == "Owl"


def test_t9_the_first_hands_have_the_cards(table):
    call = table.slap(PAIR, *both("Fox", 3), *both("Owl"))
    assert (call.player, table.rulings) == ("Owl", ["T9"])
    assert [[name for name, _ in race.hands] for race in call.races] == [["Owl", "Fox"]] * 2


@pytest.mark.parametrize("frames", [0, 0.3, -0.4])
def test_hands_that_land_at_once_and_side_by_side_are_too_close_and_nothing_is_scored(table, frames):
    call = table.slap(PAIR, *both("Fox"), *both("Owl", frames))
    assert (call.verdict, call.player, table.rulings) == ("too-close", None, [])
    assert {str(choice.label) for choice in call.choices} == {
        "Fox wins it",
        "Owl wins it",
        "One card each",
        "No claim",
        "Not twins",
    }


@pytest.mark.parametrize(
    ("owl_late_frames", "fox_under_odds", "winner"), [(0, 4, "Fox"), (0.5, -5, "Owl"), (6, -1, "Fox")]
)
def test_t9_the_hand_that_is_seen_underneath_has_the_card_unless_it_plainly_came_later(
    table, owl_late_frames, fox_under_odds, winner
):
    owl = both("Owl", owl_late_frames)
    fox = [replace(own, under={other.hand: fox_under_odds}) for own, other in zip(both("Fox"), owl, strict=True)]
    assert table.slap(PAIR, *fox, *owl).player == winner


def test_t3_fingertips_on_each_twin_win(table):
    tips = [replace(each, at=(each.at[0], each.at[1] + 90)) for each in both("Fox", speed=5)]
    assert table.slap(PAIR, *(each.holding(table_of(PAIR).cards) for each in tips)).player == "Fox"


@pytest.mark.parametrize("rate_hz", [60, 30, 15])
def test_no_ruling_is_made_where_the_first_hands_mate_may_lie_unseen(table, rate_hz):
    three_hands = replace(slap(PAIR, hand("Fox", LEFT), *both("Owl", 5)), frame_s=1 / rate_hz)
    call = table.observer.rule_on(three_hands, table.game, SEATS)
    assert (call.verdict, str(call.reason)[:22]) == ("too-close", "I lost sight of a hand")


@pytest.mark.parametrize(("clocks", "verdict"), [((11.5, 12), "split"), ((6, 12), "too-close"), ((), "too-close")])
def test_a_hand_lies_unseen_only_where_an_arm_is_left_over(table, clocks, verdict):
    owl = both("Owl", 3, axis=(0, -1))
    three_hands = slap(PAIR, hand("Fox", LEFT), *owl)
    call = table.observer.rule_on(replace(three_hands, spokes=dict.fromkeys(owl[1].cards, clocks)), table.game, SEATS)
    assert call.verdict == verdict


def test_one_hand_on_each_card_is_a_split_even_to_a_slow_camera(table):
    two_hands = replace(slap(PAIR, hand("Fox", LEFT), hand("Owl", RIGHT)), frame_s=1 / 15)
    assert table.observer.rule_on(two_hands, table.game, SEATS).verdict == "split"


def test_a_late_hand_on_the_other_card_leaves_it_a_split(table):
    assert table.slap(PAIR, hand("Fox", LEFT), hand("Owl", RIGHT), hand("Owl", LEFT, 9)).verdict == "split"


def test_a_close_race_that_cannot_change_the_outcome_is_ruled_on():
    first = hand("Fox", LEFT), hand("Owl", RIGHT), hand("Bear", RIGHT)
    late = hand("Fox", RIGHT, 8), hand("Owl", LEFT, 8), hand("Bear", LEFT, 8)
    assert SlapTable(seats=FOUR).slap(PAIR, *first, *late).verdict == "split"


def test_a_hand_that_hung_over_one_card_loses_it_to_the_player_who_slaps_both(table):
    hovering = hand("Owl", LEFT, -12, seen_s=10.4)
    left, right = both("Fox")
    assert table.slap(PAIR, hovering, replace(left, under={hovering.hand: 5}), right).player == "Fox"


def test_t9_a_hand_that_hovered_and_lies_on_top_was_not_first(table):
    hovering = both("Owl", -20, speed=3)
    under = [replace(own, under={top.hand: 4}) for own, top in zip(both("Fox"), hovering, strict=True)]
    assert table.slap(PAIR, *hovering, *under).player == "Fox"


def test_t10_one_card_each_wins_nothing(table):
    call = table.slap(PAIR, hand("Fox", LEFT), hand("Owl", RIGHT))
    assert (call.verdict, table.rulings, table.game.scores) == ("split", ["T10"], {"Fox": 0, "Owl": 0})


def test_a_hand_that_covers_a_neighbour_too_holds_the_twin(table):
    broad = hand("Fox", LEFT, cards={300_500: 0.3, 500_400: 0.7})
    assert table.slap(PAIR, broad, hand("Fox", RIGHT)).verdict == "won"


def test_the_hand_that_laid_the_card_and_left_is_no_rival(table):
    layer = hand("Owl", LEFT, -4, speed=6, lifted_s=10.02)
    assert table.slap(PAIR, layer, *both("Fox")).player == "Fox"


@pytest.mark.parametrize(
    "contacts",
    [
        pytest.param([hand("Fox", LEFT, speed=3), hand("Fox", MIDDLE, speed=3)], id="tidying"),
        pytest.param(both("Fox", places=(LEFT, MIDDLE), speed=1.5 * SLAP_SPEED), id="tidying briskly"),
        pytest.param([hand("Fox", LEFT, speed=3), hand("Owl", RIGHT, speed=3)], id="leaning on twins"),
        pytest.param([hand("Fox", LEFT, lifted_s=10.05), hand("Fox", RIGHT, lifted_s=10.05)], id="passing over"),
        pytest.param([hand("Fox", LEFT), hand("Owl", MIDDLE)], id="two players on strangers"),
        pytest.param([hand("Fox", LEFT, outward=False), hand("Fox", MIDDLE, outward=False)], id="drawing back"),
    ],
)
def test_these_are_not_claims(table, contacts):
    assert (table.slap(PAIR, *contacts), table.show(PAIR, from_s=11).calls) == (None, ())


def test_latecomers_are_part_of_the_same_scramble(table):
    table.fox_wins()
    assert table.slap(PAIR, hand("Fox", LEFT), hand("Fox", RIGHT, 2), *both("Owl", 15)) is None


def test_t5_a_won_pair_is_neither_claimed_nor_flagged_until_its_third_shows(table):
    table.fox_wins()
    won = dict.fromkeys(FOX_SET[:2], "stars")
    assert table.slap(won, *both("Fox", places=FOX_SET[:2], start_s=40)) is None
    assert table.observer.claimable(table_of(won), table.game, SEATS) == []
    assert list(map(len, table.observer.claimable(table_of({**won, LEFT: "stars"}), table.game, SEATS))) == [3]


def test_t7_the_third_card_steals_the_pair(table):
    table.fox_wins()
    faces = {**dict.fromkeys(FOX_SET[:2], "stars"), LEFT: "stars"}
    table.slap(faces, *both("Owl", places=(FOX_SET[0], LEFT), start_s=30))
    assert (table.rulings[-1], table.game.scores) == ("T7", {"Fox": 0, "Owl": 1})


def test_t8_a_piles_new_top_makes_a_chain(table):
    table.slap({FOX_PILE: "stars", LEFT: "stars"}, *both("Owl", places=(FOX_PILE, LEFT)))
    table.slap({FOX_PILE: "moons", RIGHT: "moons"}, *both("Owl", places=(FOX_PILE, RIGHT), start_s=12))
    assert (table.rulings, table.game.scores["Owl"]) == (["T3", "T8"], 2)


def test_t11_a_mistake_takes_no_pair_without_a_tap_and_halts_nothing(table):
    table.fox_wins()
    table.slap(PAIR, *both("Fox", places=(LEFT, MIDDLE), start_s=30))
    (call,) = table.show(PAIR, from_s=31).calls
    assert (call.verdict, call.player, table.game.scores["Fox"]) == ("mistake", "Fox", 1)
    table.slap({LEFT: "suns", RIGHT: "suns"}, *both("Owl", start_s=40))
    table.play(call.choices[0].move)
    assert table.game.scores == {"Fox": 0, "Owl": 1}


def test_t12_of_three_free_twins_the_third_is_turned_over(table):
    table.play(Flip("Fox"), Flip("Owl"), Flip("Fox"))
    table.slap({**PAIR, MIDDLE: "stars"}, *both("Fox"))
    assert table.rulings[-1] == "T12"


def test_t14_a_forbidden_design_is_a_mistake_for_its_owner_alone():
    faces = {FOX_PILE: "suns", FOX_SET[0]: "stars", LEFT: "stars"}
    for player, verdict in (("Fox", "mistake"), ("Owl", "won")):
        table = SlapTable("forbidden", forbidden=("Fox",))
        assert table.slap(faces, *both(player, places=(FOX_SET[0], LEFT))).verdict == verdict


def test_t14_a_card_that_is_flipped_beside_the_forbidden_ones_is_not_one_of_them():
    table = SlapTable("forbidden", forbidden=("Fox",))
    dealt = {FOX_PILE: "suns", FOX_SET[0]: "rings"}  # the camera has missed the other two
    table.show(dealt, from_s=1)
    table.show(dealt | {LEFT: "stars"}, from_s=4)
    table.show(faces := dealt | {LEFT: "stars", FOX_SET[1]: "stars"}, from_s=7)
    assert table.slap(faces, *both("Fox", places=(FOX_SET[1], LEFT))).verdict == "won"


def test_t15_two_team_mates_win_and_one_alone_errs():
    together = SlapTable("teams", FOUR)
    alone = SlapTable("teams", FOUR)
    assert together.slap(PAIR, hand("Fox", LEFT), hand("Owl", RIGHT)).verdict == "won"
    assert together.game.scores == {"Team Fox": 1, "Team Bear": 0}
    assert alone.slap(PAIR, *both("Fox")).verdict == "mistake"


def test_a_card_slapped_unseen_is_read_afterwards(table):
    assert table.slap({LEFT: "stars"}, hand("Fox", LEFT), hand("Fox", RIGHT, cards={}, blind=True)) is None
    (call,) = table.show(PAIR, from_s=11.5).calls
    assert (call.player, table.game.scores["Fox"]) == ("Fox", 1)


def test_with_no_game_and_no_seats_players_are_named_by_side():
    call = TwinItObserver().rule_on(slap(PAIR, *both("Bear"), *both("Hare", 4)), None, ())
    assert str(call.headline) == "Left was first!"


def test_an_arm_from_between_two_seats_is_not_guessed_at():
    between = (CLOCKS["Fox"] + CLOCKS["Bear"]) / 2
    assert SlapTable(seats=FOUR).slap(PAIR, *both("Fox", clock=between)).verdict == "too-close"


@pytest.mark.parametrize("idle", [{"outward": False}, {"speed": 5, "seen_s": 9.5}], ids=["drawn back", "lost"])
def test_a_hand_that_was_there_before_the_race_has_no_part_in_it(table, idle):
    call = table.slap(PAIR, hand("Owl", LEFT, start_s=9, **{"seen_s": 10.4, **idle}), *both("Fox"))
    assert (call.verdict, call.player, call.time_s) == ("won", "Fox", 10)


def test_a_hand_that_came_during_lost_frames_is_not_taken_for_an_idle_one(table):
    seen = slap(PAIR, *both("Owl", speed=2, outward=False, seen_s=10.8), *both("Fox", 11))
    call = table.observer.rule_on(replace(seen, table=replace(seen.table, gaps=(Gap(9.5, 10),))), table.game, SEATS)
    assert call.verdict == "too-close"


def test_a_hidden_hand_that_seems_to_stop_short_still_holds_its_card(table):
    short = hand("Fox", (LEFT[0], LEFT[1] + 130), cards={})
    assert table.slap(PAIR, short, hand("Fox", RIGHT), *both("Owl", 5)).player == "Fox"


@pytest.mark.parametrize("cards", [{}, {LEFT[0] * 1000 + LEFT[1]: 0.15}], ids=["short of one", "brushing one"])
def test_hands_that_stop_short_in_plain_view_leave_the_twins_to_the_race_that_follows(table, cards):
    early = hand("Fox", (LEFT[0], LEFT[1] + 130), cards=cards), hand("Fox", RIGHT)
    seen = replace(slap(PAIR, *both("Fox")), contacts=early)
    assert table.observer.rule_on(seen, table.game, SEATS) is None
    assert table.slap(PAIR, *both("Owl", start_s=10.6), *both("Fox", 5, start_s=10.6)).player == "Owl"


def test_a_call_is_timed_by_the_hands_that_won_and_not_by_one_that_hovered_before_them(table):
    hovering = hand("Owl", LEFT, start_s=9.1, cards={300_500: 0.32}, seen_s=10.3)
    call = table.slap(PAIR, hovering, hand("Fox", LEFT, under={hovering.hand: 6}), hand("Fox", RIGHT))
    assert (call.player, call.time_s) == ("Fox", 10)
    assert span_of(call)[0] == hovering.landed_s


def test_hands_that_come_too_late_for_one_pair_do_not_win_another_that_they_brush(table):
    faces = PAIR | {(300, 620): "waves", (700, 620): "waves"}
    assert table.slap(faces, *both("Fox")).player == "Fox"
    late = [hand("Owl", (x, 500), start_s=10.5, cards={x * 1000 + 500: 0.8, x * 1000 + 620: 0.2}) for x in (300, 700)]
    assert table.slap(faces, *late) is None
    assert table.game.scores == {"Fox": 1, "Owl": 0}


def test_two_hands_over_twins_side_by_side_hold_one_each(table):
    faces = {(300, 500): "stars", (355, 500): "stars"}
    covers = ({300_500: 0.9, 355_500: 0.3}, {300_500: 0.7, 355_500: 0.55})
    hands = [hand("Fox", place, cards=cards) for place, cards in zip(faces, covers, strict=True)]
    assert table.slap(faces, *hands).player == "Fox"


def test_turning_the_cards_over_after_a_split_is_no_second_split(table):
    assert table.slap(PAIR, hand("Fox", LEFT), hand("Owl", RIGHT)).verdict == "split"
    assert table.slap(PAIR, hand("Fox", LEFT, start_s=14), hand("Owl", RIGHT, start_s=14)) is None


def test_hands_that_hover_on_their_way_to_twins_make_no_mistake(table):
    table.show(PAIR, from_s=5)
    assert table.slap(PAIR, *both("Fox", places=(LEFT, MIDDLE))) is None
    assert table.slap(PAIR, *both("Fox", start_s=11)).verdict == "won"
    assert table.show(PAIR).calls == ()


def test_a_mistake_beside_twins_is_called_once_the_hands_have_left(table):
    table.show(PAIR, from_s=5)
    table.slap(PAIR, *both("Fox", places=(LEFT, MIDDLE)))
    assert [call.verdict for call in table.show(PAIR, from_s=11).calls] == ["mistake"]


def test_an_arm_from_between_two_seats_is_known_by_its_sleeve():
    red = ((4, 4, 5), (3, 3, 5))
    blue = ((4, 4, 5), (5, 3, 3))
    earlier = hand("Fox", LEFT, start_s=2, appearance=red), hand("Bear", LEFT, start_s=4, appearance=blue)
    hands = slap(PAIR, *both("Fox", clock=7.5, appearance=blue))
    observer = TwinItObserver()
    observer.update(replace(table_of(PAIR, 5), contacts=earlier), None, FOUR)
    assert observer.rule_on(hands, None, FOUR).player == "Bear"


def test_a_players_sleeve_is_learnt_from_their_flips_wherever_their_arm_seems_to_come_from():
    red = ((4, 4, 5), (3, 3, 5))
    blue = ((4, 4, 5), (5, 3, 3))
    seats = (SEATS[0], Seat("Bear", 8), SEATS[1])
    flip = hand("Fox", FOX_PILE, start_s=2, appearance=blue, clock=7.4, lifted_s=2.3)
    earlier = flip, hand("Bear", LEFT, start_s=4, appearance=red, clock=8)
    observer = TwinItObserver()
    observer.update(replace(table_of(PAIR | {FOX_PILE: "suns"}, 5), contacts=earlier), None, seats)
    assert observer.rule_on(slap(PAIR, *both("Fox", clock=7.1, appearance=blue)), None, seats).player == "Fox"


def test_an_arm_is_known_by_where_it_came_from_when_its_player_flipped():
    seats = (SEATS[0], Seat("Bear", 9), SEATS[1])
    flip = hand("Fox", FOX_PILE, start_s=2, clock=7.7, lifted_s=2.3)
    observer = TwinItObserver()
    observer.update(replace(table_of(PAIR | {FOX_PILE: "suns"}, 5), contacts=(flip,)), None, seats)
    calls = [each.rule_on(slap(PAIR, *both("Fox", clock=7.7)), None, seats) for each in (observer, TwinItObserver())]
    assert [{name for race in call.races for name, _ in race.hands} for call in calls] == [{"Fox"}, {"Bear"}]


def test_nobody_is_accused_of_slapping_two_piles_whose_tops_have_then_gone(table):
    owl_pile = (500, 50)
    table.slap({FOX_PILE: "suns", owl_pile: "suns in glare"}, *both("Fox", places=(FOX_PILE, owl_pile)))
    assert table.show({(501, 950): "dots", (501, 50): "rings"}, from_s=11).calls == ()


def test_a_hand_on_its_own_pile_may_not_show_so_a_rival_there_gets_no_sure_split(table):
    faces = {LEFT: "stars", FOX_PILE: "stars"}
    call = table.slap(faces, hand("Fox", LEFT), *both("Owl", 2, places=(LEFT, FOX_PILE)))
    assert call.verdict == "too-close"


def test_t7_a_pair_is_stolen_although_its_design_has_a_new_name(table):
    table.fox_wins()
    table.observer = TwinItObserver()
    faces = dict.fromkeys((*FOX_SET[:2], LEFT), "renamed")
    call = table.slap(faces, *both("Owl", places=(FOX_SET[0], LEFT), start_s=40))
    assert (call.verdict, table.game.scores) == ("won", {"Fox": 0, "Owl": 1})


def test_both_hands_on_one_card_are_no_mistake(table):
    other = replace(hand("Fox", MIDDLE, 1), hand=7, at=(545, 400))
    assert table.slap(faces := {LEFT: "stars", MIDDLE: "moons"}, hand("Fox", MIDDLE), other) is None
    assert table.show(faces, from_s=11).calls == ()


def test_hands_that_pass_over_two_strangers_make_no_mistake(table):
    table.slap(PAIR, *both("Fox", places=(LEFT, MIDDLE), lifted_s=10.2, seen_s=10.2))
    assert table.show(PAIR, from_s=11).calls == ()


def test_a_latecomer_joins_the_evidence_and_changes_no_ruling(table):
    fox = both("Fox")
    call = table.slap(PAIR, *fox)
    amended = latecomers.joined(call, slap(PAIR, *fox, hand("Owl", LEFT, 12)), SEATS)
    assert [[name for name, _ in race.hands] for race in amended.races] == [["Fox", "Owl"], ["Fox"]]
    assert replace(amended, races=call.races) == call
    for elsewhere_or_later in (hand("Owl", FOX_PILE, 12), hand("Owl", LEFT, 60)):
        assert latecomers.joined(call, slap(PAIR, *fox, elsewhere_or_later), SEATS) is None


def test_a_win_can_be_given_to_a_player_whose_hands_were_not_seen(table):
    assert "Owl wins it" in [str(choice.label) for choice in table.fox_wins().choices]


def test_arms_from_where_nobody_sits_are_given_to_nobody_without_asking():
    table = SlapTable(seats=(Seat("Owl", 12), Seat("Hare", 1)))
    call = table.slap(PAIR, *both("Fox"))
    assert (call.verdict, table.game.scores) == ("too-close", {"Owl": 0, "Hare": 0})
    assert {"Owl wins it", "Hare wins it"} <= {str(choice.label) for choice in call.choices}
    strangers = SlapTable(seats=table.seats)
    assert strangers.slap(faces := {LEFT: "stars", RIGHT: "moons"}, *both("Fox")) is None
    assert strangers.show(faces, from_s=11).calls == ()
    assert [player_at(arm, table.seats) for arm in (6, 2)] == [None, "Hare"]


def test_a_slap_with_no_claim_is_described_by_the_hands_that_landed_together(table):
    stray = hand("Owl", MIDDLE, start_s=12)
    call = table.observer.describe(slap(PAIR, *both("Fox"), stray), table.game, table.seats)
    assert {contact.at for contact in call.contacts} == {LEFT, RIGHT}


@pytest.mark.parametrize("then", [{"outward": False}, {"cards": {}}], ids=["drawn back", "at its winnings"])
def test_a_hand_that_has_snatched_its_card_and_landed_again_still_made_its_claim(table, then):
    left, right = both("Fox", lifted_s=10.25)
    again = replace(left, at=FOX_SET[0], landed_s=10.5, seen_s=10.6, lifted_s=None, **then)
    assert table.slap(PAIR, left, right, again).player == "Fox"


def test_a_slap_that_was_lost_from_sight_seconds_ago_has_no_part_in_a_race(table):
    call = table.slap(PAIR, hand("Owl", LEFT, start_s=7), *both("Fox"))
    assert (call.verdict, call.player, call.time_s) == ("won", "Fox", 10)


def test_hands_that_stay_on_two_strangers_are_told_of_their_mistake_while_they_lie_there(table):
    table.slap(PAIR, *both("Fox", places=(LEFT, MIDDLE)))
    held = tuple(replace(each, seen_s=12) for each in table.contacts)
    covered = replace(table_of(PAIR, 12, clear=False), contacts=held)
    assert [call.verdict for call in table.observer.update(covered, table.game, SEATS).calls] == ["mistake"]


def test_a_mistake_is_called_with_no_game_and_no_seats():
    observer = TwinItObserver()
    hands = tuple(both("Bear", places=(LEFT, MIDDLE)))
    tables = (replace(table_of(PAIR, step / 2), contacts=hands if step > 20 else ()) for step in range(16, 30))
    calls = [call for each in tables for call in observer.update(each, None, ()).calls]
    assert [(call.verdict, call.player) for call in calls] == [("mistake", "Left")]


def test_a_dead_heat_is_not_settled_by_its_hands_alone_after_the_camera_was_lost(table):
    table.show(PAIR, from_s=5)
    assert table.slap(PAIR, *both("Fox", seen_s=10.6), *both("Owl", seen_s=10.4)).verdict == "too-close"
    tables = (replace(table_of({}, time_s), gaps=(Gap(11, 30),)) for time_s in range(30, 36))
    assert not any(table.observer.update(each, table.game, SEATS).confirmations for each in tables)


def test_nobody_is_accused_of_a_bystanders_slap(table):
    table.show(PAIR, from_s=5)
    table.slap(PAIR, *both("Bear", places=(LEFT, MIDDLE)))
    assert table.show(PAIR, from_s=11).calls + table.show(PAIR, from_s=14).calls == ()


def test_a_slap_is_called_although_the_game_knows_of_no_two_cards_that_are_left():
    game = replace(deal("twin-it"), table=TwinTable({"Fox": Pile(1), "Owl": Pile(0)}))
    assert TwinItObserver().rule_on(slap(PAIR, *both("Fox")), game, SEATS).player == "Fox"
