"""Live frames as JPEG for a browser. A frame gives the same object each time, so that none is sent twice."""

from functools import lru_cache

from vision.core.arrays import fitted
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg

# The longest side. More is sharper, and slows the analysis.
_PHOTO_PX = 1920
_MOVING_PX = 1280
LIVE_QUALITY = 80  # of JPEG; more is sharper, and needs better Wi-Fi
_NEAR_ENOUGH = 0.75  # of the longest side; a whole fraction of a JPEG is much quicker to decode


def framed_jpeg(frame: Frame, kind: str, *, nearby: bool) -> bytes:
    """Return a frame, blank outside the table. A `nearby` viewer, with no Wi-Fi between, may get the source's own."""
    if nearby and frame.own_jpeg and max(frame.size) <= _PHOTO_PX:
        return frame.own_jpeg
    return _encoded(frame, _PHOTO_PX if kind == "photo" else _MOVING_PX)


@lru_cache(maxsize=1)
def _encoded(frame: Frame, longest_px: int) -> bytes:
    shrink = max(int(max(frame.size) / (_NEAR_ENOUGH * longest_px)), 1)
    return to_jpeg(fitted(frame.blanked(shrink), longest_px), LIVE_QUALITY)
