"""The glow that shows a child where two faces differ."""

import cv2
import numpy as np

_SIDE_PX = 256
_GAP_PX = 21  # differences that lie closer share a ring; less leaves slivers between rings, which look ringed too
_MOST_RINGED = 0.35  # of the card; with more, the eye takes a ring to be round the rest, which is the same
_RING_PX = 9
_PINK = (170, 60, 255)


def patches(differs: np.ndarray) -> list[np.ndarray] | None:
    """Return the outlines of the patches in which a mask is set, or None if they are too much of the card to ring."""
    mask = cv2.resize(differs, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_NEAREST)
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_GAP_PX, _GAP_PX)))
    outlines = list(cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    return outlines if outlines and sum(map(cv2.contourArea, outlines)) <= _MOST_RINGED * _SIDE_PX**2 else None


def glow_png(outlines: list[np.ndarray]) -> bytes:
    """Return a picture to lay over a face: a ring round each of the `patches`, which hides nothing within it."""
    rings = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    cv2.drawContours(rings, outlines, -1, 255, 2 * _RING_PX)
    cv2.drawContours(rings, outlines, -1, 0, cv2.FILLED)
    picture = np.dstack([np.full((_SIDE_PX, _SIDE_PX, 3), _PINK, np.uint8), cv2.GaussianBlur(rings, (0, 0), 2)])
    return cv2.imencode(".png", picture)[1].tobytes()
