"""Follows every hand through every frame, on a thumbnail."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, permutations
from statistics import fmean

import cv2
import numpy as np

from referee.observation.hands import Contact, TrackedHand
from referee.observation.layout import Point
from vision.core import quads
from vision.core.frame import Frame
from vision.hands.background import Background
from vision.hands.contacts import IN_PLAIN_VIEW, ContactTrack, HandSample
from vision.hands.detector import HandDetection, HandDetector
from vision.hands.pairing import best_pairing
from vision.hands.track import HandTrack

_THUMBNAIL_PIXELS = 320 * 190
_LEAST_CHANGE, _LEAST_CHANGED_PX = 10, 8  # with less, and no hand in view, the network is not asked
_STIRRING_PX = 120
_LOST_S, _LOST_RESTING_S = 0.15, 0.4
_BURIED, _UNDER_S = 0.25, 0.09  # so much of a missing hand covered, for so long, is a hand under another
_STOPPED = 3.0  # hand widths a second
_KEPT_S = 10.0
_PLAINLY_OVER = 0.25  # see `ContactTrack.covers`
_STILL_S = 0.3  # what is still for longer, and is no believed hand, is learnt as table
_AT_THE_EDGE, _FINGERS, _DARTING = (
    1.3,
    0.25,
    4.0,
)  # of reach, bare skin and speed


@dataclass(frozen=True, eq=False)
class HandFrame:
    time_s: float
    hands: tuple[TrackedHand, ...]
    arms: np.ndarray
    """A uint8 mask, `shrink` times smaller than the frame."""
    shrink: int
    stirring: bool
    """Something the size of a hand moves, whether or not it was taken for one."""
    blind: bool = False
    """The frame shows nothing of the table, and must not be read."""

    def cover(self, quad: np.ndarray) -> float:
        """The share of an outline in the frame that arms hide."""
        return cv2.mean(self.mask(quad, 12))[0] if self._has_arms else 0

    @cached_property
    def _has_arms(self) -> bool:
        return bool(self.arms.any())

    def mask(self, quad: np.ndarray, side_px: int) -> np.ndarray:
        return quads.rectify(self.arms, quads.rescaled(quad, 1 / self.shrink), side_px, outside=0)


class HandTracker:
    """For frames of one size, in order."""

    def __init__(self, finder: HandDetector, first: Frame) -> None:
        self._finder, self._numbers = finder, count()
        self.size = first.size
        self.shrink = max(round(np.sqrt(self.size[0] * self.size[1] / _THUMBNAIL_PIXELS)), 1)
        self._backdrop = Background(first.shrunk(self.shrink), first.time_s)
        self._trails: list[HandTrack] = []
        self._times_s = deque([first.time_s - 1 / 30], maxlen=30)
        self._arms = np.zeros(self._backdrop.table.shape[:2], np.uint8)
        self._moved_s = np.full(self._arms.shape, -np.inf)
        self._rests: dict[ContactTrack, HandTrack] = {}

    def contacts(self) -> dict[ContactTrack, Contact]:
        """Return the hands that came to rest in the last seconds, each as it is now known."""
        return {rest: self._contact(rest, trail) for rest, trail in self._rests.items() if trail.believed}

    @property
    def frame_s(self) -> float:
        """The usual time between frames, lately."""
        return float(np.median(np.diff(self._times_s)))

    def update(self, frame: Frame, cards: Sequence[Point] = ()) -> HandFrame:
        """`cards` are the middles of those on the table."""
        now, backdrop, frame_s = frame.shrunk(self.shrink), self._backdrop, frame.time_s - self._times_s[-1]
        self._times_s.append(frame.time_s)
        changed = cv2.cvtColor(cv2.absdiff(now, backdrop.before), cv2.COLOR_BGR2GRAY) > _LEAST_CHANGE
        if self._arms.any() or np.count_nonzero(changed) > _LEAST_CHANGED_PX:
            backdrop.align(now)
            hands, arms = self._finder.find(now, backdrop.table, backdrop.before)
            self._extend(hands, frame.time_s, max(frame_s, 1e-3), frame.time_error_s)
            self._believe_fingers(quads.rescaled(np.array(cards).reshape(-1, 2), 1 / self.shrink), frame.time_s)
            self._arms = self._living(arms, changed, frame.time_s)
            backdrop.remember(now, self._arms, frame.time_s)
        self._rests = {rest: t for rest, t in self._rests.items() if (rest.ended_s or np.inf) > frame.time_s - _KEPT_S}
        seen = [t for t in self._trails if t.last.time_s == frame.time_s and t.believed]
        stirring = np.count_nonzero(changed) > _STIRRING_PX
        return HandFrame(frame.time_s, tuple(map(self._seen, seen)), self._arms, self.shrink, bool(stirring))

    def _extend(self, hands: list[HandDetection], time_s: float, frame_s: float, time_error_s: float) -> None:
        misfits = [[trail.misfit(hand, time_s) for hand in hands] for trail in self._trails]
        matched = {self._trails[row]: hands[column] for row, column in best_pairing(misfits).items()}
        for hand in hands:
            if hand not in matched.values():
                self._trails.append(HandTrack(next(self._numbers), self._backdrop.table.shape[1::-1]))
                matched[self._trails[-1]] = hand
        for trail, hand in matched.items():
            if rest := trail.add(HandSample(time_s, frame_s, hand, time_error_s)):
                self._rests[rest] = trail
        for (one, hand), (other, upper) in permutations(matched.items(), 2):
            if one.rest and other.rest and np.linalg.norm(hand.at - upper.at) < 2 * hand.width:
                one.rest.covers[other.number].append(hand.covered_by(upper) - upper.covered_by(hand))
                if other.believed and hand.covered_by(upper) > _BURIED and hand.axis @ upper.axis < 0.9:
                    one.vouch(frame_s)
        for trail in [trail for trail in self._trails if trail not in matched]:
            self._miss(trail, matched, time_s - trail.last.time_s, frame_s)

    def _miss(
        self, trail: HandTrack, others: Mapping[HandTrack, HandDetection], missing_s: float, frame_s: float
    ) -> None:
        """A hand that is out of sight beneath another stays for as long as that one does."""
        hand = replace(trail.last.hand, at=trail.rest.at) if trail.rest else trail.last.hand
        over = {other.number: cover for other, upper in others.items() if (cover := hand.covered_by(upper)) > 0}
        # A trail that began just as this one ended, along the same arm, is the same hand.
        heir = any(
            other.number in over
            and other.samples[0].time_s > trail.last.time_s - _UNDER_S
            and upper.axis @ hand.axis > 0.95
            for other, upper in others.items()
        )
        buried = trail.believed and sum(over.values()) > _BURIED and not (heir and trail.rest is None)
        stopped = trail.believed and trail.last.speed < _STOPPED
        if (buried or stopped) and not trail.rest and missing_s > max(_UNDER_S, 1.5 * frame_s):
            self._rests[trail.went_under()] = trail
        if buried and trail.rest:
            for number, cover in over.items():
                trail.rest.covers[number].append(cover)
        elif missing_s > max(_LOST_RESTING_S if trail.rest else _LOST_S, 2.5 * frame_s):
            self._trails.remove(trail)
            if trail.rest:
                trail.rest.lost_s = trail.last.time_s + missing_s

    def _believe_fingers(self, cards: np.ndarray, time_s: float) -> None:
        """Little shows of a hand that slaps its own pile. As little shows of a passing foot, but not on a card."""
        for trail in self._trails:
            hand = trail.last.hand
            fingers = trail.last.time_s == time_s and hand.reach < _AT_THE_EDGE and hand.bare > _FINGERS
            moved = max(sample.speed for sample in trail.samples) > _DARTING
            if fingers and moved and (np.linalg.norm(cards - hand.at, axis=1) < 1.2 * hand.width).any():
                trail.vouch(2 * trail.last.frame_s + 0.03)

    def _living(self, arms: np.ndarray, changed: np.ndarray, time_s: float) -> np.ndarray:
        """The parts of the mask that move or end in a hand. A false one must not keep its place from being learnt."""
        count, parts = cv2.connectedComponents(arms)
        self._moved_s[changed & (arms > 0)] = time_s
        living = np.bincount(parts[self._moved_s > time_s - _STILL_S], minlength=count) > _LEAST_CHANGED_PX
        for trail in self._trails:
            if trail.believed:
                living[parts[tuple(trail.last.hand.cells.astype(int).T[::-1])]] = True
        return np.asarray(arms & living[parts.astype(int)])

    def _seen(self, trail: HandTrack) -> TrackedHand:
        hand = trail.last.hand
        (x, y), (along_x, along_y) = quads.rescaled(hand.at, self.shrink).tolist(), hand.axis.tolist()
        place = (x, y), (along_x, along_y), hand.width * self.shrink
        return TrackedHand(trail.number, *place, trail.clock, trail.last.speed, trail.outward)

    def _contact(self, rest: ContactTrack, trail: HandTrack) -> Contact:
        x, y = quads.rescaled(rest.at, self.shrink).tolist()
        return Contact(
            hand=trail.number,
            at=(x, y),
            width_px=rest.hand.width * self.shrink,
            clock=trail.clock,
            landed_s=rest.landed_s,
            error_s=rest.error_s,
            speed=rest.speed,
            outward=rest.outward,
            axis=(rest.hand.axis[0], rest.hand.axis[1]),
            look=trail.look,
            lifted_s=rest.lifted_s,
            hidden=rest.hand.bare < IN_PLAIN_VIEW,
            under=frozenset(hand for hand, covers in rest.covers.items() if fmean(covers) > _PLAINLY_OVER),
        )
