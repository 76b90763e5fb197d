"""Notices which parts of the picture changed since they were last read."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.core.arrays import Mask, Picture, Planes, Quad, Vector, dilated, kernel, largest, size_of, translated
from vision.core.frame import Frame
from vision.core.quads import Box

_LEAST_CHANGE = 16  # levels; lower wakes the detector for noise and faint shadows, higher misses pale cards
_EXPOSURE_GAINS = (0.7, 1.4)  # beyond these the light itself changed, and everything is read again
_MOSTLY = 0.03  # with this share of the picture changed, ask whether the camera itself moved
_ROUND_ARMS_PX = 13  # their blur, and the nearest of their shadows
_FOLLOWED = 0.6  # of a card's difference that is left once a shift is undone; higher takes a sleeve for the camera


class ChangeDetector:
    """A comparison of each frame's thumbnail with what was last read at each place."""

    def __init__(self, first: Frame) -> None:
        self._shrink = first.thumbnail_shrink
        self._size = first.size
        self._latest: Planes = first.thumbnail.astype(np.float32)
        self._reference = self._latest
        self._changed = np.zeros(self._reference.shape[:2], np.uint8)

    def update(self, frame: Frame, landmarks: Sequence[Quad], also: Sequence[Quad], arms: Mask) -> Vector:
        """Take in a frame, counting the quads in `also` as changed anyway, and nothing near the mask of `arms`.

        Return how far the whole view shifted (x, y), as borne out by the `landmarks`: cards that were in plain view.
        """
        before = self._latest
        self._latest = frame.thumbnail.astype(np.float32)
        shift = self._camera_shift(before, landmarks)
        evened = match_exposure(self._latest, self._reference)
        self._changed = change_mask(evened, self._reference)
        self._changed[dilated(cv2.resize(arms, size_of(self._changed)), _ROUND_ARMS_PX)] = 0
        for quad in also:
            self._changed |= self._mask(quad + shift * self._shrink)
        self._reference = cv2.copyTo(evened, self._changed, self._reference.copy())
        return np.asarray(shift * self._shrink)

    def touches(self, quad: Quad) -> bool:
        """Return whether anything within the quad has changed."""
        return cv2.hasNonZero(self._changed & self._mask(quad))

    def boxes(self, margin_px: float) -> list[Box]:
        """Return rectangles that hold every change with a margin, and do not overlap."""
        if not cv2.hasNonZero(self._changed):
            return []
        reach = 2 * int(margin_px / self._shrink) + 3
        covered = cv2.dilate(self._changed, kernel(reach))
        while True:
            parts = cv2.connectedComponentsWithStats(covered)[2][1:].tolist()
            if all(area == width * height for _, _, width, height, area in parts):
                break
            for x, y, width, height, _ in parts:
                covered[y : y + height, x : x + width] = 1
        scale = np.tile(np.divide(self._size, size_of(covered)), 2)
        return [tuple((scale * (x, y, x + w, y + h)).round().astype(int).tolist()) for x, y, w, h, _ in parts]

    def _camera_shift(self, then: Planes, landmarks: Sequence[Quad]) -> Vector:
        now = match_exposure(self._latest, then)
        if not landmarks or change_mask(now, then).mean() < _MOSTLY:
            return np.zeros(2)
        grey_then, grey_now = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (then, now))
        shift = np.array(cv2.phaseCorrelate(grey_then, grey_now)[0])
        back = translated(now, -shift)
        # A large patterned sleeve also moves much of the picture as one, but the cards do not go with it.
        shifted = cv2.absdiff(back, then)
        unshifted = cv2.absdiff(now, then)
        masks = (self._mask(quad) for quad in landmarks)
        followed = [sum(cv2.mean(shifted, mask)) < _FOLLOWED * sum(cv2.mean(unshifted, mask)) for mask in masks]
        return shift if np.mean(followed) > 0.5 else np.zeros(2)

    def _mask(self, quad: Quad) -> Mask:
        return cv2.fillConvexPoly(np.zeros_like(self._changed), (quad / self._shrink).astype(np.int32), (1,))


def changes_since(then: Picture, now: Picture) -> Mask:
    """Return where two thumbnails differ by more than their exposure."""
    reference = then.astype(np.float32)
    return change_mask(match_exposure(now.astype(np.float32), reference), reference)


def match_exposure(now: Planes, then: Planes) -> Planes:
    """Return `now` at the exposure and white balance of `then`."""
    gains = np.sort(((then[::6, ::6] + 4) / (now[::6, ::6] + 4)).reshape(-1, 3), axis=0)
    return cv2.transform(now, np.diag(gains[len(gains) // 2].clip(*_EXPOSURE_GAINS)))


def change_mask(now: Planes, then: Planes) -> Mask:
    """Return a uint8 mask of where they differ, without lone pixels."""
    changed = (largest(cv2.absdiff(now, then)) > _LEAST_CHANGE).astype(np.uint8)
    neighbours = cv2.boxFilter(changed, -1, (3, 3), normalize=False)
    return changed & (neighbours >= 3)
