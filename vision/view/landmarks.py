"""Finds an outlined table again in another picture, by what lay in and round its outline."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.core.arrays import Picture, Points, fitted, largest, size_of
from vision.core.frame import THUMBNAIL_PX, Size
from vision.view.registration import Features, register

_FEATURES = 110  # within the outline, and as many outside it, so that cards do not crowd the room out
_DESCRIPTOR_BYTES = 128
_LEAST_SPREAD = 0.08  # of the picture; lower takes cards that were slid for a camera that moved
_RIM_SAMPLES = 12  # along each side
_RIM_OFFSET = 0.06  # of the way to the outline's middle, inward and outward
_RIM_GAINS = (0.4, 2.5)  # wider forgives more change of light, and takes a wall for the table sooner
_RIM_LEVELS = 26  # higher takes a floor for the table
_RIM_ALIKE = 0.5  # of each side, since arms and cards cover some


@dataclass(frozen=True)
class Landmarks:
    """The features and border colours of a picture in which a table was outlined. It holds no picture.

    Pictures are upright BGR of any size. Corners are (n, 2), in shares of their picture.
    """

    size: Size
    """Of the thumbnail that `points` are in."""
    points: bytes
    """(n, 2) little-endian float32."""
    descriptors: bytes
    """(n, 128) uint8, by SIFT."""
    rim: bytes
    """See `rim_colours`."""

    def __post_init__(self) -> None:
        if min(self.size) < 1 or len(self.points) * _DESCRIPTOR_BYTES != len(self.descriptors) * 8:
            raise ValueError("an outline's landmarks are damaged")

    @classmethod
    def of(cls, picture: Picture, corners: Points) -> "Landmarks":
        small = fitted(picture, THUMBNAIL_PX)
        size = size_of(small)
        inside = cv2.fillPoly(np.zeros(small.shape[:2], np.uint8), [(corners * size).astype(np.int32)], (1,))
        found, descriptors = cv2.SIFT.create().detectAndCompute(small, None)
        points = np.array([point.pt for point in found], "<f4").reshape(-1, 2)
        strongest = np.argsort([-point.response for point in found])
        x, y = points[strongest].astype(int).T
        kept = np.concatenate([strongest[inside[y, x] == side][:_FEATURES] for side in (0, 1)])
        return cls(
            size,
            points[kept].tobytes(),
            descriptors[kept].astype(np.uint8).tobytes() if found else b"",
            rim_colours(small, corners).tobytes(),
        )

    def moved(self, corners: Points, now: "Landmarks") -> Points | None:
        """Return where the corners lie in the picture of `now`, or None if no one shift, turn and zoom leads there."""
        move = register(self._features(), now._features(), _LEAST_SPREAD * math.prod(now.size))
        return None if move is None else ((corners * self.size) @ move[:, :2].T + move[:, 2]) / now.size

    def has_same_rim(self, corners: Points, picture: Picture) -> bool:
        """Return whether the outline's border looks as before. Whatever a moving camera brings in must cross it."""
        now = rim_colours(picture, corners).astype(np.float32)
        if now.size != len(self.rim):
            return False
        then = np.frombuffer(self.rim, np.uint8).reshape(now.shape).astype(np.float32)
        gains = np.median(((then + 4) / (now + 4)).reshape(-1, 3), axis=0).clip(*_RIM_GAINS)
        inner, outer = largest(abs(now * gains - then)) < _RIM_LEVELS
        return bool(inner.mean(axis=1).min() >= _RIM_ALIKE and outer.mean() > _RIM_ALIKE)

    def _features(self) -> Features:
        descriptors = np.frombuffer(self.descriptors, np.uint8).reshape(-1, _DESCRIPTOR_BYTES)
        return np.frombuffer(self.points, "<f4").reshape(-1, 2), descriptors.astype(np.float32)


def rim_colours(picture: Picture, corners: Points) -> np.ndarray:
    """Return (2, sides, samples, 3) uint8 colours: just within the outline, and just outside it."""
    steps = (np.arange(_RIM_SAMPLES)[:, None] + 0.5) / _RIM_SAMPLES
    along = corners[:, None] * (1 - steps) + np.roll(corners, -1, axis=0)[:, None] * steps
    inward = (corners.mean(axis=0) - along) * _RIM_OFFSET
    smooth = cv2.blur(fitted(picture, THUMBNAIL_PX), (5, 5))
    size = np.array(size_of(smooth))
    places = (np.stack([along + inward, along - inward]) * size).astype(int).clip(0, size - 1)
    return np.asarray(smooth[places[..., 1], places[..., 0]])
