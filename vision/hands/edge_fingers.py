"""Notices fingers that slap a card at the picture's edge, where too little of a hand shows for it to be followed."""

from collections.abc import Sequence

import numpy as np

from referee.core.seats import clock_towards
from referee.observation.hands import Contact, TrackedHand
from vision.core import quads
from vision.core.frame_buffer import FrameBuffer
from vision.hands.tracker import HandFrame

_EDGE_WIDTHS = 1.2  # of a hand, from a card's middle to the picture's edge
_BEFORE_S, _AFTER_S = 0.4, 0.3  # round the slap on its twin
_SIDE_PX = 16
_SHOWS, _COVERED = 0.85, 0.65  # correlations with the card as it was, which a shadow hardly lowers
_LANDS_S = 0.02  # after it covers the card


def detect_fingers(
    card: int, quad: np.ndarray, slap: Contact, frame_buffer: FrameBuffer, hand_frames: Sequence[HandFrame]
) -> Contact | None:
    """A hand from the nearest edge, if the card was covered at about the time of the slap, and by no arm in view."""
    span = [hand_frame for hand_frame in hand_frames if -_BEFORE_S < hand_frame.time_s - slap.landed_s < _AFTER_S]
    if not span:
        return None
    size = np.array(span[0].arms.shape[::-1]) * span[0].shrink
    x, y = quad.mean(axis=0).tolist()
    margin_px, axis = min((x, (-1, 0)), (size[0] - x, (1, 0)), (y, (0, -1)), (size[1] - y, (0, 1)))
    if margin_px > _EDGE_WIDTHS * slap.width_px or (covered := _covering(quad, frame_buffer, span)) is None:
        return None
    before, hand_frame = covered
    if any(_lies_over(hand, np.array([x, y])) for hand in (*before.hands, *hand_frame.hands)):
        return None
    across, down = np.array([x, y]) + np.multiply(axis, 4 * slap.width_px) - size / 2
    return Contact(
        *(-1 - abs(card), (x, y), slap.width_px, clock_towards(across, down)),
        *((before.time_s + hand_frame.time_s) / 2 + _LANDS_S, hand_frame.time_s - before.time_s, slap.speed),
        axis=axis,
    )


def _covering(
    quad: np.ndarray, frame_buffer: FrameBuffer, span: Sequence[HandFrame]
) -> tuple[HandFrame, HandFrame] | None:
    """The frames on either side of the moment from which the card stays covered."""
    stored_frames = {stored.time_s: stored for stored in frame_buffer.between(span[0].time_s, span[-1].time_s)}
    span = [hand_frame for hand_frame in span if hand_frame.time_s in stored_frames]
    if len(span) < 3:
        return None

    def relief(hand_frame: HandFrame) -> np.ndarray:
        face = quads.rectify(stored_frames[hand_frame.time_s].image, quads.grown(quad, 1.15), 3 * _SIDE_PX).astype(
            np.float32
        )
        logs = np.log(face.reshape(_SIDE_PX, 3, _SIDE_PX, 3, 3).mean(axis=(1, 3)) + 16)
        logs -= logs.mean(axis=(0, 1))
        return np.asarray(logs.ravel() / (np.linalg.norm(logs) + 1e-6))

    first = relief(span[0])
    if first @ relief(span[1]) < _SHOWS or first @ relief(span[-1]) > _COVERED:
        return None
    shows = 1
    covered = len(span) - 1
    while covered - shows > 1:
        middle = (shows + covered) // 2
        shows, covered = (middle, covered) if first @ relief(span[middle]) > _COVERED else (shows, middle)
    return span[shows], span[covered]


def _lies_over(hand: TrackedHand, place: np.ndarray) -> bool:
    """The hand, or the arm behind it."""
    offset = (place - hand.at) / hand.width_px
    along, across = offset @ hand.axis, offset @ (hand.axis[1], -hand.axis[0])
    return bool(along > -1.7 and abs(across) < 1.1)
