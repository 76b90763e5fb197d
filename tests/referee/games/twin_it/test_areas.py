"""Where a seat's pile and won sets are proposed to lie."""

from dataclasses import replace

from referee.core.seats import Seat
from referee.observation.layout import Card, Layout
from tests.slaps import FOX_PILE, MIDDLE, table_of


def test_a_pile_is_proposed_where_one_lies_and_is_otherwise_out_of_view():
    layout = table_of({FOX_PILE: "stars", MIDDLE: "moons"}).layout
    fox = Seat("Fox", 6).proposed(layout)
    owl = Seat("Owl", 12).proposed(layout)
    assert (fox.pile, owl.pile) == ((0.5, 0.95), None)
    assert [fox.holds(card, layout) for card in layout.cards] == [True, False]
    assert Seat("Bear", 9).proposed(Layout(1000, 1000)).area[0] == 0


def test_a_low_cameras_seats_have_areas_that_suit_their_own_cards():
    def lying(x, y, wide, high):
        return Card(x, tuple((x + a * wide / 2, y + b * high / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))))

    layout = Layout(1280, 720, (lying(640, 615, 120, 100), lying(645, 50, 62, 28), lying(230, 240, 80, 52)))
    near, far, side = (Seat("Fox", clock).proposed(layout) for clock in (6, 12, 9.5))
    assert side.pile_top(layout) == layout.cards[2]
    assert replace(side, area=None).proposed(layout) == side
    assert near.holds(lying(1140, 620, 120, 100), layout)
    assert [far.holds(lying(400, y, 62, 28), layout) for y in (115, 200)] == [True, False]
