"""Slow motion that a film does not declare."""

import numpy as np
import pytest

from vision.core.frame import Frame
from vision.tracking.pace import pace_of

SLOWED_SLAP = [0] * 8 + [1, 3, 4, 4, 3, 2] + [0] * 12 + [2, 3, 4, 4, 3, 2] + [0] * 12


def pace(speeds):
    return pace_of([(index * 0.125, speed) for index, speed in enumerate(speeds)])


def test_a_race_at_the_speed_of_life_is_left_alone():
    assert pace([0, 0, 0, 10, 28, 0, 12, 0, 0, 1, 19, 4, 0, 0]).stretches == ()


def test_cards_that_are_turned_gently_are_left_alone():
    assert pace([0, 2, 7, 3, 0.5, 4, 9, 5, 1.5, 0] * 8).stretches == ()


def test_only_a_slowed_middle_is_hurried_and_its_times_can_be_found_again():
    middle = pace([0, 20, 25, 0, *SLOWED_SLAP, 22, 0, 0])
    frames = [Frame(np.zeros((1, 1, 3), np.uint8), index / 30) for index in range(190)]
    times_s = [frame.time_s for frame in middle.at_life_speed(frames)]
    assert [middle.is_slowed(time_s, time_s) for time_s in (0.3, 3, 6)] == [False, True, False]
    assert len(times_s) < len(frames) / 2
    assert np.diff(times_s).max() <= 1 / 30 + 1e-6
    assert [middle.as_played(middle.in_life(time_s)) for time_s in (0.3, 3, 6.2)] == pytest.approx([0.3, 3, 6.2])
