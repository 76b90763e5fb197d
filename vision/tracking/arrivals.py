"""Notices where something has come to lie, whether or not the detector takes it for a card."""

import cv2
import numpy as np

from vision.core.arrays import Mask, Planes, Points, dilated, kernel, size_of
from vision.core.changes import change_mask, changes_since, match_exposure
from vision.core.frame import Frame

_ROUND_ARMS_PX = 9
_HOLES_PX = 5  # wider joins two cards in one patch
_MOVING = 0.1  # of a patch; higher reports a card that is still sliding
_SIZES = (0.25, 2.5)  # of a card's area


class ArrivalDetector:
    """A detector of card-sized changes in the frames of one source."""

    def __init__(self) -> None:
        self._settled: Planes | None = None
        self._last: Planes = np.empty(0)

    def update(self, frame: Frame, arms: Mask, card_area_px: float) -> list[Points]:
        """Return the pixels of each patch that has changed, and is now static and clear of arms. Each comes once."""
        shrink = frame.thumbnail_shrink
        now = frame.thumbnail.astype(np.float32)
        last = self._last
        self._last = now
        if self._settled is None or self._settled.shape != now.shape:
            self._settled = now.copy()
            return []
        busy = cv2.morphologyEx(changes_since(last, now), cv2.MORPH_OPEN, kernel(2)) > 0
        busy |= dilated(cv2.resize(arms, size_of(busy)), _ROUND_ARMS_PX)
        now = match_exposure(now, self._settled)
        changed = cv2.morphologyEx(change_mask(now, self._settled), cv2.MORPH_CLOSE, kernel(_HOLES_PX))
        count, patches, stats, _ = cv2.connectedComponentsWithStats(changed)
        areas = stats[:, cv2.CC_STAT_AREA]
        stirring = np.bincount(patches[busy], minlength=count) > _MOVING * areas
        stirring[0] = False
        calm = ~stirring.take(patches.astype(int)) & ~busy
        self._settled[calm] = now[calm]
        sizes = areas * shrink**2 / card_area_px
        arrived = [n for n in range(1, count) if not stirring[n] and _SIZES[0] < sizes[n] < _SIZES[1]]
        return [(np.argwhere(patches == n)[:, ::-1] + 0.5) * shrink for n in arrived]
