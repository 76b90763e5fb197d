"""Lays one face over another: by its corners, as far as they can be wrong, and then by a slight smooth warp."""

import cv2
import numpy as np

from vision.core import quads
from vision.matching.faces import COARSE_PX, FACE_PX, Face, window

# All are shares of the width, from between exact outlines to between the most doubtful. Stretch is what scales one
# periodic pattern onto another, so it has to be earned.
_SHIFTS = (0.05, 0.125)
_STRETCHES = (0.02, 0.08)
_DOUBTFUL_ERRORS = 0.025  # the sum of two `Face.corner_error`s that earns the most
_MOST_WARP = 0.025  # a bent card, a lens, a carver's hand
_STIFFNESS = 6.0
_WARP_STIFFNESS = 0.06
_SHIFT_COST = 0.01  # in correlation, for each pixel squared: of a pattern's repeats, the nearest is taken
_WARP_SIGMA_PX = 3.0  # narrower follows single strokes, and so forgives them


def _corner_pulls() -> np.ndarray:
    """Return how far each pixel of a coarse face follows each corner, (pixels, 4)."""
    along = (np.arange(COARSE_PX, dtype=np.float32) + 0.5) / COARSE_PX
    x, y = np.meshgrid(along, along)
    return np.dstack([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y]).reshape(-1, 4)


_PULLS = _corner_pulls()
_GRID = np.dstack(np.meshgrid(*[np.arange(COARSE_PX, dtype=np.float32)] * 2))
_CHANNEL_PULLS = np.repeat(_PULLS.T, 3, axis=1)
_CHANNEL_WINDOW = np.repeat(window(COARSE_PX).ravel(), 3)
_SPRINGS = _STIFFNESS * np.eye(8, dtype=np.float32)
_SUM = np.ones((1, 3), np.float32)


def align(first: Face, second: Face, turn: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the flow from the first face to the turned second: that of the corners, and a further warp.

    Each is (FACE_PX, FACE_PX, 2), in pixels.
    """
    fixed = first.coarse
    moving = quads.turned(second.coarse, turn)
    slopes = np.stack([cv2.Sobel(fixed, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0)])
    doubt = min((first.corner_error + second.corner_error) / _DOUBTFUL_ERRORS, 1)
    shift_px, stretch_px = ((least + doubt * (most - least)) * COARSE_PX for least, most in (_SHIFTS, _STRETCHES))
    flow = _by_corners(fixed, moving, slopes, shift_px, stretch_px)
    warp = _warp(quads.sampled(moving, _GRID + flow) - fixed, slopes)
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


def _by_corners(
    fixed: np.ndarray, moving: np.ndarray, slopes: np.ndarray, shift_px: float, stretch_px: float
) -> np.ndarray:
    """Gauss-Newton with robust weights, sprung to the best plain shift."""
    jacobian = (_CHANNEL_PULLS[:, None] * slopes.reshape(2, -1)).reshape(8, -1)
    start = _best_shift(fixed, moving, round(shift_px))
    moves_px = np.tile(start, (4, 1))
    flow = np.broadcast_to(start, _GRID.shape)
    for _ in range(6):
        error = (quads.sampled(moving, _GRID + flow) - fixed).ravel()
        weighted = jacobian * (_CHANNEL_WINDOW / (1 + error * error))
        step = np.linalg.solve(
            weighted @ jacobian.T + _SPRINGS, weighted @ error + _STIFFNESS * (moves_px - start).ravel()
        )
        before = moves_px
        moves_px = moves_px - step.reshape(4, 2)
        shift = moves_px.sum(axis=0) / 4
        moves_px = shift.clip(-shift_px, shift_px) + (moves_px - shift).clip(-stretch_px, stretch_px)
        flow = (_PULLS @ moves_px).reshape(_GRID.shape)
        if abs(moves_px - before).max() < 0.05:
            break
    return flow


def _warp(error: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    """One step of Lucas-Kanade flow."""
    x, y = slopes
    products = cv2.merge([cv2.transform(each, _SUM) for each in (x * x, y * y, x * error, y * error)])
    sums = cv2.GaussianBlur(products, (0, 0), _WARP_SIGMA_PX)
    limit_px = _MOST_WARP * COARSE_PX
    return np.asarray((-sums[..., 2:] / (sums[..., :2] + _WARP_STIFFNESS)).clip(-limit_px, limit_px))
