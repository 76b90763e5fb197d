"""Four-cornered outlines: (4, 2) float pixels, clockwise on screen. A pixel's centre has whole coordinates."""

import cv2
import numpy as np

SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float64)


def area(quad: np.ndarray) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def width(quad: np.ndarray) -> float:
    """The shorter side, as the mean of two opposite ones."""
    sides = np.linalg.norm(quad - quad[[1, 2, 3, 0]], axis=1)
    return float(min(sides[0] + sides[2], sides[1] + sides[3]) / 2)


def shared_area(first: np.ndarray, second: np.ndarray) -> float:
    return max(float(cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0]), 0)


def near(quad: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which of (n, 4, 2) others could touch the quad: a quick test on upright boxes."""
    return np.asarray(((others.max(axis=1) > quad.min(axis=0)) & (others.min(axis=1) < quad.max(axis=0))).all(axis=1))


def overlap(first: np.ndarray, second: np.ndarray) -> float:
    """Intersection over union."""
    shared = shared_area(first, second)
    return shared / max(area(first) + area(second) - shared, 1e-9)


def turned_like(quads: np.ndarray, model: np.ndarray) -> np.ndarray:
    """(n, 4, 2) quads, each starting from the corner nearest to the model's first."""
    turns = np.stack([np.roll(quads, turn, axis=1) for turn in range(4)])
    best = ((turns - model) ** 2).sum(axis=(2, 3)).argmin(axis=0)
    aligned: np.ndarray = turns[best, np.arange(len(quads))]
    return aligned


def rescaled(points: np.ndarray, factor: float) -> np.ndarray:
    """The same places in a picture `factor` times the size."""
    return np.asarray((points + 0.5) * factor - 0.5)


def grown(quad: np.ndarray, factor: float) -> np.ndarray:
    centre = quad.mean(axis=0)
    return np.asarray(centre + (quad - centre) * factor)


def to_square(quad: np.ndarray, side_px: int) -> np.ndarray:
    """The homography from the quad to a whole square picture."""
    square = (SQUARE + 1) * side_px / 2 - 0.5
    return cv2.getPerspectiveTransform(quad.astype(np.float32), square.astype(np.float32))


def rectify(image: np.ndarray, quad: np.ndarray, side_px: int, *, outside: float | None = None) -> np.ndarray:
    """What the quad holds, as a square. Beyond the picture it is `outside`, or else the nearest pixel."""
    matrix = to_square(quad, side_px)
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    return cv2.warpPerspective(image, matrix, (side_px, side_px), borderMode=border, borderValue=(outside or 0,))
