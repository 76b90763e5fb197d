"""Illusion's backs and arrows, on true outlines, so that no network has a say."""

import numpy as np
import pytest

from referee.games.illusion.order import sure_drop
from referee.observation.colours import Colour
from referee.observation.layout import Doubt
from samples.art.illusion.deck import colour_card
from tabletop.weights import shipped_reader
from tests.rows import BACK_DESIGNS, bought_back, cards_with, lay_row, photograph
from vision.colours.linear_face import LinearFace


def measured(scene, count):
    """The row's cards, without its arrow."""
    image, view = photograph(scene, (0.7, 0.85, 1)), scene.table.view
    faces = [LinearFace.cut(image, view.to_pixels(thing.corners_mm)) for thing in scene.things[1 : count + 1]]
    return shipped_reader().meter.measure(faces, [0] * count)


@pytest.mark.parametrize("design", ["ours", *BACK_DESIGNS])
def test_a_back_of_any_design_is_not_measured_and_makes_no_drop(design):
    cards = cards_with(Colour.RED, 12, 24, 36)
    scene = lay_row(cards, width_px=90)
    front, back = scene.things[3], cards[-1].back() if design == "ours" else bought_back(design)
    scene.lay(back.placed(front.at_mm, front.angle_rad))
    faces = measured(scene, 3)
    assert [face.doubt == Doubt.BACK for face in faces] == [False, False, True]
    assert sure_drop([face.shares[Colour.RED] for face in faces]) is None


def test_no_family_of_fronts_is_taken_for_a_back():
    faces = measured(lay_row([colour_card(number) for number in range(12)], width_px=90), 12)
    assert Doubt.BACK not in [face.doubt for face in faces]


@pytest.mark.parametrize(("at", "is_arrow"), [((40, 40), True), ((14, 62), False)])
def test_a_pointed_patch_in_a_corner_of_bare_table_is_no_arrow(at, is_arrow):
    image = np.full((80, 80, 3), (200, 215, 225), np.uint8)
    y, x = np.mgrid[:80, :80] - np.array(at)[::-1, None, None]
    image[((x > -13) & (x <= 0) & (abs(y) < 5)) | ((x > 0) & (abs(y) < 13 - x))] = (28, 214, 252)
    (face,) = shipped_reader().meter.measure(
        [LinearFace.cut(image, np.array([[0.0, 0], [79, 0], [79, 79], [0, 79]]))], [0]
    )
    assert (face.arrow is not None) == is_arrow
