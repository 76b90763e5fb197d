"""Notices where something has come to lie, whether or not the detector takes it for a card."""

import cv2
import numpy as np

from vision.core.changes import change_mask, match_exposure
from vision.core.frame import Frame

_ROUND_ARMS = np.ones((9, 9), np.uint8)
_HOLES = np.ones((5, 5), np.uint8)
_SIZES = (0.25, 2.5)  # of a card's area


class ArrivalDetector:
    """For the frames of one source."""

    def __init__(self) -> None:
        self._settled: np.ndarray | None = None
        self._last: np.ndarray = np.empty(0)

    def update(self, frame: Frame, arms: np.ndarray | None, card_area_px: float) -> list[np.ndarray]:
        """The (n, 2) pixels of each patch that has changed, and is now still and clear of arms. Each is told once."""
        shrink = frame.thumbnail_shrink
        now = frame.shrunk(shrink).astype(np.float32)
        last = self._last
        self._last = now
        if self._settled is None or self._settled.shape != now.shape:
            self._settled = now.copy()
            return []
        busy: np.ndarray = cv2.morphologyEx(
            change_mask(match_exposure(now, last), last), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)
        )
        if arms is not None:
            busy |= cv2.dilate(cv2.resize(arms, busy.shape[::-1]), _ROUND_ARMS)
        now = match_exposure(now, self._settled)
        changed = cv2.morphologyEx(change_mask(now, self._settled), cv2.MORPH_CLOSE, _HOLES)
        count, patches, stats, _ = cv2.connectedComponentsWithStats(changed)
        stirring = np.bincount(patches[busy > 0], minlength=count) > 0.1 * stats[:, cv2.CC_STAT_AREA]
        stirring[0] = False
        calm = ~stirring.take(np.asarray(patches, int)) & (busy == 0)
        self._settled[calm] = now[calm]
        sizes = stats[:, cv2.CC_STAT_AREA] * shrink**2 / card_area_px
        arrived = [n for n in range(1, count) if not stirring[n] and _SIZES[0] < sizes[n] < _SIZES[1]]
        return [(np.argwhere(patches == n)[:, ::-1] + 0.5) * shrink for n in arrived]
