"""The matcher's input: two faces laid over each other, and what differs between them."""

import math

import cv2
import numpy as np

from vision.core import quads
from vision.matching.alignment import align
from vision.matching.faces import FACE_PX, Face

# The channels, which `pair_up` describes.
FIRST = slice(0, 3)
SECOND = slice(3, 6)
DIFFERENCE = slice(6, 9)
EXCESS = slice(9, 12)
HIDDEN = 12
SLIDE = 13
SMALLNESS = 14
DOUBT = 15
PAIR_CHANNELS = 16
MOST_UNITS = 127 / 24
"""No channel goes further from 0, so that training can keep pairs in 8 bits."""
_GRID = np.dstack(np.meshgrid(*[np.arange(FACE_PX, dtype=np.float32)] * 2))
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SLIDE_PX = 4  # one unit of `SLIDE`
_USUAL_ERRORS = 0.02  # of two outlines together, at which `DOUBT` is 0


def pair_up(first: Face, second: Face, turn: int) -> np.ndarray:
    """Return the second face turned and laid over the first, (PAIR_CHANNELS, FACE_PX, FACE_PX).

    `FIRST` and `SECOND` are their log colours, and `DIFFERENCE` that of their reliefs. `EXCESS` counts only what lies
    outside the range of the other face's neighbouring pixels, both ways round and after a slight warp, so that a line
    a little out of place costs nothing and a missing stroke costs much. Then come what either hides, how far the second
    had to slide, how small the smaller card was in its picture, and how doubtful their outlines are.
    """
    flow, warp = align(first, second, turn)
    layers = [quads.turned(layer, turn) for layer in (second.logs, second.relief, second.hidden)]
    logs, relief, hidden = (quads.sampled(layer, _GRID + flow) for layer in layers)
    pair = _channels(first, logs, relief, quads.sampled(layers[1], _GRID + flow + warp), hidden, second.width_px)
    pair[SLIDE] = cv2.magnitude(*cv2.split(flow)) / _SLIDE_PX
    pair[DOUBT] = math.log((first.corner_error + second.corner_error) / _USUAL_ERRORS + 0.1)
    return pair


def pair_as_laid(first: Face, second: Face) -> np.ndarray:
    """Return the same channels for two faces that already lie over each other."""
    return _channels(first, second.logs, second.relief, second.relief, second.hidden, second.width_px)


def swap_faces(pairs: np.ndarray) -> np.ndarray:
    """Return (n, PAIR_CHANNELS, h, w) pairs with their two faces exchanged."""
    parts = pairs[:, SECOND], pairs[:, FIRST], -pairs[:, DIFFERENCE], -pairs[:, EXCESS], pairs[:, HIDDEN:]
    return np.concatenate(parts, axis=1)


def _channels(
    first: Face, logs: np.ndarray, relief: np.ndarray, warped: np.ndarray, hidden: np.ndarray, width_px: float
) -> np.ndarray:
    pair = np.zeros((PAIR_CHANNELS, FACE_PX, FACE_PX), np.float32)
    excess = _beyond(first.relief, warped) - _beyond(warped, first.relief)
    pair[FIRST], pair[SECOND], pair[DIFFERENCE], pair[EXCESS] = (
        each.transpose(2, 0, 1) for each in (first.logs, logs, first.relief - relief, 2 * excess)
    )
    level = np.array(cv2.mean(first.logs + logs)[:3] * 2, np.float32) / 2
    pair[: SECOND.stop] = (pair[: SECOND.stop] - level[:, None, None]) * 2
    pair[HIDDEN] = np.maximum(first.hidden, hidden)
    pair[:HIDDEN] *= 1 - pair[HIDDEN]
    pair[SMALLNESS] = max(FACE_PX / min(first.width_px, width_px) - 0.5, 0)
    return pair.clip(-MOST_UNITS, MOST_UNITS, out=pair)


def _beyond(relief: np.ndarray, other: np.ndarray) -> np.ndarray:
    within = cv2.min(cv2.max(relief, cv2.erode(other, _NEIGHBOURS)), cv2.dilate(other, _NEIGHBOURS))
    return np.asarray(relief - within)
