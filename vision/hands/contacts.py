"""A hand at rest: where it lies, and when it landed. Speeds are in hand widths a second."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from vision.hands.detector import HandDetection

IN_PLAIN_VIEW = 1.2  # of `HandDetection.bare`
_NOISE_PX = 0.35  # in a step
_LANDING, _LANDING_SHARE = 2.5, 0.07  # a hand has landed when it falls under both this speed and a share of its top one
_TREMOR = 1.6  # times that speed
_LAG_FRAMES = 0.4  # a frame in which a hand stops still shows it moving
_APPROACH_S = 0.4
_BRAKING_S = 0.1  # a slap is still fast this long before it lands, and a reach is not
_FADING = 0.6  # each frame of a rest counts this much less for its place, since others come to cover it
_MOST_SAMPLES = 12


@dataclass(frozen=True, eq=False)
class HandSample:
    time_s: float
    frame_s: float
    """Since the frame before."""
    hand: HandDetection
    time_error_s: float = 0

    @property
    def speed(self) -> float:
        return max(self.hand.step - _NOISE_PX, 0) / self.hand.width / self.frame_s


@dataclass(eq=False)
class ContactTrack:
    landed_s: float
    error_s: float
    speed: float
    """Just before it landed."""
    outward: bool
    samples: list[HandSample]
    lifted_s: float | None = None
    lost_s: float | None = None
    covers: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By resting trail: how much more of this hand that one hid than the other way round, frame by frame."""

    @classmethod
    def after(cls, path: Sequence[HandSample], stationary: list[HandSample]) -> "ContactTrack":
        start_s = stationary[0].time_s
        approach = [sample for sample in path if start_s - _APPROACH_S < sample.time_s < start_s] + stationary
        landed_s, error_s = landing_time(approach)
        error_s = float(np.hypot(error_s, max(sample.time_error_s for sample in approach)))
        speed = max(sample.speed for sample in approach if sample.time_s > landed_s - _BRAKING_S)
        hand = stationary[0].hand
        outward = bool((hand.at - approach[0].hand.at) @ hand.axis < hand.width)
        return cls(landed_s, error_s, speed, outward, stationary)

    def add(self, sample: HandSample) -> None:
        if len(self.samples) < _MOST_SAMPLES:
            self.samples.append(sample)

    @property
    def at(self) -> np.ndarray:
        return np.asarray(np.average([sample.hand.at for sample in self.samples], 0, self._weights))

    @property
    def hand(self) -> HandDetection:
        """At its plainest."""
        return self.samples[int(np.argmax(self._weights))].hand

    @property
    def ended_s(self) -> float | None:
        return self.lifted_s or self.lost_s

    @property
    def _weights(self) -> list[float]:
        hands = (sample.hand for sample in self.samples)
        return [_FADING**index * (hand.bare + 0.2) ** 2 / hand.spread**2 for index, hand in enumerate(hands)]


def _is_tremor(approach: list[HandSample], fast: list[int], slow: float) -> bool:
    """Whether the last fast frame only follows a stop, as when the table shakes."""
    since_stop = takewhile(lambda index: index in fast, range(fast[-1], -1, -1))
    run = [approach[index].speed for index in since_stop]
    return len(run) < len(fast) and max(run) < _TREMOR * slow


def landing_time(approach: list[HandSample]) -> tuple[float, float]:
    """When the speed last collapsed, and how far off that may be."""
    slow = max(_LANDING, _LANDING_SHARE * max(sample.speed for sample in approach))
    fast = [index for index, sample in enumerate(approach[:-1]) if sample.speed > slow]
    if not fast:
        return approach[0].time_s - approach[0].frame_s, _APPROACH_S / 2
    while len(fast) > 1 and _is_tremor(approach, fast, slow):
        fast.pop()
    one, other = approach[fast[-1]], approach[fast[-1] + 1]
    start_s, end_s = one.time_s - one.frame_s / 2, other.time_s - other.frame_s / 2  # a speed is a frame's mean
    share = (one.speed - slow) / max(one.speed - other.speed, one.speed - slow)
    error_s = float(np.hypot((end_s - start_s) / 3, 0.004 + 0.02 * one.hand.spread))
    return start_s + (end_s - start_s) * (share - _LAG_FRAMES), error_s
