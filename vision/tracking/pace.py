"""Finds the slow motion in a film that does not declare it, by how fast the hands move, and undoes it.

Speeds are in hand widths for each second of the film as it plays.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, median

import numpy as np

from vision.core.frame import Frame
from vision.hands.background import Background
from vision.hands.detector import HandDetector
from vision.view.camera_motion import CameraTracker

LIFELIKE_SPEED = 12.0
"""No slap in slow motion is faster. Lower states false gaps, and higher leaves a gentle race without its gap."""
_USUAL_SPEED = 26.0  # of a racing hand in life, by which the slowing is guessed; higher guesses more
_MOVING_SPEED = 1.2  # lower takes the network's noise for a hand in slow motion
_SMOOTH = 0.37  # mean share by which a speed changes between two measures; higher takes gentle play for slow motion
_LEAST_SLOWED = 2
_MOST_SLOWED = 8
_SAMPLE_S = 0.12  # between two measures of speed; longer is cheaper, and may step over a whole slap
_STEP_S = 0.03  # the least time over which one is measured, since a tiny step is mostly noise
_PLAIN_SPREAD = 0.5  # of a detection that is measured; higher measures shadows
_AROUND_S = 0.25  # before and after a lifelike speed; shorter hurries a slap, and longer leaves a slowed one slow
_STAY_S = 0.6  # no stretch is hurried into less, since hands that landed just before it must be seen to stay
_LEAST_MOVING_S = 0.5  # of a slowed stretch; a slap at a quarter of its speed is in view for about so long
_FOLLOWED_HZ = 50  # at most, in a slowed stretch


@dataclass(frozen=True)
class SlowedStretch:
    """A part of a film that seems to play so many times slower than life."""

    start_s: float
    end_s: float
    factor: float


@dataclass(frozen=True)
class Pace:
    """A map between the times at which a film plays, and those of life as far as they can be guessed."""

    stretches: tuple[SlowedStretch, ...] = ()

    def at_life_speed(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Yield the frames with the times of life, less those of a slowed stretch that come too close together."""
        last_s = -math.inf
        for frame in frames:
            time_s = self.in_life(frame.time_s)
            if time_s - last_s >= 1 / _FOLLOWED_HZ or not self.is_slowed(frame.time_s, frame.time_s):
                last_s = time_s
                yield replace(frame, time_s=time_s)

    def is_slowed(self, start_s: float, end_s: float) -> bool:
        """Return whether any of this span of the film is."""
        return any(each.start_s <= end_s and start_s <= each.end_s for each in self.stretches)

    def in_life(self, played_s: float) -> float:
        passed = (each for each in self.stretches if each.start_s < played_s)
        return played_s - sum((min(played_s, each.end_s) - each.start_s) * (1 - 1 / each.factor) for each in passed)

    def as_played(self, life_s: float) -> float:
        played_s = life_s
        for each in self.stretches:
            if played_s > each.start_s:
                played_s += min(played_s - each.start_s, (each.end_s - each.start_s) / each.factor) * (each.factor - 1)
        return played_s


def measure_pace(frames: Iterable[Frame], detector: HandDetector) -> Pace:
    """Return the pace of a whole film."""
    return pace_of(list(hand_speeds(frames, detector)))


def pace_of(speeds: Sequence[tuple[float, float]]) -> Pace:
    """Return the pace that explains these times and speeds: whatever lies between lifelike movements may be slowed.

    Gentle play is as slow, but its hands start and stop in a moment, where slowed ones gather speed smoothly.
    """
    lifelike_s = [-math.inf, *(time_s for time_s, speed in speeds if speed > LIFELIKE_SPEED), math.inf]
    stretches = []
    for last_s, next_s in pairwise(lifelike_s):
        start_s = max(last_s + _AROUND_S, 0)
        end_s = next_s - _AROUND_S
        moving = [speed for time_s, speed in speeds if start_s <= time_s <= end_s and speed > _MOVING_SPEED]
        if len(moving) * _SAMPLE_S > _LEAST_MOVING_S:
            factor = min(_USUAL_SPEED / median(moving), (min(end_s, speeds[-1][0]) - start_s) / _STAY_S, _MOST_SLOWED)
            if factor >= _LEAST_SLOWED:
                stretches.append(SlowedStretch(start_s, end_s, factor))
    pace = Pace(tuple(stretches))
    changes = [
        abs(one - other) / max(one, other)
        for (time_s, one), (_, other) in pairwise(speeds)
        if pace.is_slowed(time_s, time_s) and min(one, other) > _MOVING_SPEED
    ]
    return pace if changes and fmean(changes) < _SMOOTH else Pace()


def hand_speeds(frames: Iterable[Frame], detector: HandDetector) -> Iterator[tuple[float, float]]:
    """Yield a time and the speed of the fastest hand, several times a second."""
    meter: _SpeedMeter | None = None
    before: Frame | None = None
    due_s = -math.inf
    for frame in frames:
        if meter is None or meter.size != frame.size:
            meter = _SpeedMeter(frame, detector)
            before = None
        if before is None and frame.time_s >= due_s:
            before = frame
            due_s = frame.time_s + _SAMPLE_S
        elif before and frame.time_s - before.time_s >= _STEP_S:
            yield frame.time_s, meter.measure(before, frame)
            before = None


class _SpeedMeter:
    """Measures the hands' steps between two frames, net of the camera's own movement. It follows no hand."""

    def __init__(self, first: Frame, detector: HandDetector) -> None:
        self.size = first.size
        self._detector = detector
        self._camera = CameraTracker(first)
        self._background = Background(first.thumbnail, first.thumbnail_shrink, first.time_s)
        self._arms = np.zeros(first.thumbnail.shape[:2], np.uint8)

    def measure(self, before: Frame, now: Frame) -> float:
        """Return the speed of the fastest hand."""
        background = self._background
        self._camera.update(before, self._arms)
        background.align(before.thumbnail, self._camera.pose)
        background.previous = before.thumbnail
        self._camera.update(now, self._arms)
        if not background.align(now.thumbnail, self._camera.pose).any():
            return 0
        hands, self._arms = self._detector.detect(now.thumbnail, background.table, background.previous)
        background.update(now.thumbnail, self._arms, now.time_s)
        steps = (hand.step / hand.width for hand in hands if hand.spread < _PLAIN_SPREAD)
        return max(steps, default=0) / (now.time_s - before.time_s)
