"""A face without its light: how much of the paper's brightness the ink takes away, and of which colour."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.core.arrays import Colours, Picture, Planes, largest
from vision.matching.alignment import FaceAligner
from vision.matching.faces import COARSE_PX, FACE_PX, Face, shrunk

SEARCH_PX = 16
_SKETCH_PX = 16
_CHROMA_WEIGHT = 1.5  # higher tells close inks apart better, and trusts the camera's colours more
OPPONENTS = np.array([[1, 1, 1], [0, -1, 1], [-2, 1, 1]], np.float32) / np.sqrt([[3], [2], [6]], dtype=np.float32)
"""From blue, green and red to darkness and two colour differences."""
_WEIGHTED = OPPONENTS * np.array([[1], [_CHROMA_WEIGHT], [_CHROMA_WEIGHT]], np.float32)
_TO_REFLECTED = np.c_[-np.linalg.inv(_WEIGHTED), np.zeros(3), np.ones(3)]
_TO_LEVELS = 215 * _TO_REFLECTED
_PLAIN_LOGS = 0.07  # higher takes a faint design for a plain face
_WHOLLY_SHOWN = 0.95  # lower aligns on the edge of whatever covers it
_HIDDEN = 0.3
_PAPER_LEVELS = (0.4, 0.25, 0.15, 0.1)  # in logs: how much darker than the paper so far a pixel may be, in each round


def window(side_px: int, rim: float = 0.1) -> np.ndarray:
    """Weights that fade at the rim, where the table may show."""
    steps = np.arange(side_px) + 0.5
    ramp = np.clip(np.minimum(steps, steps[::-1]) / (side_px * rim) * 1.5 - 0.5, 0, 1)
    return np.outer(ramp, ramp).astype(np.float32)


def _slopes(side_px: int) -> np.ndarray:
    """(side * side, 6): the terms of a smooth field of light."""
    y, x = (np.indices((side_px, side_px)).reshape(2, -1) + 0.5) / side_px * 2 - 1
    return np.stack([np.ones_like(x), x, y, x * y, x * x, y * y], axis=1).astype(np.float32)


_TERMS = _slopes(COARSE_PX)
_FULL_TERMS = _slopes(FACE_PX)
_TERM_ROWS = np.ascontiguousarray(_TERMS.T)
_THIRDS = np.full(3, 1 / 3, np.float32)
_STIFFNESS = np.diag([0, 0.003, 0.003, 0.02, 0.02, 0.02]).astype(np.float32)
SUM_OF_INKS = np.array([[1, 1, 1, 0]], np.float32)
_COARSE_WINDOW = window(COARSE_PX, 0.06)
_INSIDE = window(COARSE_PX, 0.03).ravel()
_SKETCH_WINDOW = window(_SKETCH_PX)[..., None]


@dataclass(frozen=True, eq=False)
class InkMap:
    """A face with its lighting divided out."""

    layers: Planes
    """(FACE_PX, FACE_PX, 4) float32: darkness, two colour differences, and 1 where the face shows. Paper is 0."""
    tint: np.ndarray
    """(2,): the paper's own colour differences, in logs. On a card with no white, that is an ink's."""

    @classmethod
    def of(cls, face: Face) -> "InkMap":
        picture = face.picture.astype(np.float32) + 4
        shown = 1 - face.hidden
        field = _paper(np.log(shrunk(picture, COARSE_PX)).reshape(-1, 3), shrunk(shown, COARSE_PX).ravel() * _INSIDE)
        left = picture / np.exp(_FULL_TERMS @ field).reshape(picture.shape)
        left = np.minimum(left, 2 - 1 / np.maximum(left, 1))  # what is brighter than the paper levels off
        return cls(np.dstack([cv2.transform(1 - left, _WEIGHTED) * shown[..., None], shown]), OPPONENTS[1:] @ field[0])

    @cached_property
    def coarse(self) -> Planes:
        """Its local contrast at `COARSE_PX`, for aligning."""
        soft = cv2.GaussianBlur(shrunk(self.layers, COARSE_PX), (5, 5), 0.8)
        relief = soft - cv2.blur(soft, (7, 7))
        power = cv2.blur(cv2.transform(relief**2, SUM_OF_INKS), (7, 7))
        return np.asarray(relief[..., :3] / np.sqrt(power + 0.5 * power.mean() + 1e-5)[..., None])

    @cached_property
    def aligner(self) -> FaceAligner:
        """What lays other maps' `coarse` over this one, where it shows."""
        shown = cv2.GaussianBlur(shrunk(self.layers[..., 3], COARSE_PX), (5, 5), 0.8)
        return FaceAligner(self.coarse, _COARSE_WINDOW * (shown > _WHOLLY_SHOWN))

    @property
    def reflected(self) -> Planes:
        """Its blue, green and red, as shares of the paper's."""
        return cv2.transform(self.layers, _TO_REFLECTED)

    def restored(self, under: "InkMap | None" = None) -> Face:
        """Return it in even white light, with another face showing wherever this one does not."""
        hidden = self.layers[..., 3] < _HIDDEN
        layers = cv2.copyTo(under.layers, hidden.view(np.uint8), self.layers.copy()) if under else self.layers
        picture = cv2.transform(layers, _TO_LEVELS).clip(0, 255).astype(np.uint8)
        return Face(picture, hidden.astype(np.float32), FACE_PX)


def sketch_of(layers: Planes) -> Planes:
    """A small unit picture, whose dot products shortlist."""
    small = cv2.GaussianBlur(shrunk(layers, _SKETCH_PX), (3, 3), 0.5)[..., :3] * _SKETCH_WINDOW
    small[..., 0] -= cv2.blur(small[..., 0], (7, 7)) * 0.7
    return np.asarray(small / (np.linalg.norm(small) + 1e-6))


def plain_colour(face: Face) -> Colours | None:
    """Return its colour in logs, if it has no design to speak of."""
    inner = shrunk(face.logs[6:-6, 6:-6], 13)
    plain = np.quantile(largest(abs(inner - cv2.blur(inner, (5, 5)))), 0.97) < _PLAIN_LOGS
    return np.asarray(np.median(inner, axis=(0, 1))) if plain else None


def search_patch(small: Picture) -> Planes:
    """Return a picture in which a card is `SEARCH_PX` across, without its light. It needs no paper to go by."""
    logs = cv2.GaussianBlur(np.log(small.astype(np.float32) + 24), (3, 3), 0.6)
    return logs - cv2.blur(logs, (5, 5))


def _paper(logs: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """(6, 3): the smooth field through the brightest parts, for each channel."""
    brightness = logs @ _THIRDS
    level = np.full_like(brightness, np.partition(brightness * (shown > 0.5), -len(logs) // 8)[-len(logs) // 8])
    for reach in _PAPER_LEVELS:
        above = (brightness - level) / reach
        weights = shown * np.where(above < 0, np.exp(-np.minimum(above**2, 20)), 1 / (1 + above**2 / 4)) + 1e-6
        weighted = _TERM_ROWS * (weights / weights.sum())
        field = np.linalg.solve(weighted @ _TERMS + _STIFFNESS, weighted @ logs)
        level = _TERMS @ (field @ _THIRDS)
    return field.astype(np.float32)
