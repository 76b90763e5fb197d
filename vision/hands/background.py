"""A thumbnail of the table without arms, kept up to date wherever no arm is."""

import cv2
import numpy as np

from vision.core.arrays import Mask, Picture, border, dilated
from vision.core.changes import MOVED_SLACK, changes_since
from vision.core.poses import FIRST_POSE, Pose, reframed

_KEPT_S = 8.0  # what has hidden a place for longer, and comes from no edge, is a thing that was taken for an arm
_MARGIN_PX = 9  # round the arms, for blurred fingers
_MOVING_LEVELS = 10  # lower runs the hand network for noise


class Background:
    """A background model: the table without arms, and the previous thumbnail, which are `shrink` times smaller."""

    def __init__(self, thumbnail: Picture, shrink: int, time_s: float) -> None:
        self.table = thumbnail.copy()
        self.previous = thumbnail
        self._shrink = shrink
        self._pose = FIRST_POSE
        self._seen_s = np.full(thumbnail.shape[:2], time_s)

    def align(self, now: Picture, pose: Pose) -> Mask:
        """Move what is remembered with the camera, so that a shake moves no hand. Return what else has moved."""
        self.table = reframed(self.table, self._shrink, self._pose, pose)
        self.previous = reframed(self.previous, self._shrink, self._pose, pose)
        self._pose = pose
        return changes_since(self.previous, now, levels=_MOVING_LEVELS, slack=MOVED_SLACK)

    def update(self, now: Picture, arms: Mask, time_s: float) -> None:
        """Learn the table from wherever no arm is. One that reaches in from the edge may rest for any time."""
        self.previous = now
        hidden = dilated(arms, _MARGIN_PX)
        self._seen_s[~hidden] = time_s
        if (overdue := self._seen_s < time_s - _KEPT_S).any():
            parts = cv2.connectedComponents(hidden.view(np.uint8))[1]
            hidden &= ~overdue | np.isin(parts, border(parts))
        cv2.copyTo(now, (~hidden).view(np.uint8), self.table)
