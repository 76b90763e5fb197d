"""A thumbnail of the table without arms, kept up to date wherever no arm is."""

import cv2
import numpy as np

from vision.core.arrays import Mask, Picture, dilated, size_of, translated

_LEAST_SHIFT_PX = 0.12  # lower blurs the background by warping it for noise
_KEPT_S = 8.0  # what has hidden a place for longer is part of the table, like a box that was taken for an arm
_MARGIN_PX = 9  # round the arms, for blurred fingers
_LEAST_POINTS = 8  # fewer may all lie on one sleeve
_MOST_SCATTER = 0.6  # of a shift's length; higher takes a passing shadow for the camera


class Background:
    """A background model: the table without arms, and the previous thumbnail."""

    def __init__(self, thumbnail: Picture, time_s: float) -> None:
        self.table = thumbnail.copy()
        self.previous = thumbnail
        self._hidden: Mask = np.zeros(thumbnail.shape[:2], bool)
        self._seen_s = np.full(thumbnail.shape[:2], time_s)
        self._points = (np.mgrid[0.06:0.95:10j, 0.08:0.93:6j].reshape(2, -1).T * size_of(thumbnail)).astype(np.float32)

    def align(self, now: Picture) -> None:
        """Move what is remembered with the camera, so that a shaking table moves no hand."""
        x, y = self._points.astype(int).T
        points = self._points[~self._hidden[y, x]]
        if len(points) < _LEAST_POINTS:
            return
        then, latest = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (self.previous, now))
        moved, found, _ = cv2.calcOpticalFlowPyrLK(then, latest, points, points.copy(), winSize=(15, 15), maxLevel=2)
        shifts = (moved - points)[found.ravel() > 0]
        if len(shifts) < _LEAST_POINTS:
            return
        shift = np.median(shifts, axis=0)
        length_px = np.linalg.norm(shift)
        if (
            length_px > _LEAST_SHIFT_PX
            and np.median(np.linalg.norm(shifts - shift, axis=1)) < _MOST_SCATTER * length_px
        ):
            self.table = translated(self.table, shift)
            self.previous = translated(self.previous, shift)

    def update(self, now: Picture, arms: Mask, time_s: float) -> None:
        """Learn the table from wherever no arm is."""
        self.previous = now
        self._hidden = dilated(arms, _MARGIN_PX)
        self._seen_s[~self._hidden] = time_s
        cv2.copyTo(now, (~self._hidden | (self._seen_s < time_s - _KEPT_S)).view(np.uint8), self.table)
