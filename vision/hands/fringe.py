"""Notices fingers that slap a card at the picture's edge, where too little of a hand shows for it to be followed."""

from collections.abc import Sequence

import numpy as np

from referee.core.seats import clock_towards
from referee.observation.hands import Touch
from vision.core import quads
from vision.core.frame_buffer import Tape
from vision.hands.tracker import Glance, Seen

_EDGE_WIDTHS = 1.2  # of a hand, from a card's middle to the picture's edge
_BEFORE_S, _AFTER_S = 0.4, 0.3  # round the slap on its twin
_SIDE_PX = 16
_SHOWS, _COVERED = 0.85, 0.65  # correlations with the card as it was, which a shadow hardly lowers
_LANDS_S = 0.02  # after it covers the card


def fingers_on(card: int, quad: np.ndarray, slap: Touch, tape: Tape, glances: Sequence[Glance]) -> Touch | None:
    """A hand from the nearest edge, if the card was covered at about the time of the slap, and by no arm in view."""
    span = [glance for glance in glances if -_BEFORE_S < glance.time_s - slap.landed_s < _AFTER_S]
    if not span:
        return None
    size, (x, y) = np.array(span[0].arms.shape[::-1]) * span[0].shrink, quad.mean(axis=0).tolist()
    margin_px, axis = min((x, (-1, 0)), (size[0] - x, (1, 0)), (y, (0, -1)), (size[1] - y, (0, 1)))
    if margin_px > _EDGE_WIDTHS * slap.width_px or (covered := _covering(quad, tape, span)) is None:
        return None
    before, glance = covered
    if any(_lies_over(hand, np.array([x, y])) for hand in (*before.hands, *glance.hands)):
        return None
    across, down = np.array([x, y]) + np.multiply(axis, 4 * slap.width_px) - size / 2
    return Touch(
        *(-1 - abs(card), (x, y), slap.width_px, clock_towards(across, down)),
        *((before.time_s + glance.time_s) / 2 + _LANDS_S, glance.time_s - before.time_s, slap.speed),
        axis=axis,
    )


def _covering(quad: np.ndarray, tape: Tape, span: Sequence[Glance]) -> tuple[Glance, Glance] | None:
    """The frames on either side of the moment from which the card stays covered."""
    stills = {still.time_s: still for still in tape.between(span[0].time_s, span[-1].time_s)}
    span = [glance for glance in span if glance.time_s in stills]
    if len(span) < 3:
        return None

    def relief(glance: Glance) -> np.ndarray:
        face = quads.rectify(stills[glance.time_s].image, quads.grown(quad, 1.15), 3 * _SIDE_PX).astype(np.float32)
        logs = np.log(face.reshape(_SIDE_PX, 3, _SIDE_PX, 3, 3).mean(axis=(1, 3)) + 16)
        logs -= logs.mean(axis=(0, 1))
        return np.asarray(logs.ravel() / (np.linalg.norm(logs) + 1e-6))

    first = relief(span[0])
    if first @ relief(span[1]) < _SHOWS or first @ relief(span[-1]) > _COVERED:
        return None
    shows, covered = 1, len(span) - 1
    while covered - shows > 1:
        middle = (shows + covered) // 2
        shows, covered = (middle, covered) if first @ relief(span[middle]) > _COVERED else (shows, middle)
    return span[shows], span[covered]


def _lies_over(hand: Seen, place: np.ndarray) -> bool:
    """The hand, or the arm behind it."""
    offset = (place - hand.at) / hand.width_px
    along, across = offset @ hand.axis, offset @ (hand.axis[1], -hand.axis[0])
    return bool(along > -1.7 and abs(across) < 1.1)
