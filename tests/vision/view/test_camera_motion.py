"""Following the camera, and the hands' memory of the table."""

import cv2
import numpy as np
import pytest

from tests.staging import photograph, rows_of
from vision.core import quads
from vision.core.frame import Frame
from vision.core.poses import FIRST_POSE
from vision.hands.background import Background
from vision.hands.tracker import NO_HANDS
from vision.view.camera_motion import CameraTracker

MIDDLE = quads.grown(quads.whole((640, 400)), 0.7)


def moved(shift_px=(0, 0), turn_deg=0, zoom=1):
    move = np.r_[cv2.getRotationMatrix2D((320, 200), turn_deg, zoom), [[0, 0, 1]]]
    move[:2, 2] += shift_px
    return move


def followed(image, moves, rate_hz=15):
    """The worst error in pixels, and the knocks. A sleeve rests at the picture's edge throughout."""
    arms = np.zeros(image.shape[:2], np.uint8)
    arms[340:, 200:300] = 1
    frames = [cv2.warpPerspective(image, move, (640, 400), borderMode=cv2.BORDER_REPLICATE) for move in moves]
    camera = CameraTracker(Frame(image, 0))
    errors_px, knocks = [], []
    for tick, (frame, move) in enumerate(zip(frames, moves, strict=True), 1):
        frame[arms > 0] = 60, 40, 150
        knocks.append(camera.update(Frame(frame, tick / rate_hz), arms))
        errors_px.append(abs(quads.mapped(MIDDLE, camera.pose) - quads.mapped(MIDDLE, move)).max())
    return max(errors_px), [knock for knock in knocks if knock]


def test_a_shaken_stand_is_followed_and_is_no_knock(shot):
    shakes = [moved(np.array([5, -7]) * np.sin(4.6 * tick) * 0.6**tick) for tick in range(8)]
    error_px, knocks = followed(shot.image, shakes * 3)
    assert (error_px < 0.8, knocks) == (True, [])


def test_a_camera_in_a_hand_is_followed_as_it_drifts_and_is_not_knocked_until_it_has_rested(shot):
    moves = [moved((tick * 0.6, 6 * np.sin(tick / 5)), tick * 0.1, 1 + tick * 0.002) for tick in range(45)]
    error_px, motions = followed(shot.image, moves + moves[-1:] * 40 + [moved((25, 0)) @ moves[-1]] * 7)
    first, *drifts, knock = (motion.is_knock for motion in motions)
    assert (error_px < 1.5, first, set(drifts), knock) == (True, True, {False}, True)


@pytest.mark.parametrize("knock", [moved((16, 0)), moved((70, -30), 25)], ids=["small", "large"])
def test_a_nudge_is_not_told_of_until_it_adds_up(shot, knock):
    (told,) = followed(shot.image, [moved((3, 0))] * 7 + [moved((8, 0))] * 7 + [knock] * 7)[1]
    assert told.place((0.5, 0.5)) == pytest.approx(quads.mapped(np.array([320.0, 200]), knock) / (640, 400), abs=0.004)


def test_cards_that_slide_together_do_not_move_the_camera(deck):
    cards = rows_of(deck, [0, 30, 9, 9, 45, 0, 60, 9])
    camera = CameraTracker(Frame(photograph(cards).image, 0))
    for tick, shift_mm in enumerate((2, 6, 25), 1):
        slid = [card.placed(np.add(card.at_mm, (-shift_mm, 0)), card.angle_rad) for card in cards[:7]]
        camera.update(Frame(photograph(slid + cards[7:]).image, tick / 3), NO_HANDS.arms)
    assert camera.pose is FIRST_POSE


def test_an_arm_that_rests_for_a_minute_is_not_learnt_as_table_but_a_box_is():
    table = np.full((100, 160, 3), 200, np.uint8)
    arms = np.zeros((100, 160), np.uint8)
    arms[70:, 20:40] = arms[30:50, 100:120] = 1
    background = Background(table, 4, 0)
    for time_s in range(61):
        background.update(table * (1 - arms[..., None]), arms, time_s)
    assert (background.table[90, 30, 0], background.table[40, 110, 0]) == (200, 0)
