"""Shares of colour, from drawn photographs."""

import cv2
import numpy as np
import pytest

from referee.games.illusion.reading import read_row
from referee.observation.colours import Colour
from samples.art.illusion.deck import ARROWS, CARDS, OUR_INKS, colour_card
from samples.simulator.illusion.rows import random_inks
from samples.simulator.table.arms import arm, reach
from tabletop.weights import shipped_colour_tracker
from tests.rows import cards_with, lay_row, photograph
from vision.colours.linear_face import LinearFace
from vision.core import quads
from vision.core.frame import Frame

OVERLAPS, THREADS, MARKS, SHARDS, HILLS = (colour_card(number) for number in (12, 16, 5, 19, 11))
CARDS_IN_ROW = OVERLAPS, THREADS, MARKS, SHARDS, HILLS


def measured(image, tracker=None, time_s=0):
    table = (tracker or shipped_colour_tracker()).update(Frame(image, time_s))
    return [table.measures[card.id] for card in read_row(table).row.cards]


def errors(measures, cards=CARDS_IN_ROW):
    pairs = zip(measures, cards, strict=True)
    return np.array([[abs(m.shares[c].percent - card.percents[c]) for c in Colour] for m, card in pairs])


def bars(measures):
    return np.array([[share.error_percent for share in measure.shares.values()] for measure in measures])


@pytest.fixture(scope="module")
def scene():
    return lay_row(CARDS_IN_ROW, inks=random_inks(np.random.default_rng(3)), width_px=150)


def across(scene):
    return np.linspace(0, 1, scene.picture.shape[1])[:, None]


LIGHTS = {
    "white": lambda x: (1, 1, 1),
    "warm": lambda x: (0.35, 0.65, 1),
    "cool": lambda x: (1, 0.75, 0.5),
    "mixed": lambda x: np.array((0.4, 0.7, 1)) * x + np.array((0.9, 0.75, 0.55)) * (1 - x),
    "a shadow across a card": lambda x: np.clip(0.7 + (x - 0.56) * 40, 0.4, 1) * (1, 1, 1),
}


@pytest.mark.parametrize("light", LIGHTS)
def test_thin_lines_letters_and_a_card_with_no_white_measure_true_in_any_light(scene, light):
    measures = measured(photograph(scene, LIGHTS[light](across(scene))))
    assert errors(measures).mean() < 0.4
    assert (errors(measures) <= bars(measures)).mean() >= 0.9
    assert np.median(bars(measures)) < 0.8


def test_glare_widens_the_bar_of_its_card_and_is_named(scene):
    measures = measured(photograph(scene, glare=0.5 * np.exp(-(((across(scene)[:, 0] - 0.83) / 0.05) ** 2))))
    assert (measures[-1].doubt, measures[0].doubt) == ("glare", None)
    assert (errors(measures) <= bars(measures))[-1].all()


def test_a_finger_on_a_card_widens_its_bar():
    scene = lay_row(CARDS_IN_ROW)
    scene.lay(reach(arm(np.random.default_rng(1)), np.array([160, -150]), -np.pi / 2, lift_mm=5))
    measures = measured(photograph(scene))
    assert bars(measures)[-1].min() > 2 * bars(measures)[0].max()
    assert (errors(measures) <= bars(measures))[-1].all()


def test_few_pixels_widen_the_bars_and_are_named(scene):
    small = measured(photograph(lay_row(CARDS_IN_ROW, width_px=56)))
    assert bars(small).mean() > 1.5 * bars(measured(photograph(scene))).mean()
    assert small[1].doubt == "small"


@pytest.mark.parametrize("width_px", [175, 400])
def test_a_card_too_large_to_be_measured_whole_keeps_ample_pixels(width_px):
    face = LinearFace.cut(np.zeros((700, 500, 3), np.uint8), quads.whole((width_px, 1.55 * width_px)))
    assert face.light.shape[1] == pytest.approx(170, abs=2)


def test_still_frames_are_averaged_through_a_change_of_white_balance():
    scene, tracker = lay_row(CARDS_IN_ROW), shipped_colour_tracker()
    lights = [(0.3, 0.3, 0.3)] * 5 + [(0.36, 0.3, 0.25)] * 5
    readings = [
        measured(photograph(scene, light, seed=n, noise_levels=7), tracker, n / 4) for n, light in enumerate(lights)
    ]
    assert errors(readings[-1]).mean() < min(errors(readings[0]).mean(), 0.5)


@pytest.mark.parametrize("maker", range(8))
def test_any_makers_arrow_is_read_on_a_light_or_a_dark_ground(maker):
    colour = ARROWS[maker]
    scene = lay_row(CARDS_IN_ROW[:2], colour, width_px=80, maker=np.random.default_rng(maker))
    table = shipped_colour_tracker().update(Frame(photograph(scene, (0.5, 0.75, 1)), 0))
    (arrow,) = (measure.arrow for measure in table.measures.values() if measure.arrow)
    assert (arrow.colour, arrow.heading) == (colour, pytest.approx((1, 0), abs=0.2))


def test_a_dark_arrow_that_lies_end_on_is_found_on_a_table_of_its_own_colour():
    scene = lay_row(CARDS_IN_ROW[:3], width_px=80, maker=np.random.default_rng(2), surface=OUR_INKS[-1])
    assert scene.things[0].size_mm[0] > scene.things[0].size_mm[1]
    assert len(measured(photograph(scene))) == 3


@pytest.mark.parametrize("image", [np.zeros((200, 300, 3)), np.full((1, 1, 3), 255), np.full((9, 2000, 3), 90)])
def test_a_picture_of_nothing_has_no_cards(image):
    assert shipped_colour_tracker().update(Frame(image.astype(np.uint8), 0)).measures == {}


def test_our_deck_has_98_different_cards_with_all_four_colours_and_12_arrows():
    percents = np.array([list(colour_card(number).percents.values()) for number in range(CARDS)])
    assert (len(np.unique(percents, axis=0)), [ARROWS.count(colour) for colour in Colour]) == (98, [3] * 4)
    assert percents.min() > 0
    assert percents.sum(axis=1).max() <= 100


@pytest.mark.parametrize("showing", [0.3, 0.6])
def test_a_row_that_the_picture_cuts_short_is_not_ruled_to_be_in_order(showing):
    scene = lay_row(cards_with(Colour.RED, 5, 14, 24, 33, 8))
    left, right = scene.table.view.to_pixels(scene.things[5].corners_mm)[:2, 0]
    image = photograph(scene)[:, : round(left + showing * (right - left))]
    assert read_row(shipped_colour_tracker().update(Frame(np.ascontiguousarray(image), 0))).order != "in-order"


def test_a_crumb_that_has_come_to_rest_keeps_no_place_busy(scene):
    tracker, image = shipped_colour_tracker(), photograph(scene)
    tracker.update(Frame(image, 0))
    for time_s in range(1, 4):
        table = tracker.update(Frame(cv2.circle(image.copy(), (1168, 142), 12, (255, 255, 255), -1), time_s))
    assert table.busy == ()


def test_only_the_card_that_a_shadow_has_left_is_measured_again():
    scene, tracker = lay_row(CARDS_IN_ROW), shipped_colour_tracker()
    shaded = photograph(scene, np.clip(0.8 - (across(scene) - 0.83) * 40, 0.65, 1) * (1, 1, 1))
    before = measured(shaded, tracker)
    lit = photograph(scene)
    for time_s in (0.1, 0.3, 0.8):
        after = measured(lit, tracker, time_s)
    assert (after[0] is before[0], after[-1] is before[-1]) == (True, False)
