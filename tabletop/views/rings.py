"""The rings that show where two faces differ."""

import cv2
import numpy as np

from referee.observation.layout import Point

_SIDE_PX = 256
_GAP_PX = 21  # differences that lie closer share a ring; less leaves slivers between rings, which look ringed too
_MOST_RINGED = 0.35  # of the card; with more, the eye takes a ring to be round the rest, which is the same
_CLEARANCE_PX = 7  # between a patch and its ring; less lets the ring's line hide the patch's rim

Ring = list[Point]
"""An outline, in shares of the face's width and height."""


def rings_round(differs: np.ndarray) -> list[Ring]:
    """Return a ring round each patch in which a mask is set, or none if they are too much of the card to ring."""
    mask = cv2.resize(differs, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_NEAREST)
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _disc(_GAP_PX))
    if sum(map(cv2.contourArea, _outlines(joined))) > _MOST_RINGED * _SIDE_PX**2:
        return []
    outlines = _outlines(cv2.dilate(joined, _disc(2 * _CLEARANCE_PX + 1)))
    corners = (cv2.approxPolyDP(outline, 0.8, closed=True)[:, 0] for outline in outlines)
    return [[(x, y) for x, y in ((each + 0.5) / _SIDE_PX).round(3).tolist()] for each in corners]


def _disc(width_px: int) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width_px, width_px))


def _outlines(mask: np.ndarray) -> list[np.ndarray]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
