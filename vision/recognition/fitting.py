"""Lays a deck's picture over a face."""

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Planes, Points, Quad
from vision.recognition.ink_map import COARSE_PX

UNMOVED = np.zeros((4, 2), np.float32)
# Wider than between twins on one table: a card may be held in a hand, or cut crooked at home.
_MOST_SLIDE = 0.22
_SPRING = 0.0004  # towards the outline as it was found; stiffer keeps more of that outline's error
_STEPS = 7  # more align from further off, more slowly
_SETTLED_PX = 0.12  # a smaller step is the last
_SPREAD = np.array([[0, 0, 0, 1]] * 4, np.float32)  # the last layer, into all four
_UNIT = ((quads.SQUARE + 1) / 2).astype(np.float32)


def _pulls() -> np.ndarray:
    """(pixels, 2, 8): how each pixel follows each corner's x and y, in perspective."""
    places = (np.argwhere(np.ones((COARSE_PX, COARSE_PX)))[:, ::-1] + 0.5) / COARSE_PX
    nudged = (cv2.getPerspectiveTransform(_UNIT, _UNIT + each.reshape(4, 2)) for each in np.eye(8, dtype="f") / 1000)
    return np.dstack([(quads.mapped(places, each) - places) * 1000 for each in nudged]).astype("f")


_PULLS = _pulls()


def warped(layers: Planes, corners: Points, *, back: bool = False) -> Planes:
    """Return the layers with their (4, 2) corners moved by shares of the width. What lies beyond them is 0."""
    side_px = len(layers)
    matrix = cv2.getPerspectiveTransform(_UNIT * side_px - 0.5, (_UNIT + corners) * side_px - 0.5)
    flags = cv2.INTER_LINEAR | (0 if back else cv2.WARP_INVERSE_MAP)
    return cv2.warpPerspective(layers, matrix, (side_px, side_px), flags=flags)


def corrected_quad(quad: Quad, corners: Points) -> Quad:
    """The outline that a face should have had, if a picture fitted it with these `corners`."""
    to_face = cv2.getPerspectiveTransform(_UNIT + corners, _UNIT)
    to_frame = quads.homography(_UNIT, quad)
    return quads.mapped(_UNIT, to_frame @ to_face).astype(float)


class FaceAligner:
    """An aligner of pictures with one face: Gauss-Newton on the face's slopes, so that a step is one product."""

    def __init__(self, coarse: Planes) -> None:
        self._face = coarse
        slopes = np.stack(
            [cv2.Sobel(coarse, -1, dx, 1 - dx, ksize=1, scale=0.5).reshape(-1, 4) for dx in (1, 0)], axis=2
        )
        slopes[:, 3] = 0
        jacobian = (slopes @ _PULLS).reshape(-1, 8)
        weighted = np.ascontiguousarray(jacobian.T) * np.repeat(coarse[..., 3].ravel(), 4)
        hessian = weighted @ jacobian
        spring = (_SPRING * np.trace(hessian) + 1e-6) * np.eye(8)
        inverse = np.linalg.inv(hessian + spring)
        self._step = (inverse / COARSE_PX).astype(np.float32) @ weighted
        self._recoil = (inverse @ spring).astype(np.float32)

    def align(self, coarse: Planes, corners: Points, steps: int = _STEPS) -> Points:
        """Return the best `corners` for `warped`, from a start."""
        for _ in range(steps):
            picture = warped(coarse, corners)
            error = (picture - self._face) * cv2.transform(picture, _SPREAD)
            step = self._step @ error.ravel() + self._recoil @ corners.ravel()
            corners = np.clip(corners - step.reshape(4, 2), -_MOST_SLIDE, _MOST_SLIDE)
            if abs(step).max() < _SETTLED_PX / COARSE_PX:
                break
        return corners
