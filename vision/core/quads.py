"""Geometry of four-cornered outlines."""

import math
from collections.abc import Sequence
from typing import cast

import cv2
import numpy as np

from vision.core.arrays import Picture, Points, Quad

Box = tuple[int, int, int, int]
"""Left, top, right, bottom, in pixels."""
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float64)
_TURNS = (np.arange(4) - np.arange(4)[:, None]) % 4


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def width(quad: Quad) -> float:
    """Return the shorter side, as the mean of two opposite ones."""
    a, b, c, d = quad.tolist()
    return min(math.dist(a, b) + math.dist(c, d), math.dist(b, c) + math.dist(d, a)) / 2


def areas(outlines: np.ndarray) -> np.ndarray:
    """Return the `area` of each of (n, 4, 2) outlines."""
    a, b, c, d = (outlines @ (1, 1j)).T
    return np.asarray(abs(((a - c) * (b - d).conj()).imag) / 2)


def widths(outlines: np.ndarray) -> np.ndarray:
    """Return the `width` of each of (n, 4, 2) outlines."""
    a, b, c, d = side_lengths(outlines).T
    return np.asarray(np.minimum(a + c, b + d) / 2)


def shared_area(first: Quad, second: Quad) -> float:
    return max(float(cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0]), 0)


def near(firsts: Sequence[Quad], seconds: Sequence[Quad]) -> np.ndarray:
    """Return (n, m) bools for which could touch, by a quick test on upright boxes."""
    one, other = (np.reshape(each, (-1, 4, 2)).transpose(2, 1, 0) for each in (firsts, seconds))
    reaches = one.max(axis=1)[..., None] > other.min(axis=1)[:, None]
    return np.asarray((reaches & (one.min(axis=1)[..., None] < other.max(axis=1)[:, None])).all(axis=0))


def covered_share(quad: Quad, others: Sequence[Quad]) -> float:
    """Return how much of it the others cover, counting twice where two of them do."""
    return float(covered_shares([quad], others)[0])


def covered_shares(outlines: Sequence[Quad], others: Sequence[Quad]) -> np.ndarray:
    """Return the `covered_share` of each outline."""
    return np.asarray(shared_areas(outlines, others).sum(axis=1) / np.maximum([*map(area, outlines)], 1e-9))


def shared_areas(firsts: Sequence[Quad], seconds: Sequence[Quad]) -> np.ndarray:
    """Return the (n, m) `shared_area` of each two."""
    shared = np.zeros((len(firsts), len(seconds)))
    for one, other in np.argwhere(near(firsts, seconds)).tolist():
        shared[one, other] = shared_area(firsts[one], seconds[other])
    return shared


def overlap(first: Quad, second: Quad) -> float:
    """Return their intersection over union."""
    shared = shared_area(first, second)
    return shared / max(area(first) + area(second) - shared, 1e-9)


def turned_like(quads: np.ndarray, model: np.ndarray) -> np.ndarray:
    """Return (n, 4, 2) quads with their corners in the order that best fits one model, or each its own."""
    turns = quads[:, _TURNS]
    best = ((turns - model[..., None, :, :]) ** 2).sum(axis=(2, 3)).argmin(axis=1)
    return np.asarray(turns[np.arange(len(quads)), best])


def rescaled(points: Points, factor: float) -> Points:
    """Return the same places in a picture `factor` times the size."""
    return np.asarray((points + 0.5) * factor - 0.5)


def grown(quad: Quad, factor: float) -> Quad:
    centre = quad.mean(axis=0)
    return np.asarray(centre + (quad - centre) * factor)


def whole(size: Sequence[float]) -> Quad:
    """Return the outline of a whole picture of this width and height."""
    return (SQUARE + 1) / 2 * size - 0.5


def homography(source: Quad, target: Quad) -> np.ndarray:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def rescaling(factor: float) -> np.ndarray:
    """Return `rescaled` as a homography."""
    return homography(SQUARE, rescaled(SQUARE, factor))


def shift(by: Sequence[float]) -> np.ndarray:
    """Return the homography that only moves."""
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]], float)


def mapped(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Return where a homography takes (..., 2) float points."""
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), matrix).reshape(points.shape)


def to_square(quad: Quad, side_px: int) -> np.ndarray:
    """Return the homography from the quad to a whole square picture."""
    return homography(quad, whole((side_px, side_px)))


def rectify(image: Picture, quad: Quad, side_px: int, *, outside: float | None = None) -> np.ndarray:
    """Return what the quad holds, as a square. Beyond the picture it is `outside`, or else the nearest pixel."""
    matrix = to_square(quad, side_px)
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    return cv2.warpPerspective(image, matrix, (side_px, side_px), borderMode=border, borderValue=(outside or 0,) * 4)


def sampled(picture: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Return the picture's values at (h, w, 2) float32 places."""
    no_second_map = cast(np.ndarray, None)
    return cv2.remap(picture, places, no_second_map, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def side_lengths(quad: Quad) -> np.ndarray:
    return np.asarray(abs((quad - quad[..., [1, 2, 3, 0], :]) @ (1, 1j)))


def as_points(quad: Quad, digits: int = 2) -> tuple[tuple[float, float], ...]:
    return tuple((x, y) for x, y in quad.round(digits).tolist())


def turned(picture: np.ndarray, quarter_turns: int) -> np.ndarray:
    """Return the picture turned anticlockwise, as by `np.rot90`."""
    return cv2.rotate(picture, 3 - quarter_turns % 4) if quarter_turns % 4 else picture
