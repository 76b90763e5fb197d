"""A thumbnail of the table without arms, kept up to date wherever no arm is."""

import cv2
import numpy as np

_LEAST_SHIFT_PX = 0.12
_KEPT_S = 8.0  # what has hidden a place for longer is part of the table, like a box that was taken for an arm
_MARGIN = np.ones((9, 9), np.uint8)  # for blurred fingers


class Background:
    def __init__(self, thumbnail: np.ndarray, time_s: float) -> None:
        self.table = thumbnail.copy()
        self.previous = thumbnail
        self._hidden: np.ndarray = np.zeros(thumbnail.shape[:2], np.uint8)
        self._seen_s = np.full(thumbnail.shape[:2], time_s)
        height, width = thumbnail.shape[:2]
        self._points = (np.mgrid[0.06:0.95:10j, 0.08:0.93:6j].reshape(2, -1).T * (width, height)).astype(np.float32)

    def align(self, now: np.ndarray) -> None:
        """Move what is remembered with the camera, so that a shaking table moves no hand."""
        points = self._points[self._hidden[tuple(self._points.astype(int).T[::-1])] == 0]
        if len(points) < 8:
            return
        then, latest = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (self.previous, now))
        moved, found, _ = cv2.calcOpticalFlowPyrLK(then, latest, points, points.copy(), winSize=(15, 15), maxLevel=2)
        shifts = (moved - points)[found.ravel() > 0]
        if len(shifts) < 8:
            return
        shift = np.median(shifts, axis=0)
        length_px = np.linalg.norm(shift)
        if length_px > _LEAST_SHIFT_PX and np.median(np.linalg.norm(shifts - shift, axis=1)) < 0.6 * length_px:
            self.table, self.previous = (
                cv2.warpAffine(each, np.c_[np.eye(2), shift], now.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
                for each in (self.table, self.previous)
            )

    def update(self, now: np.ndarray, arms: np.ndarray, time_s: float) -> None:
        self.previous = now
        self._hidden = cv2.dilate(arms, _MARGIN)
        shows = self._hidden == 0
        self._seen_s[shows] = time_s
        cv2.copyTo(now, (self._seen_s < time_s - _KEPT_S).view(np.uint8) | shows.view(np.uint8), self.table)
