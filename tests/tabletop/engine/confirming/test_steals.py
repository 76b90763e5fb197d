"""The table shows whose pair a third card took."""

from dataclasses import replace

import pytest

from referee.core.game import Setup
from referee.core.seats import Seat
from tests.playing import setup
from tests.slaps import FOX_SET, LEFT, MIDDLE, OWL_SET, SEATS, hand, slap, table_of
from tests.takings import PAIR, REST, UNFLIPPED_S, Table, before, scores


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
    table.observe(slap=slap(faces, *table.contacts))
    assert scores(family) == [0, 0, 1]
    table.time_s += 1
    table.show(before(OWL_SET))
    assert scores(family) == [0, 1, 0]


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
    table.observe(slap=replace(seen, table=replace(seen.table, layout=replace(seen.table.layout, cards=tuple(cards)))))
    assert scores(family) == [1, 0]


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


def test_a_missed_steal_is_no_mistake_although_the_design_has_a_new_name(family, table):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]))
    table.show(REST | dict.fromkeys(FOX_SET[:2], "stars again"))
    table.land(owl=(0, 0.4), places=(FOX_SET[0], (800, 300)))
    table.show(REST)
    assert scores(family) == [0, 1]


def test_a_missed_third_card_on_ones_own_pair_makes_a_treble_and_no_new_set(family, table):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]))
    table.land(fox=(0, 0.4), places=(MIDDLE, FOX_SET[1]))
    table.show(dict.fromkeys(FOX_SET, "stars"))
    assert scores(family) == [1, 0]


@pytest.mark.parametrize("rival", [(0, 0.8), None], ids=["dead heat", "sure call"])
def test_a_treble_that_is_laid_was_stolen_although_the_call_knew_of_no_won_pair(family, table, rival):
    table.slap(fox=(0, 0.8))
    table.show(before(FOX_SET[:2]), 15)
    table.show(faces := REST | dict.fromkeys([stack := (300, 900), LEFT], "stars again"), 2)
    table.slap(faces, fox=rival, owl=(0, 0.8), places=(stack, LEFT))
    table.show(REST | dict.fromkeys(OWL_SET, "stars again"))
    assert scores(family) == [0, 1]


def test_a_forbidden_card_that_is_read_again_as_its_owner_wins_is_no_pair_to_steal(engine, family):
    family.start(Setup("twin-it", "forbidden", ("Fox", "Owl"), {"forbidden": ("Fox",)}))
    family.sit(SEATS)
    table = Table(engine)
    table.show(REST | {(700, 950): "suns"}, 2)
    table.show(faces := PAIR | {(700, 950): "suns"}, 3)
    table.slap(faces, fox=(0, 0.8))
    table.show(faces := REST | {(701, 950): "suns"}, UNFLIPPED_S)
    table.show(faces := faces | {LEFT: "suns"}, 2)
    table.slap(faces, owl=(0, 0.8), places=(LEFT, (701, 950)))
    assert scores(family) == [1, 1]
