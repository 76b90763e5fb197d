"""Notices which parts of the picture changed since they were last read."""

from collections.abc import Iterable

import cv2
import numpy as np

_THUMBNAIL_PX = 320
_LEAST_CHANGE = 16  # levels; lower wakes the finder for noise and faint shadows, higher misses pale cards
_EXPOSURE_GAINS = (0.7, 1.4)  # beyond these the light itself changed, and everything is read again
_MOSTLY = 0.1  # with this share of the picture changed, ask whether the camera itself moved

Box = tuple[int, int, int, int]
"""Left, top, right, bottom, in frame pixels."""


class Changes:
    def __init__(self, image: np.ndarray) -> None:
        self._step = max(round(max(image.shape) / _THUMBNAIL_PX), 1)
        self._size = image.shape[1], image.shape[0]
        self._seen = self._latest = self._thumbnail(image)
        self._changed = np.zeros(self._seen.shape[:2], np.uint8)

    def look(self, image: np.ndarray, also: Iterable[np.ndarray]) -> np.ndarray:
        """Take in a frame, counting some quads as changed anyway. Returns how far the whole view shifted (x, y)."""
        before, self._latest = self._latest, self._thumbnail(image)
        shift = _camera_shift(self._latest, before)
        levelled = _levelled(self._latest, self._seen)
        self._changed = _differs(levelled, self._seen)
        for quad in also:
            self._changed |= self._mask(quad + shift * self._step)
        self._seen = np.where(self._changed[..., None], levelled, self._seen)
        return shift * self._step

    def touches(self, quad: np.ndarray) -> bool:
        return bool((self._changed & self._mask(quad)).any())

    def boxes(self, margin_px: float) -> list[Box]:
        """Rectangles that hold every change with a margin, and do not overlap."""
        reach = 2 * int(margin_px / self._step) + 3
        covered = cv2.dilate(self._changed, np.ones((reach, reach), np.uint8))
        while True:
            parts = cv2.connectedComponentsWithStats(covered)[2][1:].tolist()
            if all(area == width * height for _, _, width, height, area in parts):
                break
            for x, y, width, height, _ in parts:
                covered[y : y + height, x : x + width] = 1
        scale = np.tile(np.divide(self._size, covered.shape[::-1]), 2)
        return [tuple((scale * (x, y, x + w, y + h)).round().astype(int).tolist()) for x, y, w, h, _ in parts]

    def _thumbnail(self, image: np.ndarray) -> np.ndarray:
        width, height = (max(side // self._step, 1) for side in self._size)
        whole_steps = image[: height * self._step, : width * self._step]
        return cv2.resize(whole_steps, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)

    def _mask(self, quad: np.ndarray) -> np.ndarray:
        return cv2.fillConvexPoly(np.zeros_like(self._changed), (quad / self._step).astype(np.int32), (1,))


def _levelled(now: np.ndarray, then: np.ndarray) -> np.ndarray:
    """`now`, at the exposure and white balance of `then`."""
    gains = np.median((then[::6, ::6] + 4) / (now[::6, ::6] + 4), axis=(0, 1))
    return cv2.transform(now, np.diag(gains.clip(*_EXPOSURE_GAINS)))


def _differs(now: np.ndarray, then: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(cv2.absdiff(now, then))
    changed = (cv2.max(cv2.max(blue, green), red) > _LEAST_CHANGE).astype(np.uint8)
    neighbours = cv2.boxFilter(changed, -1, (3, 3), normalize=False)
    return np.asarray(changed & (neighbours >= 3))


def _camera_shift(now: np.ndarray, then: np.ndarray) -> np.ndarray:
    """The shift of the whole view, if one explains most of what moved."""
    now = _levelled(now, then)
    moving = _differs(now, then).mean()
    if moving < _MOSTLY:
        return np.zeros(2)
    greys = [cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (then, now)]
    shift = np.array(cv2.phaseCorrelate(greys[0], greys[1])[0])
    shifted = cv2.warpAffine(then, np.c_[np.eye(2), shift], then.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    return shift if _differs(now, shifted).mean() < 0.6 * moving else np.zeros(2)
