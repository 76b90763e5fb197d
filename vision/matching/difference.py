"""Shows people where two faces differ."""

import cv2
import numpy as np

from vision.matching.faces import FACE_PX, Face
from vision.matching.matcher import Matcher

_ZOOM = 4
_GAP_PX = 12
_MARK = (136, 46, 255, 255)


def where_they_differ(matcher: Matcher, first: Face, second: Face) -> tuple[int, np.ndarray]:
    """Return the quarter turns clockwise that fit the second to the first, and a mask `_ZOOM` times their size."""
    comparison = matcher.compare(first, second)
    side_px = FACE_PX * _ZOOM
    differs = cv2.resize(comparison.differs, (side_px, side_px), interpolation=cv2.INTER_CUBIC) > 0.5
    return -comparison.turn % 4, differs.astype(np.uint8)


def side_by_side(matcher: Matcher, first: Face, second: Face) -> np.ndarray:
    """Return both in BGRA, the second turned to fit, with a line round each place where they differ."""
    turn, inner = where_they_differ(matcher, first, second)
    side_px = FACE_PX * _ZOOM
    outlines = cv2.findContours(inner, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    picture = np.zeros((side_px, 2 * side_px + _GAP_PX, 4), np.uint8)
    for left, face in ((0, first.picture), (side_px + _GAP_PX, np.rot90(second.picture, -turn))):
        large = cv2.resize(np.ascontiguousarray(face), (side_px, side_px), interpolation=cv2.INTER_CUBIC)
        picture[:, left : left + side_px] = cv2.cvtColor(large, cv2.COLOR_BGR2BGRA)
        for colour, thickness in (((255,) * 4, 7), (_MARK, 3)):
            cv2.drawContours(picture, outlines, -1, colour, thickness, cv2.LINE_AA, offset=(left, 0))
    return picture
