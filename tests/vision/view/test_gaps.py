"""Lost frames, darkness, a frozen picture and sleep are all gaps."""

from types import SimpleNamespace

import numpy as np
import pytest

from referee.observation.gaps import Gap
from vision.core.frame import Frame
from vision.sources.clock import SourceClock
from vision.view.gaps import GapDetector

CLOTH = np.full((90, 160, 3), (110, 140, 120), np.uint8)
TABLE = CLOTH.copy()
TABLE[30:60, 40:120:2] = 250


def gaps_in(images, rate_hz=20, *, hands_fly=False):
    """None is a frame that is lost."""
    detector = GapDetector()
    gaps = []
    for number, image in enumerate(images):
        if image is not None:
            detector.update(Frame(image, number / rate_hz), hands_fly=hands_fly)
            gaps.append(detector.gap)
    return tuple(filter(None, gaps))


@pytest.mark.parametrize("unseen", [None, TABLE // 30, np.full_like(TABLE, 255), np.full_like(TABLE, (40, 50, 90))])
def test_frames_that_are_lost_dark_dazzled_or_covered_are_one_gap(unseen):
    assert gaps_in([TABLE] * 21 + [unseen] * 139 + [TABLE] * 5) == (Gap(1, 8),)


def test_a_light_that_fades_makes_one_too():
    fading = [(TABLE * gain).astype(np.uint8) for gain in np.linspace(1, 0.02, 40)]
    (gap,) = gaps_in([TABLE, *fading, *[TABLE // 30] * 40, TABLE])
    assert (gap.start_s < 2, gap.end_s) == (True, 4.05)


def test_a_picture_that_stands_still_while_hands_fly_is_frozen():
    moving = [np.roll(TABLE, 5 * step, axis=0) for step in range(6)]
    assert gaps_in([*moving, *[moving[-1]] * 9, TABLE], hands_fly=True) == (Gap(0.25, 0.75),)


@pytest.mark.parametrize(
    ("images", "rate_hz"),
    [([TABLE] * 9 + [CLOTH] * 40 + [TABLE], 20), ([TABLE] * 9, 1), ([TABLE] * 9 + [None, TABLE] * 9, 15)],
)
def test_a_cleared_table_a_slow_camera_and_every_second_frame_are_none(images, rate_hz):
    assert gaps_in(images, rate_hz) == ()


def test_a_live_source_counts_the_computers_sleep_and_never_runs_back(monkeypatch):
    now = SimpleNamespace(steady_s=50.0, of_day_s=9000.0)
    fake = SimpleNamespace(perf_counter=lambda: now.steady_s, time=lambda: now.of_day_s)
    monkeypatch.setattr("vision.sources.clock.time", fake)
    clock, times_s = SourceClock(), []
    for of_day_s in (1, 8, -3600):
        now.steady_s += 1
        now.of_day_s += of_day_s
        times_s.append(clock())
    assert times_s == [1, 9, 10]
