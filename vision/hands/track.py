"""One hand from frame to frame. Lengths are in hand widths, and speeds in hand widths a second."""

from collections import deque
from dataclasses import replace

import numpy as np

from referee.core.seats import clock_towards
from referee.observation.hands import LogColour
from vision.hands.contacts import IN_PLAIN_VIEW, ContactTrack, HandSample
from vision.hands.detector import HandDetection

_RESTING, _REST_S = 3.0, 0.05  # a higher speed takes a slow sweep for a rest, and a lower misses a hand that slides
_LIFTED, _HOPPED = 0.5, 0.25  # of travel that ends a rest; the second for a hand in plain view
_JOSTLED = 0.5
_JOSTLED_S = 0.15
_SLAPPED = 9.0
_STAYS_S = 0.22
_FLYING = 16.0
_LEAST_CELLS = 5
_OTHER_COLOUR = 1.0
_MOST_UNLIKE = 0.8
_LAST_MOMENT_S = 0.03  # for which a hand goes on after it was last seen
_PLAIN_SPREAD, _CONFIRMED = 0.42, 0.3  # so far must be travelled in plain view
_SIZEABLE = 1.1, 1.8  # `HandDetection.area` from which travel counts, and counts in full
_BEYOND = 4  # outside the picture, where shoulders are taken to be
_REMEMBERED = 150


class HandTrack:
    def __init__(self, track_id: int, size: tuple[int, int]) -> None:
        self.id = track_id
        self._half = np.array(size) / 2
        self.samples: deque[HandSample] = deque(maxlen=_REMEMBERED)
        self.contact: ContactTrack | None = None
        self._last_contact: ContactTrack | None = None
        self._origin = np.zeros(2)
        self._evidence = 0.0
        self._travel = 0.0

    @property
    def last(self) -> HandSample:
        return self.samples[-1]

    @property
    def confirmed(self) -> bool:
        """A hand shows itself and travels. What a shadow makes of the table's edge does neither for long."""
        return self._evidence > _CONFIRMED and len(self.samples) > 1

    def add_evidence(self, seconds: float) -> None:
        """Something explains why little of it is seen: it lies under another hand, or at the picture's edge."""
        self._evidence += _CONFIRMED * seconds / 0.15

    @property
    def outward(self) -> bool:
        hand = self.last.hand
        before = self.samples[max(len(self.samples) - 2, 0)].hand
        return bool((hand.at - before.at) @ hand.axis <= 0)

    @property
    def clock(self) -> float:
        return clock_towards(*self._origin)

    @property
    def appearance(self) -> tuple[LogColour | None, LogColour | None]:
        """Its skin and its sleeve, from the frames in which it is sharpest and least covered."""
        samples = list(self.samples)  # another thread may be adding to them
        hands = [sample.hand for sample in samples]
        trust = np.array([min(each.hand.bare, IN_PLAIN_VIEW) ** 2 / (1 + each.speed / 15) for each in samples])
        return _mean(np.array([hand.skin for hand in hands]), trust), _mean(
            np.array([hand.sleeve for hand in hands]), trust
        )

    def match_cost(self, hand: HandDetection, time_s: float) -> float:
        """Under 1 if that may be this hand. Two hands of one player pass close by, but their arms point apart."""
        last = self.last.hand
        since_s = time_s - self.last.time_s
        frames = min(since_s / self.last.frame_s, 3)
        step = (hand.step + last.step) / 2 * frames * 1.2
        heading = -last.axis
        if len(self.samples) > 1 and np.linalg.norm(moved := last.at - self.samples[-2].hand.at) > last.width / 3:
            heading = moved / np.linalg.norm(moved)
        elif self.contact:
            heading = last.axis * np.sign((hand.at - last.at) @ last.axis)
        off = hand.at - (last.at + heading * step)
        along, across = off @ last.axis, off @ (last.axis[1], -last.axis[0])
        slack = last.width * (0.5 + last.spread + hand.spread)
        turned = np.linalg.norm(hand.axis - last.axis) / (0.55 + 0.08 * step / last.width)
        swerve = across / (0.8 * slack + 0.8 * step)
        # A hand that has just slapped stays a moment, so one that flies over it is another.
        fresh = self.contact and self.contact.speed > _SLAPPED and time_s - self.contact.landed_s < _STAYS_S
        flying = hand.step / hand.width / self.last.frame_s / _FLYING if fresh else 0
        return float(
            np.linalg.norm([along / (1.6 * slack + 1.2 * step), swerve, turned, flying, self._colour_distance(hand)])
        )

    def _colour_distance(self, hand: HandDetection) -> float:
        """By the sleeve, or else the skin. Blur mixes the table in, so it never rules a hand out alone."""
        last = self.last.hand
        for then, now in ((last.sleeve, hand.sleeve), (last.skin, hand.skin)):
            if min(then[3], now[3]) >= _LEAST_CELLS:
                return float(min(np.linalg.norm(then[:3] - now[:3]) / _OTHER_COLOUR, _MOST_UNLIKE))
        return 0

    def add(self, sample: HandSample) -> ContactTrack | None:
        """Returns a rest that has just begun."""
        self.samples.append(sample)
        self._update_origin(sample)
        hand = sample.hand
        travel = sample.speed * sample.frame_s
        if hand.spread < _PLAIN_SPREAD and (len(self.samples) > 1 or hand.bare > IN_PLAIN_VIEW):
            self._evidence += min(travel, 0.5) * min(hand.bare + 0.3, 1) * np.interp(hand.area, _SIZEABLE, (0, 1))
        if not (contact := self.contact):
            self.contact = self._detect_contact()
            self._travel = 0
            return self.contact
        # Where a covered hand seems to be is no proof that it has left: it must be seen to move as well.
        self._travel = self._travel + travel if sample.speed > _RESTING / 2 else 0
        drift = float(np.linalg.norm(hand.at - contact.at)) / hand.width
        plain = min(each.hand.bare for each in list(self.samples)[-3:]) > IN_PLAIN_VIEW
        if min(drift, self._travel) > _HOPPED if plain else min(drift - 0.7, self._travel) > _LIFTED or drift > 3:
            contact.lifted_s = self.samples[-2].time_s
            self.contact = None
            self._last_contact = contact
        elif sample.speed < _RESTING:
            contact.add(sample)
        return None

    def land_unseen(self) -> ContactTrack:
        """It is out of sight beneath another arm, where it is taken to have come to rest."""
        last = self.last
        ahead = -last.hand.axis * min(last.speed * _LAST_MOMENT_S, 1) * last.hand.width
        stationary = HandSample(
            last.time_s + _LAST_MOMENT_S, _LAST_MOMENT_S, replace(last.hand, at=last.hand.at + ahead, step=0)
        )
        self.contact = ContactTrack.after(self.samples, [stationary])
        if last.speed > 2 * _RESTING:
            self.contact.error_s += _LAST_MOMENT_S + last.frame_s / 2
        return self.contact

    def _update_origin(self, sample: HandSample) -> None:
        """Along the hand's bearing. The nearer the edge it is, the less of a guess that is."""
        hand = sample.hand
        place = hand.at - self._half
        ring = self._half + _BEYOND * hand.width
        reach = max(float(((np.copysign(ring, hand.bearing) - place) / (hand.bearing + 1e-9)).min()), 0)
        origin = place + hand.bearing * reach
        self._origin += origin / np.linalg.norm(origin) * sample.frame_s / hand.spread**2 / (reach / hand.width + 4)

    def _detect_contact(self) -> ContactTrack | None:
        samples = list(self.samples)
        stationary = [
            each for each in samples if each.time_s > self.last.time_s - max(_REST_S, self.last.frame_s) - 1e-3
        ]
        if len(stationary) < 2 or max(sample.speed for sample in stationary) > _RESTING:
            return None
        contact = ContactTrack.after(samples, stationary)
        before = self._last_contact
        if before is None or before.lifted_s is None:
            return contact
        moved = np.linalg.norm(contact.at - before.at) / contact.hand.width
        if moved < _JOSTLED and contact.landed_s - before.lifted_s < _JOSTLED_S and before.speed > _SLAPPED:
            before.lifted_s = None  # another hand landed on it, and it only seemed to move
            return before
        if moved < 1 and contact.landed_s - before.landed_s < 1.5:
            contact.speed, contact.outward = (
                max(contact.speed, before.speed),
                before.outward,
            )  # a drop from a hover, or a slide
        return contact


def _mean(colours: np.ndarray, trust: np.ndarray) -> LogColour | None:
    weights = colours[:, 3] * trust
    return tuple((weights @ colours[:, :3] / weights.sum()).tolist()) if weights.sum() > 1 else None
