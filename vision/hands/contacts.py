"""Where a slap is timed: `landing_time` finds when a hand's speed collapsed. Speeds are in hand widths a second."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from vision.core.arrays import Vector
from vision.hands.detector import HandDetection

IN_PLAIN_VIEW = 1.2  # of `HandDetection.bare`
STATIONARY_SPEED = 3.0  # higher takes a slow sweep for a contact, and lower misses a hand that slides
_NOISE_PX = 0.35  # in a step: higher takes a slow slide for a stop
_LANDING_SPEED = 2.5  # a hand has landed once it is slower; higher times every landing earlier
_LANDING_SHARE = 1.7  # for each second of a frame: the share of its top speed, where that is more
_TREMOR = 1.6  # times that speed; higher takes a second hop for the table shaking
_LAG_FRAMES = 0.4  # a frame in which a hand stops still shows it moving
_APPROACH_S = 0.4  # in which the landing is sought; longer may find an earlier movement
_BRAKING_S = 0.1  # a slap is still fast this long before it lands, and a reach is not
_FADING = 0.6  # each later frame counts so much less for the place, since other hands come to cover it
_MOST_SAMPLES = 12
_CLOCK_ERROR_S = 0.004  # the least error of a landing; higher calls more races too close
_SPREAD_ERROR_S = 0.02  # more, for each hand width by which its place is unsure


@dataclass(frozen=True, eq=False)
class HandSample:
    """One detection of a hand, with its frame's time."""

    time_s: float
    frame_s: float
    """Since the frame before."""
    hand: HandDetection
    time_error_s: float = 0

    @property
    def speed(self) -> float:
        return max(self.hand.step - _NOISE_PX, 0) / self.hand.width / self.frame_s


def landing_time(approach: list[HandSample]) -> tuple[float, float]:
    """Return when the hand landed, and how far off that may be, in seconds.

    It is where the speed last fell through a threshold, interpolated between the two frames on either side.
    """
    slow = max(_LANDING_SPEED, _LANDING_SHARE * approach[-1].frame_s * max(sample.speed for sample in approach))
    fast = [index for index, sample in enumerate(approach[:-1]) if sample.speed > slow]
    if not fast:
        return approach[0].time_s - approach[0].frame_s, _APPROACH_S / 2
    while len(fast) > 1 and _is_tremor(approach, fast, slow):
        fast.pop()
    one, other = approach[fast[-1]], approach[fast[-1] + 1]
    start_s, end_s = one.time_s - one.frame_s / 2, other.time_s - other.frame_s / 2  # a speed is a frame's mean
    share = (one.speed - slow) / max(one.speed - other.speed, one.speed - slow)
    error_s = math.hypot((end_s - start_s) / 3, _CLOCK_ERROR_S + _SPREAD_ERROR_S * one.hand.spread)
    return start_s + (end_s - start_s) * (share - _LAG_FRAMES), error_s


def _is_tremor(approach: list[HandSample], fast: list[int], slow: float) -> bool:
    """Whether the last fast frame only follows a stop, as when the table shakes."""
    since_stop = takewhile(lambda index: index in fast, range(fast[-1], -1, -1))
    run = [approach[index].speed for index in since_stop]
    return len(run) < len(fast) and max(run) < _TREMOR * slow


@dataclass(eq=False)
class ContactTrack:
    """One stay of a hand on the table, from its landing until it is lifted or lost."""

    landed_s: float
    error_s: float
    speed: float
    """Just before it landed."""
    outward: bool
    samples: list[HandSample]
    lifted_s: float | None = None
    lost_s: float = math.inf
    seen_s: float = 0
    """When it was last seen to lie there."""
    under: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By the id of another hand: the log odds that this one lies beneath it, from a few frames."""
    at: Vector = field(init=False)
    hand: HandDetection = field(init=False)
    """Its clearest detection."""

    def __post_init__(self) -> None:
        self._locate()

    @classmethod
    def after(cls, path: Sequence[HandSample], stationary: list[HandSample]) -> "ContactTrack":
        """Return the contact of a hand that came by `path` and is `stationary` in its last samples."""
        start_s = stationary[0].time_s
        approach = [sample for sample in path if start_s - _APPROACH_S < sample.time_s < start_s] + stationary
        landed_s, error_s = landing_time(approach)
        error_s = math.hypot(error_s, max(sample.time_error_s for sample in approach))
        braking = [sample for sample in approach if sample.time_s > landed_s - _BRAKING_S]
        speed = max(sample.speed for sample in braking)
        hand = stationary[0].hand
        if (first := braking[0]).speed > STATIONARY_SPEED:  # the network makes some hands' steps far too short
            speed = max(
                speed, math.dist(first.hand.at, hand.at) / hand.width / max(start_s - first.time_s, first.frame_s)
            )
        outward = bool((hand.at - approach[0].hand.at) @ hand.axis < hand.width)
        return cls(landed_s, error_s, speed, outward, stationary, seen_s=stationary[-1].time_s)

    def add(self, sample: HandSample) -> None:
        self.seen_s = sample.time_s
        if len(self.samples) < _MOST_SAMPLES:
            self.samples.append(sample)
            self._locate()

    def _locate(self) -> None:
        hands = [sample.hand for sample in self.samples]
        weights = [_FADING**index * (hand.bare + 0.2) ** 2 / hand.spread**2 for index, hand in enumerate(hands)]
        self.at = np.average([hand.at for hand in hands], 0, weights)
        self.hand = hands[np.argmax(weights)]

    @property
    def ended_s(self) -> float:
        """Infinity while it lasts."""
        return self.lifted_s or self.lost_s
