"""Which cards a slap is said to be on."""

import numpy as np

from tests.slaps import FOX_PILE, LEFT, hand, table_of
from vision.reader import DetectedCard
from vision.tracking.slaps import TrackedCards, as_slapped

NEXT_TOP = (FOX_PILE[0] + 1, FOX_PILE[1])


def reading(faces, time_s):
    table = table_of(faces, time_s)
    return TrackedCards(table, {card.id: DetectedCard(np.array(card.corners, float), None) for card in table.cards})


BEFORE = reading({LEFT: "stars", FOX_PILE: "stars"}, 9.9)
AFTER = reading({LEFT: "stars", NEXT_TOP: "moons"}, 10.4)


def test_a_piles_top_that_is_snatched_before_the_slap_has_settled_is_the_card_that_was_slapped():
    cards = as_slapped([BEFORE, AFTER], [hand("Fox", FOX_PILE, lifted_s=10.2)])
    assert set(cards.shown) == set(BEFORE.shown)
    assert cards.table.designs == {FOX_PILE[0] * 1000 + FOX_PILE[1]: "stars"}


def test_a_slap_on_the_card_that_a_flip_has_uncovered_is_on_that_card():
    flip = hand("Fox", FOX_PILE, lifted_s=10.2)
    assert as_slapped([BEFORE, AFTER], [flip, hand("Owl", FOX_PILE, 15)]) is AFTER
