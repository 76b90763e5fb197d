import numpy as np
import pytest

from samples.art import paint
from tests.staging import photograph, rows_of, spotted_cloth
from vision.detection.pyramid import Pyramid, Window
from vision.detection.surface import LIKE_THE_SURFACE, compare_with_bare_table, estimate_surface


@pytest.fixture(scope="module")
def on_spots(deck):
    return photograph(rows_of(deck, [0, 30, 9, 45]), surface=spotted_cloth(24))


def levels(surface, shot):
    """The median level on the cards, and what nine tenths of the cloth stay under."""
    strongest = surface.max(axis=2)
    return np.median(strongest[shot.layers >= 0]), np.quantile(strongest[shot.layers < 0], 0.9)


def test_cards_stand_out_from_a_cloth_that_is_as_bold_as_they_are(on_spots):
    cards, cloth = levels(estimate_surface(on_spots.image), on_spots)
    assert cards > cloth


def test_cards_stand_out_from_a_bare_table_that_was_seen_in_other_light(on_spots):
    dimmer = photograph([], surface=spotted_cloth(24), gain=np.full((400, 640, 3), 0.7, np.float32))
    cards, cloth = levels(compare_with_bare_table(on_spots.image, dimmer.image), on_spots)
    assert cards > 2 * cloth


@pytest.mark.parametrize("size", [(1, 1), (2, 300), (64, 64)])
def test_a_plain_picture_is_all_surface(size):
    assert (estimate_surface(paint.blank(*size, (90, 140, 30))) == LIKE_THE_SURFACE).all()


def test_a_window_knows_the_surface_of_the_whole_frame(on_spots):
    frame = Pyramid(on_spots.image)
    assert (Window(frame, (40, 80, 200, 200)).surface(2) == frame.surface(2)[20:50, 10:50]).all()
