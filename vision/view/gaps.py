"""Finds the stretches of a source that show nothing of the table, whatever the cause."""

import math
from collections import deque
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from referee.observation.gaps import Gap
from vision.core.arrays import Picture
from vision.core.frame import Frame

_LEAST_GAP_S = 0.11  # a landing is timed well enough across less; higher lets a whole slap pass unseen
_LEAST_GAP_FRAMES = 2.5  # so that a slow camera, or an analysis that takes every second frame, has none
_BLANK_CONTRAST = 48  # levels; higher gives up on a dim table that could still be read
_COLLAPSE = 3.0  # times by which the contrast falls; lower takes a shadow for darkness
_LEVEL_CHANGE = 1.5  # times by which the brightness changes with it
_RECENT_S = 5.0  # a light may take so long to fade
_FROZEN_LEVELS = 3  # what compression may change in a picture that is only repeated
_KEPT_FRAMES = 30


@dataclass(frozen=True)
class _Brightness:
    """The median level and the contrast of one frame."""

    time_s: float
    level: float
    contrast: float

    @classmethod
    def of(cls, thumbnail: Picture, time_s: float) -> "_Brightness":
        levels = np.sort(thumbnail[::5, ::5].reshape(-1, 3), axis=0, kind="stable")
        low, middle, high = levels[[len(levels) // 100, len(levels) // 2, -1 - len(levels) // 100]]
        return cls(time_s, float(middle.mean()) + 1, float((high - low).max()))

    def is_blank_after(self, earlier: "_Brightness") -> bool:
        """Return whether it has gone dark or been covered. A cleared table loses its contrast, but not its level."""
        changed = not 1 / _LEVEL_CHANGE < self.level / earlier.level < _LEVEL_CHANGE
        return changed and self.contrast < min(_BLANK_CONTRAST, earlier.contrast / _COLLAPSE)


class GapDetector:
    """A detector of gaps in time. A frame that is dark, covered or frozen counts as one that never came."""

    def __init__(self) -> None:
        self.gap: Gap | None = None
        """The one that ended with the last frame."""
        self.seen_s = -math.inf
        """The time of the last frame that showed the table."""
        self._intervals_s: deque[float] = deque(maxlen=_KEPT_FRAMES)
        self._recent: deque[_Brightness] = deque()
        self._thumbnail: Picture | None = None

    def update(self, frame: Frame, *, hands_fly: bool) -> bool:
        """Return whether this frame shows the table. While `hands_fly`, one that repeats the last is frozen."""
        self.gap = None
        thumbnail = frame.thumbnail
        brightness = _Brightness.of(thumbnail, frame.time_s)
        if any(map(brightness.is_blank_after, self._recent)) or (hands_fly and self._repeats(thumbnail)):
            return False
        if self._thumbnail is not None:
            interval_s = frame.time_s - self.seen_s
            if interval_s > max(_LEAST_GAP_S, _LEAST_GAP_FRAMES * median(self._intervals_s or [interval_s])):
                self.gap = Gap(self.seen_s, frame.time_s)
            self._intervals_s.append(interval_s)
        self.seen_s = frame.time_s
        self._thumbnail = thumbnail
        self._recent.append(brightness)
        while self._recent[0].time_s < frame.time_s - _RECENT_S:
            self._recent.popleft()
        return True

    def _repeats(self, thumbnail: Picture) -> bool:
        last = self._thumbnail
        return (
            last is not None and last.shape == thumbnail.shape and cv2.absdiff(last, thumbnail).max() <= _FROZEN_LEVELS
        )
