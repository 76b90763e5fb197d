"""Which part of a card is hidden: by an arm, an object, another card or the picture's edge."""

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import kernel, size_of
from vision.detection.detector import Detection
from vision.detection.maps import level_for
from vision.matching.faces import FACE_PX

# On the cover map, a thing is where it passes the first, out to where it falls to the second. Lower takes artwork for
# one, and so hides real differences.
_COVERED = 0.5
_COVER_RIM = 0.12
_DICE_IN_USE = 0.75  # bold print seldom passes this, so fainter things count only in a picture where one does
_COVER_CARD_PX = 130  # a die shows best at a finer scale than its card does
_TOUCHING = 0.015  # a smaller overlap is within the error of the corners
_FACE_GRID = np.dstack(np.meshgrid(*[np.arange(FACE_PX, dtype=np.float32)] * 2))


def hidden_part(card: Detection, others: list[Detection], image: np.ndarray, *, by_things: bool = True) -> np.ndarray:
    """Return the mask of what is hidden, for `Face.hidden`.

    A bold printed shape can pass for a die. Where dice are rarer than that, leave `by_things` off.
    """
    level = level_for(card.quad, card.levels)
    hidden = quads.rectify(level.arm, level.on_maps(card.quad), FACE_PX) > 0.5
    if by_things:
        hidden |= _under_things(card)
    to_face = quads.to_square(card.quad, FACE_PX)
    mask: np.ndarray = hidden.astype(np.uint8)
    for other in others:
        overlapping = other is not card and quads.shared_area(card.quad, other.quad) > _TOUCHING * quads.area(card.quad)
        if overlapping and _outline_shows(other, card) > _outline_shows(card, other):
            cv2.fillConvexPoly(mask, cv2.perspectiveTransform(other.quad[None], to_face).round().astype(np.int32), (1,))
    mask = cv2.dilate(mask, kernel(3))
    if card.quad.min() < 0 or (card.quad > size_of(image)).any():
        places = cv2.perspectiveTransform(_FACE_GRID, np.linalg.inv(to_face))
        mask[((places < -0.5) | (places > np.subtract(size_of(image), 0.5))).any(axis=2)] = 1
    return mask.astype(np.float32)


def _under_things(card: Detection) -> np.ndarray:
    level = level_for(card.quad, card.levels, _COVER_CARD_PX)
    if level.surest_cover < _DICE_IN_USE:
        return np.zeros((FACE_PX, FACE_PX), bool)
    cover = quads.rectify(level.cover, level.on_maps(card.quad), FACE_PX)
    if not (covered := cover > _COVERED).any():
        return np.asarray(covered)
    things = cv2.connectedComponents((cover > _COVER_RIM).astype(np.uint8))[1]
    return np.isin(things, things[covered])


def _outline_shows(card: Detection, across: Detection) -> float:
    """Return how plainly one card's edge shows where it crosses another. The upper card's is the plainer."""
    outline = np.linspace(card.quad, card.quad[[1, 2, 3, 0]], 24).reshape(-1, 2)
    depth = np.array([cv2.pointPolygonTest(across.quad.astype(np.float32), tuple(point), True) for point in outline])
    level = level_for(card.quad, card.levels)
    x, y = level.on_maps(outline).astype(np.float32).T
    edge = cv2.remap(level.edge, x[None], y[None], cv2.INTER_LINEAR)[0]
    weights = np.clip(depth, 0, 4 * level.shrink)
    return float(edge @ weights / (weights.sum() + 1e-6))
