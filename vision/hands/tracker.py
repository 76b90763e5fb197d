"""Follows every hand through every frame, on a thumbnail."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, count, permutations
from statistics import fmean

import cv2
import numpy as np

from referee.observation.hands import Contact, TrackedHand
from referee.observation.layout import Point
from vision.core import quads
from vision.core.arrays import Mask, Points, Quad, size_of
from vision.core.frame import Frame
from vision.core.poses import FIRST_POSE, Pose
from vision.hands.background import Background
from vision.hands.contacts import ContactTrack, HandSample
from vision.hands.detector import HandDetection, HandDetector
from vision.hands.pairing import best_pairing
from vision.hands.stacking import HandPlace
from vision.hands.track import HandTrack

_THUMBNAIL_PIXELS = 320 * 190
_LEAST_CHANGED_PX = 8  # with fewer, and no arm in view, the network is not run
_STIRRING_PX = 120  # lower takes a flicker for a hand
_LOST_S = 0.15  # unseen for longer, a track ends; longer joins it to another hand
_LOST_CONTACT_S = 0.4  # the same, for a hand that is on the table
_OCCLUDED_SHARE = 0.25  # with so much of it covered, a missing hand is under another; lower invents those
_UNDER_S = 0.09  # it must be missing for so long
_STOPPED_SPEED = 3.0  # hand widths a second
_KEPT_S = 10.0
_FINAL_S = 0.5  # after a contact has ended, when no more is learnt of it
_TOUCHING = 2.4  # hand widths between the middles of two hands, within which one may lie on the other
_STACK_READINGS = 4  # of each such two; more cost time, and soon say the same
_STACK_EVERY_S = 0.06
_STATIC_S = 0.3  # what is static for longer, and is no confirmed hand, is learnt as table
_EDGE_REACH = 1.3  # with less of its arm in the picture, a hand is at the edge
_FINGERS_AREA = 0.25  # of bare skin; lower confirms a passing foot
_DARTING_SPEED = 4.0  # lower confirms a hand that only leans there
_ON_A_CARD = 1.2  # hand widths from its middle
_OTHER_ARM = 0.9  # cosine of two axes, under which they are two arms; higher counts one hand twice
_SAME_ARM = 0.95  # and over which they are one


@dataclass(frozen=True, eq=False)
class HandFrame:
    """The hands and the mask of arms in one frame."""

    time_s: float
    hands: tuple[TrackedHand, ...]
    arms: Mask
    """A uint8 mask, `shrink` times smaller than the frame."""
    shrink: int
    stirring: bool
    """Something the size of a hand moves, whether or not it was taken for one."""
    blind: bool = False
    """The frame shows nothing of the table, and must not be read."""
    pose: Pose = field(default_factory=lambda: FIRST_POSE)
    """The camera's."""

    def cover(self, quad: Quad) -> float:
        """Return the share of an outline in the frame that arms hide."""
        return cv2.mean(self.mask(quad, 12))[0] if cv2.hasNonZero(self.arms) else 0

    def mask(self, quad: Quad, side_px: int) -> Mask:
        return quads.rectify(self.arms, quads.rescaled(quad, 1 / self.shrink), side_px, outside=0)


NO_HANDS = HandFrame(0, (), np.zeros((1, 1), np.uint8), shrink=1, stirring=False)
"""For a picture in which hands were not looked for, such as a photo."""


class HandTracker:
    """A tracker of every hand, which reports their landings. Frames must be of one size, and in order."""

    def __init__(self, detector: HandDetector, first: Frame) -> None:
        self._detector = detector
        self._ids = count()
        self.size = first.size
        self.shrink = max(round(np.sqrt(self.size[0] * self.size[1] / _THUMBNAIL_PIXELS)), 1)
        self._background = Background(first.shrunk(self.shrink), self.shrink, first.time_s)
        self._tracks: list[HandTrack] = []
        self._times_s = deque([first.time_s - 1 / 30], maxlen=30)
        self._arms = np.zeros(self._background.table.shape[:2], np.uint8)
        self._moved_s = np.full(self._arms.shape, -np.inf)
        self._contacts: dict[ContactTrack, HandTrack] = {}
        self._known: dict[ContactTrack, Contact] = {}

    def contacts(self) -> dict[ContactTrack, Contact]:
        """Return the hands that landed in the last seconds, each as it is now known."""
        self._known = {
            contact: self._known[contact]
            if contact in self._known and contact.ended_s < self._times_s[-1] - _FINAL_S
            else self._as_contact(contact, track)
            for contact, track in self._contacts.items()
            if track.confirmed
        }
        return self._known

    @property
    def frame_s(self) -> float:
        """The usual time between frames, lately."""
        return float(np.median(np.diff(self._times_s)))

    def update(self, frame: Frame, cards: Sequence[Point] = (), pose: Pose = FIRST_POSE) -> HandFrame:
        """Return the hands in this frame. `cards` are the middles of those on the table."""
        now = frame.shrunk(self.shrink)
        background = self._background
        frame_s = frame.time_s - self._times_s[-1]
        self._times_s.append(frame.time_s)
        changed = background.align(now, pose)
        changed_px = int(np.count_nonzero(changed))
        if self._arms.any() or changed_px > _LEAST_CHANGED_PX:
            hands, arms = self._detector.detect(now, background.table, background.previous)
            self._associate(hands, frame, max(frame_s, 1e-3))
            self._read_stacks(frame)
            self._confirm_fingers(quads.rescaled(np.array(cards).reshape(-1, 2), 1 / self.shrink), frame.time_s)
            self._arms = self._active_arms(arms, changed, frame.time_s)
            background.update(now, self._arms, frame.time_s)
        self._contacts = {
            contact: track for contact, track in self._contacts.items() if contact.ended_s > frame.time_s - _KEPT_S
        }
        seen = [track for track in self._tracks if track.last.time_s == frame.time_s and track.confirmed]
        stirring = changed_px > _STIRRING_PX
        tracked = tuple(map(self._as_tracked_hand, seen))
        return HandFrame(frame.time_s, tracked, self._arms, self.shrink, stirring, pose=pose)

    def _associate(self, hands: list[HandDetection], frame: Frame, frame_s: float) -> None:
        """Extend the tracks with this frame's detections, and start a track for each that is left."""
        costs = [[track.match_cost(hand, frame.time_s) for hand in hands] for track in self._tracks]
        matched = {self._tracks[row]: hands[column] for row, column in best_pairing(costs).items()}
        for hand in hands:
            if hand not in matched.values():
                self._tracks.append(HandTrack(next(self._ids), size_of(self._arms)))
                matched[self._tracks[-1]] = hand
        for track, hand in matched.items():
            if contact := track.add(HandSample(frame.time_s, frame_s, hand, frame.time_error_s)):
                self._contacts[contact] = track
        for (one, hand), (other, upper) in permutations(matched.items(), 2):
            down = one.contact and other.contact and other.confirmed
            if down and hand.axis @ upper.axis < _OTHER_ARM and hand.covered_by(upper) > _OCCLUDED_SHARE:
                one.add_evidence(frame_s)
        for track in [track for track in self._tracks if track not in matched]:
            self._update_missing(track, matched, frame.time_s - track.last.time_s, frame_s)

    def _update_missing(
        self, track: HandTrack, others: Mapping[HandTrack, HandDetection], missing_s: float, frame_s: float
    ) -> None:
        """Keep or end a track with no detection. A hand beneath another stays for as long as that one does."""
        hand = replace(track.last.hand, at=track.contact.at) if track.contact else track.last.hand
        over = {other.id: cover for other, upper in others.items() if (cover := hand.covered_by(upper)) > 0}
        # A track that began just as this one ended, along the same arm, is the same hand.
        continued = any(
            other.id in over
            and other.samples[0].time_s > track.last.time_s - _UNDER_S
            and upper.axis @ hand.axis > _SAME_ARM
            for other, upper in others.items()
        )
        occluded = (
            track.confirmed and sum(over.values()) > _OCCLUDED_SHARE and not (continued and track.contact is None)
        )
        stopped = track.confirmed and (track.last.speed < _STOPPED_SPEED or (track.is_braking and not continued))
        if (occluded or stopped) and not track.contact and missing_s > max(_UNDER_S, 1.5 * frame_s):
            self._contacts[track.land_unseen()] = track
        lost = missing_s > max(_LOST_CONTACT_S if track.contact else _LOST_S, 2.5 * frame_s)
        if lost and not (occluded and track.contact):
            self._tracks.remove(track)
            if track.contact:
                track.contact.lost_s = track.last.time_s + missing_s

    def _read_stacks(self, frame: Frame) -> None:
        """Read which is the lower of each two hands that have lately come to lie still together."""
        down = [(track.id, track.contact) for track in self._tracks if track.contact and not track.is_moving]
        for (one_id, one), (other_id, other) in combinations(down, 2):
            readings = len(one.under.get(other_id, ()))
            due = frame.time_s >= max(one.landed_s, other.landed_s) + (readings + 1) * _STACK_EVERY_S
            if due and readings < _STACK_READINGS and math.dist(one.at, other.at) < _TOUCHING * one.hand.width:
                odds = self._detector.stacking.odds_under(frame.image, self._place(one), self._place(other))
                one.under[other_id].append(odds)
                other.under[one_id].append(-odds)

    def _place(self, contact: ContactTrack) -> HandPlace:
        return HandPlace(quads.rescaled(contact.at, self.shrink), contact.hand.axis, contact.hand.width * self.shrink)

    def _confirm_fingers(self, cards: Points, time_s: float) -> None:
        """Confirm a hand that slaps its own pile, of which as little shows as of a passing foot."""
        for track in (track for track in self._tracks if not track.confirmed):
            hand = track.last.hand
            fingers = track.last.time_s == time_s and hand.reach < _EDGE_REACH and hand.bare > _FINGERS_AREA
            moved = max(sample.speed for sample in track.samples) > _DARTING_SPEED
            if fingers and moved and (np.linalg.norm(cards - hand.at, axis=1) < _ON_A_CARD * hand.width).any():
                track.add_evidence(2 * track.last.frame_s + 0.03)

    def _active_arms(self, arms: Mask, changed: Mask, time_s: float) -> Mask:
        """Return the parts of the mask that move or end in a hand, so that a false one is learnt as table."""
        count, parts = cv2.connectedComponents(arms)
        self._moved_s[changed & (arms > 0)] = time_s
        active = np.bincount(parts[self._moved_s > time_s - _STATIC_S], minlength=count) > _LEAST_CHANGED_PX
        for track in self._tracks:
            if track.confirmed:
                active[parts[tuple(track.last.hand.cells.astype(int).T[::-1])]] = True
        return np.asarray(arms & active[parts.astype(int)])

    def _as_tracked_hand(self, track: HandTrack) -> TrackedHand:
        hand = track.last.hand
        at = tuple(quads.rescaled(hand.at, self.shrink).tolist())
        axis = tuple(hand.axis.tolist())
        return TrackedHand(track.id, at, axis, hand.width * self.shrink, track.clock, track.last.speed, track.outward)

    def _as_contact(self, contact: ContactTrack, track: HandTrack) -> Contact:
        return Contact(
            hand=track.id,
            at=tuple(quads.rescaled(contact.at, self.shrink).tolist()),
            width_px=contact.hand.width * self.shrink,
            clock=track.clock,
            landed_s=contact.landed_s,
            error_s=contact.error_s,
            speed=contact.speed,
            outward=contact.outward,
            axis=tuple(contact.hand.axis),
            appearance=track.appearance,
            lifted_s=contact.lifted_s,
            seen_s=contact.seen_s,
            under={hand: fmean(odds) for hand, odds in contact.under.items()},
        )
