from itertools import islice

import cv2
import numpy as np
import pytest

from referee.games.registry import RULEBOOKS
from samples.art import paint
from samples.games import games_in
from samples.simulator.demos import DEMOS
from samples.simulator.table import arms, arrange
from samples.simulator.table.camera import View
from samples.simulator.table.scene import Scene, SceneTable
from samples.simulator.table.things import card
from samples.simulator.twin_it import tables
from samples.simulator.twin_it.demo import demo_game
from tests.staging import VIEW, photograph, rows_of
from vision.core.frame import Frame

SMALL = tables.PhotoConditions(cards=8, size=(640, 400), arms=1)


def test_a_seed_gives_the_same_picture_again(deck):
    first, again, other = (tables.photograph(seed, deck, SMALL).image for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("tilt_deg", [0, 45])
def test_true_corners_are_where_the_pixels_are(tilt_deg):
    scene = Scene(SceneTable(View(320, 240, 1.6, tilt_deg), paint.blank(8, 8, (0, 0, 0)), 400))
    thing = card(paint.blank(128, 128, (255, 255, 255)), 50, rounding=0).placed((13.3, -7.7), 0.4)
    scene.lay(thing)
    drawn = cv2.moments(scene.picture[..., 0] / 255)
    true = cv2.moments(photograph([thing], scene.table.view).cards[0].corners.astype(np.float32))
    assert drawn["m00"] == pytest.approx(true["m00"], rel=0.005)
    for moment in ("m10", "m01"):
        assert drawn[moment] / drawn["m00"] == pytest.approx(true[moment] / true["m00"], abs=0.1)


def test_truth_says_how_much_of_a_card_shows(deck):
    under, over = card(deck.faces[0], 50), card(deck.faces[3], 50).placed((35, 0), 0)
    shares = [true.visible_share for true in photograph([under, over]).cards]
    assert shares == pytest.approx([0.7, 1], abs=0.02)


def test_only_the_top_of_a_pile_is_a_card(deck):
    top, *under = rows_of(deck, [7, 1, 2, 3])
    shot = photograph(arrange.pile(np.random.default_rng(0), top, under, height_mm=8))
    assert [true.design for true in shot.cards] == [7]


def test_an_arm_reaches_from_its_side_to_its_place():
    mask = photograph([arms.reach(arms.arm(np.random.default_rng(0)), np.zeros(2), 0, 5)]).arms
    assert mask[VIEW.height // 2, VIEW.width // 2]
    assert mask[:, -1].any()
    assert not mask[:, 0].any()


def test_the_demo_hands_over_pixels_and_times_alone():
    frames = list(islice(demo_game(0)[1], 55))
    assert all(type(frame) is Frame for frame in frames)
    assert np.diff([frame.time_s for frame in frames]) == pytest.approx(0.04)
    assert cv2.absdiff(frames[0].image, frames[-1].image).max() > 100


def test_each_games_art_and_demo_are_found_by_its_name(monkeypatch):
    games = ["twin-it", "illusion", "rainbow-rummy", "smurf", "memory"]
    monkeypatch.setitem(RULEBOOKS, "snap", RULEBOOKS["smurf"])  # it has no folders here
    assert games_in("art") == games_in("simulator") == list(DEMOS) == games
    assert [DEMOS[game].options for game in games] == [{}, {}, {}, {"cards": 15, "cast": 1}, {"pairs": 6}]
