"""Shows people where two faces differ."""

import cv2
import numpy as np

from vision.matching.faces import DIFFERENCE, FACE_PX, Face, pair_up

_ZOOM, _GAP_PX = 4, 12
_DIFFERS = 0.6  # in relief, after smoothing; lower rings noise and glare on true twins
_MARK = (136, 46, 255, 255)


def where_they_differ(first: Face, second: Face) -> tuple[int, np.ndarray]:
    """The quarter turns clockwise that fit the second to the first, and a uint8 mask, `_ZOOM` times their size."""
    turn = int((second.sketches @ first.sketches[0]).argmax())
    difference = cv2.GaussianBlur(
        np.ascontiguousarray(pair_up(first, second, turn)[DIFFERENCE].transpose(1, 2, 0)), (0, 0), 1.2
    )
    strength = cv2.GaussianBlur(np.sqrt((difference**2).mean(axis=2)), (0, 0), 1.2)
    side_px, rim_px = FACE_PX * _ZOOM, 4 * _ZOOM
    differs = cv2.resize(strength, (side_px, side_px), interpolation=cv2.INTER_CUBIC) > _DIFFERS
    return -turn % 4, np.pad(differs[rim_px:-rim_px, rim_px:-rim_px], rim_px).astype(np.uint8)


def side_by_side(first: Face, second: Face) -> np.ndarray:
    """BGRA: the second turned to fit the first, and a line round each place where they differ."""
    (turn, inner), side_px = where_they_differ(first, second), FACE_PX * _ZOOM
    outlines = cv2.findContours(inner, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    picture = np.zeros((side_px, 2 * side_px + _GAP_PX, 4), np.uint8)
    for left, face in ((0, first.picture), (side_px + _GAP_PX, np.rot90(second.picture, -turn))):
        large = cv2.resize(np.ascontiguousarray(face), (side_px, side_px), interpolation=cv2.INTER_CUBIC)
        picture[:, left : left + side_px] = cv2.cvtColor(large, cv2.COLOR_BGR2BGRA)
        for colour, thickness in (((255,) * 4, 7), (_MARK, 3)):
            cv2.drawContours(picture, outlines, -1, colour, thickness, cv2.LINE_AA, offset=(left, 0))
    return picture
