"""Which cards are Illusion's row."""

import math

import pytest

from referee.games.illusion.reading import read_row
from referee.games.illusion.row import RowCorrections, find_row
from referee.observation.bias import Check, corrected
from referee.observation.colours import Colour
from referee.observation.layout import Doubt
from tests.rows import arrow, face, row_of, slot, table_of


def members(table, **pins):
    return [card.id for card in find_row(table.layout, table.measures, RowCorrections(**pins)).cards]


@pytest.mark.parametrize("turn_rad", [0, 0.7, math.pi / 2, math.pi, 4])
def test_i2_the_row_leads_away_from_the_arrow_in_any_direction(turn_rad):
    faces = row_of(5, 9, 14) | {slot(-1): arrow(heading=(math.cos(turn_rad), math.sin(turn_rad)))}
    assert members(table_of(faces, turn_rad=turn_rad)) == [1, 2, 3]


def test_fifteen_cards_in_a_curve_are_one_row():
    faces = {(20 + 62 * place, 300 + (place - 7) ** 2 * 2): face(place) if place else arrow() for place in range(16)}
    assert members(table_of(faces)) == list(range(1, 16))


def test_i1_the_deck_and_won_arrows_are_no_part_of_it():
    beside = {(300, 410): face(20), (210, 410): arrow(Colour.BLUE), slot(3): arrow(Colour.GREEN, (0, 1))}
    reading = read_row(table_of(row_of(5, 9, 14) | beside))
    assert (reading.colour, [card.id for card in reading.row.cards], reading.order) == ("red", [1, 2, 3], "in-order")


def test_a_deck_in_line_with_the_row_is_known_by_its_height():
    deck = (slot(3)[0] + 45, 300)
    assert members(table_of(row_of(5, 9, 14) | {deck: face(2)}, sizes={deck: 1.06})) == [1, 2, 3]


def test_a_row_with_room_for_an_unseen_card_is_never_surely_in_order():
    faces = row_of(5, 9, 14, 20)
    del faces[slot(1)]
    assert read_row(table_of(faces)).order == "too-close"
    assert read_row(table_of(faces | {slot(2): face(2)})).order == "too-close"  # it may be the deck


@pytest.mark.parametrize(("aside_px", "order"), [(0, "too-close"), (100, "in-order")])
def test_something_half_seen_may_be_a_card_more_only_if_it_lies_in_line(aside_px, order):
    at = slot(3)[0] - 0.3 * aside_px, 300 + aside_px
    assert read_row(table_of(row_of(5, 9, 14) | {at: face(30, 40, Doubt.COVERED)})).order == order


def test_a_drop_before_a_gap_settles_it():
    assert read_row(table_of(row_of(9, 5) | {slot(3): face(20)})).order == "out-of-order"


def test_a_card_that_is_taken_out_of_a_loose_row_leaves_the_rest_of_it():
    faces = {(100 + 73 * place, 300): face(place) if place else arrow() for place in range(6)}
    assert members(table_of(faces), strangers=frozenset({2})) == [1, 3, 4, 5]


def test_without_an_arrow_there_is_no_row_until_one_is_chosen():
    table = table_of({slot(place): face(place + 5) for place in range(4)})
    assert read_row(table) is None
    assert members(table, arrow=3) == [2, 1, 0]


def test_cards_can_be_put_in_or_taken_out_by_hand():
    table = table_of(row_of(5, 9, 14) | {(700, 420): face(30)})
    assert members(table, members=frozenset({4}), strangers=frozenset({3})) == [1, 2, 4]


def test_typed_figures_take_out_a_steady_bias_of_their_own_colour_and_a_slip_does_nothing():
    checks = [Check(Colour.RED, printed * 1.08 + 0.3, printed) for printed in (4, 9, 15, 22, 30, 12, 18)]
    shares = corrected(face(21.9), [*checks, Check(Colour.RED, 12, 72)]).shares
    assert (shares[Colour.RED].percent, shares[Colour.BLUE].percent) == (pytest.approx(20, abs=0.15), 10)
