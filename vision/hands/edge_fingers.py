"""Notices fingers that slap a card at the picture's edge, where too little of a hand shows for it to be followed."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from referee.core.seats import clock_towards
from referee.observation.hands import Contact, TrackedHand
from vision.core import quads
from vision.core.arrays import Quad, Vector, size_of
from vision.core.frame_buffer import FrameBuffer
from vision.hands.tracker import HandFrame
from vision.matching.faces import shrunk

_EDGE_WIDTHS = 1.2  # of a hand, from a card's middle to the picture's edge
_BEFORE_S = 0.4  # searched round the slap on its twin; longer takes a flip for a slap
_AFTER_S = 0.3
_SIDE_PX = 16
_SHOWS = 0.85  # correlation with the card as it was, which a shadow hardly lowers
_COVERED = 0.65  # higher takes a shadow for fingers
_LANDS_S = 0.02  # after it covers the card
_FINGERS_REACH = 1.7  # hand widths ahead of its middle; more puts more coverings down to a hand in view
_ARM_REACH = 1.1  # and to either side


def detect_fingers(
    card: int, quad: Quad, slap: Contact, frame_buffer: FrameBuffer, hand_frames: Sequence[HandFrame]
) -> Contact | None:
    """Return a hand from the nearest edge, if the card was covered about when slapped, and by no arm in view."""
    span = [hand_frame for hand_frame in hand_frames if -_BEFORE_S < hand_frame.time_s - slap.landed_s < _AFTER_S]
    if not span:
        return None
    size = np.array(size_of(span[0].arms)) * span[0].shrink
    middle = quad.mean(axis=0)
    x, y = middle.tolist()
    margin_px, axis = min((x, (-1, 0)), (size[0] - x, (1, 0)), (y, (0, -1)), (size[1] - y, (0, 1)))
    if margin_px > _EDGE_WIDTHS * slap.width_px or (covered := _covering(quad, frame_buffer, span)) is None:
        return None
    before, hand_frame = covered
    if any(_lies_over(hand, middle) for hand in (*before.hands, *hand_frame.hands)):
        return None
    across, down = middle + np.multiply(axis, 4 * slap.width_px) - size / 2
    return Contact(
        hand=-1 - abs(card),
        at=(x, y),
        width_px=slap.width_px,
        clock=clock_towards(across, down),
        landed_s=(before.time_s + hand_frame.time_s) / 2 + _LANDS_S,
        error_s=hand_frame.time_s - before.time_s,
        speed=slap.speed,
        axis=axis,
    )


def _covering(quad: Quad, frame_buffer: FrameBuffer, span: Sequence[HandFrame]) -> tuple[HandFrame, HandFrame] | None:
    """The frames on either side of the moment from which the card stays covered."""
    stored_frames = {stored.time_s: stored for stored in frame_buffer.between(span[0].time_s, span[-1].time_s)}
    span = [hand_frame for hand_frame in span if hand_frame.time_s in stored_frames]
    if len(span) < 3:
        return None

    def relief(hand_frame: HandFrame) -> np.ndarray:
        face = quads.rectify(stored_frames[hand_frame.time_s].image, quads.grown(quad, 1.15), 3 * _SIDE_PX)
        logs = np.log(shrunk(face.astype(np.float32), _SIDE_PX) + 16)
        logs -= logs.mean(axis=(0, 1))
        return np.asarray(logs.ravel() / (np.linalg.norm(logs) + 1e-6))

    first = relief(span[0])
    if first @ relief(span[1]) < _SHOWS or first @ relief(span[-1]) > _COVERED:
        return None
    span.reverse()
    shows = bisect_left(span, True, 1, len(span) - 2, key=lambda each: first @ relief(each) > _COVERED)
    return span[shows], span[shows - 1]


def _lies_over(hand: TrackedHand, place: Vector) -> bool:
    """Return whether the hand, or the arm behind it, is over a place."""
    offset = (place - hand.at) / hand.width_px
    along, across = offset @ hand.axis, offset @ (hand.axis[1], -hand.axis[0])
    return bool(along > -_FINGERS_REACH and abs(across) < _ARM_REACH)
