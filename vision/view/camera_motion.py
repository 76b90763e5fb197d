"""Notices that the camera itself has moved, and by how much."""

import cv2
import numpy as np

from referee.observation.observation import CameraMotion
from vision.core import quads
from vision.core.arrays import Picture, dilated, size_of
from vision.core.changes import changes_since
from vision.core.frame import Frame
from vision.view.registration import Features, register

_CHANGED = 0.008  # share of the picture; with less, the camera has not moved
_FEATURES = 400  # more find smaller moves, more slowly
_LEAST_SPREAD = 0.03  # of the picture: a card or a row that slides over a plain cloth covers less
_UNEXPLAINED = 0.5  # of the change, once the move is undone
_STAYED = 0.002  # of the picture: if so much did not go along, it was the cards that moved
_LEAST_MOVE = 0.02  # of the longer side; smaller moves add up until they reach it


class CameraMotionDetector:
    """A detector of knocks to the camera, for the frames of one source in which no arm moves."""

    def __init__(self) -> None:
        self._before: Picture | None = None
        self._moved = np.eye(3)

    def update(self, frame: Frame) -> CameraMotion | None:
        """Return how the camera has moved, once that amounts to something."""
        now = frame.thumbnail
        before = self._before
        if before is None or before.shape != now.shape:
            self._before = now
            self._moved = np.eye(3)
            return None
        if (changed := changes_since(before, now)).mean() < _CHANGED:
            return None
        self._before = now
        if (move := register(_features(before), _features(now), _LEAST_SPREAD * changed.size)) is None:
            return None
        undone = cv2.warpAffine(before, move, size_of(now), now.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        left = changes_since(cv2.blur(undone, (3, 3)), cv2.blur(now, (3, 3)))
        stayed = left > dilated(changed, 5)
        if left.mean() > _UNEXPLAINED * changed.mean() or stayed.mean() > _STAYED:
            return None
        move[:, 2] *= frame.thumbnail_shrink
        self._moved = np.r_[move, [[0, 0, 1]]] @ self._moved
        corners = quads.whole(frame.size)
        moves_px = quads.mapped(corners, self._moved) - corners
        if np.linalg.norm(moves_px, axis=1).max() < _LEAST_MOVE * max(frame.size):
            return None
        motion = CameraMotion(tuple(map(tuple, self._moved[:2].tolist())), frame.size)
        self._moved = np.eye(3)
        return motion


def _features(thumbnail: Picture) -> Features:
    found, descriptors = cv2.SIFT.create(_FEATURES).detectAndCompute(thumbnail, None)
    return np.array([point.pt for point in found], np.float32), descriptors
