"""Notices that the camera itself has moved, and by how much."""

import cv2
import numpy as np

from referee.observation.observation import CameraMotion
from vision.core.changes import change_mask, match_exposure
from vision.core.frame import Frame

_CHANGED = 0.008  # share of the picture; with less, the camera has not moved
_LEAST_MATCHES = 8
_LEAST_SPREAD = 0.03  # of the picture: a card or a row that slides over a plain cloth covers less
_UNEXPLAINED = 0.5  # of the change, once the move is undone
_STAYED = 0.002  # of the picture: if so much did not go along, it was the cards that moved
_LEAST_MOVE = 0.02  # of the longer side; smaller moves add up until they reach it


class CameraMotionDetector:
    """For the still, armless frames of one source."""

    def __init__(self) -> None:
        self._before: np.ndarray | None = None
        self._moved = np.eye(3)

    def update(self, frame: Frame) -> CameraMotion | None:
        now = frame.shrunk(frame.thumbnail_shrink)
        before = self._before
        if before is None or before.shape != now.shape:
            self._before = now
            self._moved = np.eye(3)
            return None
        if (changed := _changed(now, before)).mean() < _CHANGED:
            return None
        self._before = now
        if (move := _registered(before, now)) is None:
            return None
        undone = cv2.warpAffine(before, move, now.shape[1::-1], now.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        left = _changed(cv2.blur(now, (3, 3)), cv2.blur(undone, (3, 3)))
        stayed = left > cv2.dilate(changed, np.ones((5, 5), np.uint8))
        if left.mean() > _UNEXPLAINED * changed.mean() or stayed.mean() > _STAYED:
            return None
        move[:, 2] *= frame.thumbnail_shrink
        self._moved = np.r_[move, [[0, 0, 1]]] @ self._moved
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * frame.size
        moves_px = corners @ self._moved[:2, :2].T + self._moved[:2, 2] - corners
        if np.linalg.norm(moves_px, axis=1).max() < _LEAST_MOVE * max(frame.size):
            return None
        motion = CameraMotion(tuple(map(tuple, self._moved[:2].tolist())), frame.size)
        self._moved = np.eye(3)
        return motion


def _changed(now: np.ndarray, before: np.ndarray) -> np.ndarray:
    then = before.astype(np.float32)
    return change_mask(match_exposure(now.astype(np.float32), then), then)


def _registered(before: np.ndarray, now: np.ndarray) -> np.ndarray | None:
    """(2, 3): the shift, turn and zoom on which features from all over the picture agree."""
    sift = cv2.SIFT.create(400)
    (old_points, old), (new_points, new) = (sift.detectAndCompute(each, None) for each in (before, now))
    if min(len(old_points), len(new_points)) < _LEAST_MATCHES:
        return None
    matches = cv2.BFMatcher(crossCheck=True).match(old, new)
    pairs = np.array([(old_points[each.queryIdx].pt, new_points[each.trainIdx].pt) for each in matches], np.float32)
    if len(pairs) < _LEAST_MATCHES:
        return None
    move, agree = cv2.estimateAffinePartial2D(pairs[:, 0].copy(), pairs[:, 1].copy(), ransacReprojThreshold=2)
    if move is None or agree.sum() < _LEAST_MATCHES:
        return None
    spread = cv2.contourArea(cv2.convexHull(pairs[agree.ravel() > 0, 1])) / now[..., 0].size
    return np.asarray(move) if spread > _LEAST_SPREAD else None
