"""Which part of a card is hidden: by an arm, an object, another card or the picture's edge."""

import cv2
import numpy as np

from vision import quads
from vision.detection.detector import Detection
from vision.matching.faces import FACE_PX

_NOT_CARD = 0.15  # lower misses more objects; higher takes artwork for one, and so hides real differences
_TOUCHING = 0.015  # a smaller overlap is within the error of the corners
_RIM_PX = 5  # of the face: the card map fades here by itself
_FACE_GRID = np.dstack(np.meshgrid(*[np.arange(FACE_PX, dtype=np.float32)] * 2))


def hidden_part(card: Detection, others: list[Detection], image: np.ndarray, *, objects: bool = True) -> np.ndarray:
    """A mask for `Face.hidden`. What looks like no card is taken for `objects`, and may be a plain band."""
    on_maps = card.level.on_maps(card.quad)
    hidden = quads.rectify(card.level.arm, on_maps, FACE_PX) > 0.5
    inner = np.s_[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX]
    not_card = quads.rectify(card.level.card, on_maps, FACE_PX)[inner] < _NOT_CARD
    if objects and not card.stray and not_card.mean() < 0.7:  # with more, the map is at fault
        hidden[inner] |= not_card
    to_face = quads.to_square(card.quad, FACE_PX)
    mask: np.ndarray = hidden.astype(np.uint8)
    for other in others:
        overlapping = other is not card and quads.shared_area(card.quad, other.quad) > _TOUCHING * quads.area(card.quad)
        if overlapping and _outline_shows(other, card) > _outline_shows(card, other):
            cv2.fillConvexPoly(mask, cv2.perspectiveTransform(other.quad[None], to_face).round().astype(np.int32), (1,))
    mask = cv2.dilate(mask, np.ones((3, 3), np.uint8))
    if card.quad.min() < 0 or (card.quad > image.shape[1::-1]).any():
        places = cv2.perspectiveTransform(_FACE_GRID, np.linalg.inv(to_face))
        mask[((places < -0.5) | (places > np.subtract(image.shape[1::-1], 0.5))).any(axis=2)] = 1
    return mask.astype(np.float32)


def _outline_shows(card: Detection, across: Detection) -> float:
    """How plainly one card's edge is seen where it crosses another. The upper card's is the plainer."""
    outline = np.linspace(card.quad, card.quad[[1, 2, 3, 0]], 24).reshape(-1, 2)
    depth = np.array([cv2.pointPolygonTest(across.quad.astype(np.float32), tuple(point), True) for point in outline])
    x, y = card.level.on_maps(outline).astype(np.float32).T
    edge = cv2.remap(card.level.edge, x[None], y[None], cv2.INTER_LINEAR)[0]
    weights = np.clip(depth, 0, 4 * card.level.shrink)
    return float(edge @ weights / (weights.sum() + 1e-6))
