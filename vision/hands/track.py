"""One hand from frame to frame. Lengths are in hand widths, and speeds in hand widths a second."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from referee.core.seats import clock_towards
from referee.observation.hands import LogColour
from vision.hands.contacts import IN_PLAIN_VIEW, STATIONARY_SPEED, ContactTrack, HandSample
from vision.hands.detector import HandDetection

_STATIONARY_S = 0.05  # longer misses a quick tap
_LIFTED = 0.5  # travel that ends a contact; lower ends it when another hand lands on it
_HOPPED = 0.25  # the same, for a hand in plain view
_JOSTLED = 0.5  # a slap that lands again within this is the same; more joins two slaps
_JOSTLED_S = 0.15
_SLAPPED_SPEED = 9.0  # only a hand that landed faster is expected to stay
_STAYS_S = 0.22  # for so long; longer loses a hand that snatches its card
_FLYING_SPEED = 16.0  # a detection so fast cannot then be it
_LONG_STEP = 0.4  # from which the network makes a step too short; lower takes a jittery reach for a slap
_BRAKED = 0.5  # of its top speed; higher takes a hand that was lost in flight to have landed
_BRAKING_FRAMES = 4
_LEAST_CELLS = 5  # that show a colour; fewer trust a blur
_BLURRING_SPEED = 15.0  # at which a colour counts half
_OTHER_COLOUR = 1.0  # a distance in logs; lower breaks tracks in changing light
_MOST_UNLIKE = 0.8
# What `match_cost` tolerates. Wider swaps two hands, and narrower breaks a fast one's track.
_LEAST_SLACK = 0.5  # besides the two detections' spreads
_ALONG = 1.6, 1.2  # the arm: in slacks, and in steps
_ACROSS = 0.8, 0.8
_TURN = 0.55, 0.08  # of its axis, in radians: at rest, and for each hand width of its step
_STEP_GAIN = 1.2  # the network's steps are short
_MOST_FRAMES = 3  # for which an unseen hand is taken to go on
_LAST_MOMENT_S = 0.03  # for which a hand goes on after it was last seen
_MOST_UNSEEN = 0.5  # and how far, since it brakes; further puts it beyond its card
_PLAIN_SPREAD = 0.42  # of a detection that counts as evidence
_CONFIRMED = 0.3  # so far must be travelled in plain view; lower confirms shadows
_WHOLE_HAND = 1.0  # `HandDetection.bare` from which a hand is evidence without moving; lower confirms shadows
_SHARP_SPREAD = 0.24  # if its spread is under this, too
_SIZEABLE = 1.1, 1.8  # `HandDetection.area` from which travel counts, and counts in full
_SHOULDER_BEYOND = 1, 6  # outside the picture: as far as the arm reaches in, within these
_MOST_SAMPLES = 150
_EXPLAINED_S = 0.15  # a hidden hand is confirmed after so long; shorter invents hands under others
_COVERED_DRIFT = 0.7  # by which a covered hand may seem to move; more keeps a contact after it has left
_MOST_DRIFT = 3  # beyond this it has left, whether or not it was seen to move
_SAME_SLAP_S = 1.5  # a landing so soon, and within a hand's width, goes on with the last: a drop or a slide


class HandTrack:
    """One hand's latest detections, and its contact while it is on the table."""

    def __init__(self, track_id: int, size: tuple[int, int]) -> None:
        self.id = track_id
        self._half = np.array(size) / 2
        self.samples: deque[HandSample] = deque(maxlen=_MOST_SAMPLES)
        self.contact: ContactTrack | None = None
        self._last_contact: ContactTrack | None = None
        self._origin = np.zeros(2)
        self._colours = np.zeros((2, 4))
        """Of its skin and its sleeve: the weighted sums of their logs, and the sum of the weights."""
        self._evidence = 0.0
        self._travel = 0.0

    @property
    def last(self) -> HandSample:
        return self.samples[-1]

    @property
    def confirmed(self) -> bool:
        """Whether it has shown itself plainly, or travelled. What is made of a shadow does neither for long."""
        return self._evidence > _CONFIRMED and len(self.samples) > 1

    @property
    def is_moving(self) -> bool:
        """Whether it has moved since it was last seen in its contact."""
        return self.contact is None or self.last.time_s > self.contact.seen_s

    def add_evidence(self, seconds: float) -> None:
        """Count towards confirming it, since it shows plainly, or else is under another hand or at the edge."""
        self._evidence += _CONFIRMED * seconds / _EXPLAINED_S

    @property
    def outward(self) -> bool:
        hand = self.last.hand
        before = self.samples[max(len(self.samples) - 2, 0)].hand
        return bool((hand.at - before.at) @ hand.axis <= 0)

    @property
    def is_braking(self) -> bool:
        """Whether it was last seen near the end of a slap."""
        top_speed = max(sample.speed for sample in list(self.samples)[-_BRAKING_FRAMES:])
        return self.outward and top_speed > _FLYING_SPEED and self.last.speed < _BRAKED * top_speed

    @property
    def clock(self) -> float:
        return clock_towards(*self._origin)

    @property
    def appearance(self) -> tuple[LogColour | None, LogColour | None]:
        """Its skin and its sleeve, from the frames in which it is sharpest and least covered."""
        skin, sleeve = self._colours.tolist()
        return _mean_colour(skin), _mean_colour(sleeve)

    def match_cost(self, hand: HandDetection, time_s: float) -> float:
        """Return under 1 if that may be this hand. Two hands of one player pass close, but their arms point apart."""
        last = self.last.hand
        since_s = time_s - self.last.time_s
        frames = min(since_s / self.last.frame_s, _MOST_FRAMES)
        step = (hand.step + last.step) / 2 * frames * _STEP_GAIN
        heading = -last.axis
        if len(self.samples) > 1 and np.linalg.norm(moved := last.at - self.samples[-2].hand.at) > last.width / 3:
            heading = moved / math.hypot(*moved)
        elif self.contact:
            heading = last.axis * np.sign((hand.at - last.at) @ last.axis)
        off = hand.at - (last.at + heading * step)
        along, across = off @ last.axis, off @ (last.axis[1], -last.axis[0])
        slack = last.width * (_LEAST_SLACK + last.spread + hand.spread)
        turned = math.dist(hand.axis, last.axis) / (_TURN[0] + _TURN[1] * step / last.width)
        overshoot = along / (_ALONG[0] * slack + _ALONG[1] * step)
        swerve = across / (_ACROSS[0] * slack + _ACROSS[1] * step)
        # A hand that has just slapped stays a moment, so one that flies over it is another.
        fresh = self.contact and self.contact.speed > _SLAPPED_SPEED and time_s - self.contact.landed_s < _STAYS_S
        flying = hand.step / hand.width / self.last.frame_s / _FLYING_SPEED if fresh else 0
        return math.hypot(overshoot, swerve, turned, flying, self._colour_distance(hand))

    def _colour_distance(self, hand: HandDetection) -> float:
        """Compare sleeves, or else skin. Blur mixes the table in, so it never rules a hand out alone."""
        last = self.last.hand
        for then, now in ((last.sleeve, hand.sleeve), (last.skin, hand.skin)):
            if min(then[3], now[3]) >= _LEAST_CELLS:
                return min(math.dist(then[:3], now[:3]) / _OTHER_COLOUR, _MOST_UNLIKE)
        return 0

    def add(self, sample: HandSample) -> ContactTrack | None:
        """Take in a detection, and return a contact that has just begun."""
        sample = self._with_whole_step(sample)
        self.samples.append(sample)
        self._update_origin(sample)
        self._update_colours(sample)
        hand = sample.hand
        travel = sample.speed * sample.frame_s
        if hand.spread < _PLAIN_SPREAD and (len(self.samples) > 1 or hand.bare > IN_PLAIN_VIEW):
            shown = min(travel, 0.5) * min(hand.bare + 0.3, 1) * np.interp(hand.area, _SIZEABLE, (0, 1))
            self._evidence += min(shown, _CONFIRMED)  # one frame is never enough
        if hand.bare > _WHOLE_HAND and hand.spread < _SHARP_SPREAD:
            self.add_evidence(sample.frame_s)
        if not (contact := self.contact):
            self.contact = self._detect_contact()
            self._travel = 0
            return self.contact
        # Where a covered hand seems to be is no proof that it has left: it must be seen to move as well.
        self._travel = self._travel + travel if sample.speed > STATIONARY_SPEED / 2 else 0
        drift = math.dist(hand.at, contact.at) / hand.width
        plain = min(each.hand.bare for each in list(self.samples)[-3:]) > IN_PLAIN_VIEW
        hopped = min(drift, self._travel) > _HOPPED
        doubt = 0 if hand.bare > IN_PLAIN_VIEW else _COVERED_DRIFT
        lifted = min(drift - doubt, self._travel) > _LIFTED or drift > _MOST_DRIFT
        if hopped if plain else lifted:
            contact.lifted_s = self.samples[-2].time_s
            self.contact = None
            self._last_contact = contact
        elif sample.speed < STATIONARY_SPEED:
            contact.add(sample)
        return None

    def _with_whole_step(self, sample: HandSample) -> HandSample:
        """Return a fast sample with the step that its track shows."""
        if not self.samples or sample.hand.step < _LONG_STEP * sample.hand.width:
            return sample
        step = math.dist(sample.hand.at, self.last.hand.at) * sample.frame_s / (sample.time_s - self.last.time_s)
        return replace(sample, hand=replace(sample.hand, step=max(sample.hand.step, step)))

    def land_unseen(self) -> ContactTrack:
        """Return a contact where it went out of sight, beneath another arm."""
        last = self.last
        ahead = -last.hand.axis * min(last.speed * _LAST_MOMENT_S, _MOST_UNSEEN) * last.hand.width
        stationary = HandSample(
            last.time_s + _LAST_MOMENT_S, _LAST_MOMENT_S, replace(last.hand, at=last.hand.at + ahead, step=0)
        )
        self.contact = ContactTrack.after(self.samples, [stationary])
        if last.speed > 2 * STATIONARY_SPEED:
            self.contact.error_s += _LAST_MOMENT_S + last.frame_s / 2
        return self.contact

    def _update_colours(self, sample: HandSample) -> None:
        hand = sample.hand
        trust = min(hand.bare, IN_PLAIN_VIEW) ** 2 / (1 + sample.speed / _BLURRING_SPEED)
        for total, (*logs, cells) in zip(self._colours, (hand.skin, hand.sleeve), strict=True):
            total += np.multiply((*logs, 1), cells * trust)

    def _update_origin(self, sample: HandSample) -> None:
        """Refine where its player sits. A stretched arm points there, but a bent one only shows where it comes in."""
        hand = sample.hand
        place = hand.at - self._half
        beyond = float(np.clip(hand.reach, *_SHOULDER_BEYOND))
        ring = self._half + beyond * hand.width
        way = max(float(((np.copysign(ring, hand.bearing) - place) / (hand.bearing + 1e-9)).min()), 0)
        origin = place + hand.bearing * way
        self._origin += origin / np.linalg.norm(origin) * sample.frame_s / hand.spread**2 * beyond

    def _detect_contact(self) -> ContactTrack | None:
        since_s = self.last.time_s - max(_STATIONARY_S, self.last.frame_s) - 1e-3
        stationary = [each for each in self.samples if each.time_s > since_s]
        if len(stationary) < 2 or max(sample.speed for sample in stationary) > STATIONARY_SPEED:
            return None
        contact = ContactTrack.after(self.samples, stationary)
        before = self._last_contact
        if before is None or before.lifted_s is None:
            return contact
        moved = math.dist(contact.at, before.at) / contact.hand.width
        if moved < _JOSTLED and contact.landed_s - before.lifted_s < _JOSTLED_S and before.speed > _SLAPPED_SPEED:
            before.lifted_s = None  # another hand landed on it, and it only seemed to move
            return before
        if moved < 1 and contact.landed_s - before.landed_s < _SAME_SLAP_S:
            contact.speed = max(contact.speed, before.speed)
            contact.outward = before.outward
        return contact


def _mean_colour(sums: list[float]) -> LogColour | None:
    *logs, weight = sums
    return tuple(each / weight for each in logs) if weight > 1 else None
