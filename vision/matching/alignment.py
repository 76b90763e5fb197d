"""Lays one face over another: by its corners, as far as they can be wrong, and then by a slight smooth warp."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Planes, Points, Quad
from vision.matching.faces import COARSE_PX, FACE_PX, Face, window

# For twins, all as shares of the width, from between exact outlines to between the most doubtful. Stretch is what
# scales one periodic pattern onto another, so it has to be earned.
_SHIFTS = (0.05, 0.125)
_STRETCHES = (0.02, 0.08)
_DOUBTFUL_ERRORS = 0.025  # the sum of two `Face.corner_error`s that earns the most
_STIFFNESS = 6.0  # see `Slack.stiffness`
_MOST_WARP = 0.025  # a bent card, a lens, a carver's hand
_WARP_STIFFNESS = 0.06  # lower lets noise warp the bare parts of a face
_SHIFT_COST = 0.01  # in correlation, for each pixel squared: of a pattern's repeats, the nearest is taken
_WARP_SIGMA_PX = 3.0  # narrower follows single strokes, and so forgives them
_STEPS = 7  # more align from further off, more slowly
_SETTLED_PX = 0.08  # a smaller step is the last

UNMOVED = np.zeros((4, 2), np.float32)
_UNIT = ((quads.SQUARE + 1) / 2).astype(np.float32)
_GRID = np.dstack(np.meshgrid(*[np.arange(COARSE_PX, dtype=np.float32)] * 2))
_WINDOW = window(COARSE_PX)
_SUM = np.ones((1, 3), np.float32)


def _pulls() -> np.ndarray:
    """Return how each pixel of a coarse face follows each corner's x and y, in perspective: (pixels, 2, 8)."""
    places = (_GRID.reshape(-1, 2).astype(float) + 0.5) / COARSE_PX
    nudged = (cv2.getPerspectiveTransform(_UNIT, _UNIT + each.reshape(4, 2)) for each in np.eye(8, dtype="f") / 1000)
    return np.dstack([(quads.mapped(places, each) - places) * 1000 for each in nudged]).astype("f")


_PULLS = _pulls()


@dataclass(frozen=True)
class Slack:
    """How far an outline may be wrong, in shares of its width."""

    shift: float
    stretch: float
    """Of each corner, beyond the shift of all four."""
    stiffness: float
    """Of the springs that hold the corners where they began. Stiffer keeps more of the outline's error."""


LOOSE = Slack(0.22, 0.22, 0.03)
"""For a card that is held in a hand, or cut crooked at home. It would scale one periodic pattern onto another."""


class FaceAligner:
    """An aligner of pictures with one face: robust Gauss-Newton on the face's slopes, so that a step is one product."""

    def __init__(self, coarse: Planes, weights: np.ndarray = _WINDOW) -> None:
        """`coarse` is (COARSE_PX, COARSE_PX, 3) of local contrast, and `weights` say where it counts."""
        self._face = coarse
        self.slopes = np.stack([cv2.Sobel(coarse, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0)])
        jacobian = (self.slopes.reshape(2, -1, 3).transpose(1, 2, 0) @ _PULLS).reshape(-1, 8)
        self._weighted = np.ascontiguousarray(jacobian.T) * np.repeat(weights.ravel(), 3)
        self._hessian = self._weighted @ jacobian

    def align(self, coarse: Planes, start: Points, slack: Slack = LOOSE, steps: int = _STEPS) -> Points:
        """Return the best `corners` for `warped`."""
        inverse = np.linalg.inv(self._hessian + slack.stiffness * np.eye(8, dtype=np.float32))
        corners = start
        for _ in range(steps):
            error = (warped(coarse, corners, onto=self._face.copy()) - self._face).ravel()
            pull = self._weighted @ (error / (1 + error * error)) / COARSE_PX
            moved = corners - (inverse @ (pull + slack.stiffness * (corners - start).ravel())).reshape(4, 2)
            shift = moved.sum(axis=0) / 4
            before = corners
            corners = shift.clip(-slack.shift, slack.shift) + (moved - shift).clip(-slack.stretch, slack.stretch)
            if abs(corners - before).max() < _SETTLED_PX / COARSE_PX:
                break
        return corners


def warped(layers: Planes, corners: Points, *, back: bool = False, onto: Planes | None = None) -> Planes:
    """Return the layers with their (4, 2) corners moved by shares of the width. Beyond them lies `onto`, or 0."""
    side_px = len(layers)
    matrix = cv2.getPerspectiveTransform(_UNIT * side_px - 0.5, (_UNIT + corners) * side_px - 0.5)
    flags = cv2.INTER_LINEAR | (0 if back else cv2.WARP_INVERSE_MAP)
    border = cv2.BORDER_CONSTANT if onto is None else cv2.BORDER_TRANSPARENT
    return cv2.warpPerspective(layers, matrix, (side_px, side_px), onto, flags, border)


def corrected_quad(quad: Quad, corners: Points) -> Quad:
    """Return the outline that a face should have had, if a picture fitted it with these `corners`."""
    to_face = cv2.getPerspectiveTransform(_UNIT + corners, _UNIT)
    to_frame = quads.homography(_UNIT, quad)
    return quads.mapped(_UNIT, to_frame @ to_face).astype(float)


def align(first: Face, second: Face, turn: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the flow from the first face to the turned second: that of the corners, and a further warp.

    Each is (FACE_PX, FACE_PX, 2), in pixels.
    """
    fixed = first.coarse
    moving = quads.turned(second.coarse, turn)
    doubt = min((first.corner_error + second.corner_error) / _DOUBTFUL_ERRORS, 1)
    shift, stretch = (least + doubt * (most - least) for least, most in (_SHIFTS, _STRETCHES))
    start = np.tile(_best_shift(fixed, moving, round(shift * COARSE_PX)) / COARSE_PX, (4, 1))
    aligner = FaceAligner(fixed)
    corners = aligner.align(moving, start, Slack(shift, stretch, _STIFFNESS))
    flow = (_PULLS.reshape(-1, 8) @ (corners.ravel() * COARSE_PX)).reshape(_GRID.shape)
    warp = _warp(quads.sampled(moving, _GRID + flow) - fixed, aligner.slopes)
    return _enlarged(flow), _enlarged(warp)


def shifted_likeness(first: Face, second: Face, turn: int) -> float:
    """Return their correlation at the best plain shift, which costs a tenth of an alignment."""
    return float(_correlations(first.coarse, quads.turned(second.coarse, turn), round(_SHIFTS[1] * COARSE_PX)).max())


def _correlations(fixed: np.ndarray, moving: np.ndarray, reach_px: int) -> np.ndarray:
    return cv2.matchTemplate(moving, fixed[reach_px:-reach_px, reach_px:-reach_px], cv2.TM_CCORR_NORMED)


def _enlarged(flow: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.resize(flow * (FACE_PX / COARSE_PX), (FACE_PX, FACE_PX)))


def _best_shift(fixed: np.ndarray, moving: np.ndarray, reach_px: int) -> np.ndarray:
    """Return the best shift in whole pixels. From further off, a fine pattern leads Gauss-Newton astray."""
    steps = np.arange(-reach_px, reach_px + 1) ** 2
    fit = _correlations(fixed, moving, reach_px) - _SHIFT_COST * (steps + steps[:, None])
    return np.array([each - reach_px for each in cv2.minMaxLoc(fit)[3]], np.float32)


def _warp(error: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    """Return one step of Lucas-Kanade flow."""
    x, y = slopes
    products = cv2.merge([cv2.transform(each, _SUM) for each in (x * x, y * y, x * error, y * error)])
    sums = cv2.GaussianBlur(products, (0, 0), _WARP_SIGMA_PX)
    limit_px = _MOST_WARP * COARSE_PX
    return np.asarray((-sums[..., 2:] / (sums[..., :2] + _WARP_STIFFNESS)).clip(-limit_px, limit_px))
