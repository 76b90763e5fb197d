import cv2
import numpy as np
import pytest

from benchmarks import matches
from benchmarks.slaps import RIGS
from samples.simulator.people.filming import Camera, film
from samples.simulator.table.camera import View
from tests.staging import photograph, rows_of
from vision.core import quads
from vision.core.frame import Frame
from vision.detection.pyramid import Pyramid
from vision.detection.top_view import likeliest_view, trusted_view, view_from_a_stand
from vision.tracking.search import CardSearch

ROOM_PX = 700  # above the table, which brings the horizon into the picture


def test_cards_are_found_at_a_place_that_reaches_above_the_horizon(reader, deck):
    shot = photograph(rows_of(deck, range(8)), View(1280, 720, 1.7, 55, 0, 0.75))
    frame = Frame(cv2.copyMakeBorder(shot.image, ROOM_PX, 0, 0, 0, cv2.BORDER_REPLICATE), 0)
    known = [np.add(card.corners, (0, ROOM_PX)) for card in shot.cards]
    assert len(CardSearch(reader).cards_at(frame, [quads.whole(frame.size)], known)) == 8


def test_cards_of_two_sizes_vouch_for_no_top_view():
    square = quads.SQUARE / 2
    small = [square * 50 + (x, 100) for x in (200, 600, 1000)]
    large = [square * 110 + (x, 600) for x in (200, 600, 1000)]
    frame = Pyramid(np.zeros((720, 1280, 3), np.uint8))
    assert likeliest_view(frame, small + large).from_above
    assert trusted_view(frame, small + large) is None


@pytest.mark.parametrize("seed", [102, 141])
def test_a_phone_on_a_stand_finds_every_pile_of_a_new_game(reader, seed):
    rng, kitchen, *_ = matches.stage(RIGS["phone"], seed)
    piles = kitchen.script.table.view.to_pixels(np.array([player.pile_mm for player in kitchen.players]), 6)
    found = np.array([card.middle for card in reader.read(next(film(rng, kitchen.script, Camera())).image).cards])
    assert len(found) == len(piles)
    assert np.linalg.norm(found[:, None] - piles, axis=2).min(axis=0).max() < 10


def test_an_upright_phone_far_from_small_cards_still_gets_a_top_view():
    view = View(1080, 1920, 0.9, 50, 0, 1.4)
    cards = [view.to_pixels(quads.SQUARE * 25 + (x, y)) for y in (500, 0, -500) for x in (-200, 200)]
    frame = Pyramid(np.zeros((1920, 1080, 3), np.uint8))
    assert trusted_view(frame, cards).from_above
    assert view_from_a_stand(frame, cards[::2]).from_above
