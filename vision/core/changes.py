"""Notices which parts of the picture changed since they were last read."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.core.frame import Frame
from vision.core.quads import Box

_LEAST_CHANGE = 16  # levels; lower wakes the detector for noise and faint shadows, higher misses pale cards
_EXPOSURE_GAINS = (0.7, 1.4)  # beyond these the light itself changed, and everything is read again
_MOSTLY = 0.03  # with this share of the picture changed, ask whether the camera itself moved
_ROUND_ARMS = np.ones((13, 13), np.uint8)  # their blur, and the nearest of their shadows


class ChangeDetector:
    def __init__(self, first: Frame) -> None:
        self._shrink = first.thumbnail_shrink
        self._size = first.size
        self._reference = self._latest = self._thumbnail(first)
        self._changed = np.zeros(self._reference.shape[:2], np.uint8)

    def update(
        self,
        frame: Frame,
        landmarks: Sequence[np.ndarray],
        also: Sequence[np.ndarray],
        arms: np.ndarray | None = None,
    ) -> np.ndarray:
        """Take in a frame, counting the quads in `also` as changed anyway, and nothing near the mask of `arms`.

        Returns how far the whole view shifted (x, y), as borne out by the `landmarks`: cards that were in plain view.
        """
        before = self._latest
        self._latest = self._thumbnail(frame)
        shift = self._camera_shift(before, landmarks)
        evened = match_exposure(self._latest, self._reference)
        self._changed = change_mask(evened, self._reference)
        if arms is not None:
            self._changed[cv2.dilate(cv2.resize(arms, self._changed.shape[::-1]), _ROUND_ARMS) > 0] = 0
        for quad in also:
            self._changed |= self._mask(quad + shift * self._shrink)
        self._reference = cv2.copyTo(evened, self._changed, self._reference.copy())
        return np.asarray(shift * self._shrink)

    def touches(self, quad: np.ndarray) -> bool:
        return cv2.hasNonZero(self._changed & self._mask(quad))

    def boxes(self, margin_px: float) -> list[Box]:
        """Rectangles that hold every change with a margin, and do not overlap."""
        if not cv2.hasNonZero(self._changed):
            return []
        reach = 2 * int(margin_px / self._shrink) + 3
        covered = cv2.dilate(self._changed, np.ones((reach, reach), np.uint8))
        while True:
            parts = cv2.connectedComponentsWithStats(covered)[2][1:].tolist()
            if all(area == width * height for _, _, width, height, area in parts):
                break
            for x, y, width, height, _ in parts:
                covered[y : y + height, x : x + width] = 1
        scale = np.tile(np.divide(self._size, covered.shape[::-1]), 2)
        return [tuple((scale * (x, y, x + w, y + h)).round().astype(int).tolist()) for x, y, w, h, _ in parts]

    def _camera_shift(self, then: np.ndarray, landmarks: Sequence[np.ndarray]) -> np.ndarray:
        now = match_exposure(self._latest, then)
        if not landmarks or change_mask(now, then).mean() < _MOSTLY:
            return np.zeros(2)
        greys = [cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (then, now)]
        shift = np.array(cv2.phaseCorrelate(greys[0], greys[1])[0])
        back = cv2.warpAffine(now, np.c_[np.eye(2), -shift], now.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        # A large patterned sleeve also moves much of the picture as one, but the cards do not go with it.
        shifted = cv2.absdiff(back, then)
        unshifted = cv2.absdiff(now, then)
        masks = (self._mask(quad) for quad in landmarks)
        followed = [sum(cv2.mean(shifted, mask)) < 0.6 * sum(cv2.mean(unshifted, mask)) for mask in masks]
        return shift if np.mean(followed) > 0.5 else np.zeros(2)

    def _thumbnail(self, frame: Frame) -> np.ndarray:
        return frame.shrunk(self._shrink).astype(np.float32)

    def _mask(self, quad: np.ndarray) -> np.ndarray:
        return cv2.fillConvexPoly(np.zeros_like(self._changed), (quad / self._shrink).astype(np.int32), (1,))


def match_exposure(now: np.ndarray, then: np.ndarray) -> np.ndarray:
    """`now`, at the exposure and white balance of `then`."""
    gains = np.sort(((then[::6, ::6] + 4) / (now[::6, ::6] + 4)).reshape(-1, 3), axis=0)
    return cv2.transform(now, np.diag(gains[len(gains) // 2].clip(*_EXPOSURE_GAINS)))


def change_mask(now: np.ndarray, then: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(cv2.absdiff(now, then))
    changed = (cv2.max(cv2.max(blue, green), red) > _LEAST_CHANGE).astype(np.uint8)
    neighbours = cv2.boxFilter(changed, -1, (3, 3), normalize=False)
    return np.asarray(changed & (neighbours >= 3))
