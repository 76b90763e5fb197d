"""Where the camera points, and pictures that were taken from elsewhere."""

from typing import TypeAlias

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Picture, size_of

Pose: TypeAlias = np.ndarray
"""(3, 3): the homography from the table, as a source's first frame showed it, to the pixels of another frame."""
FIRST_POSE = np.eye(3)


def move_between(then: Pose, now: Pose) -> np.ndarray:
    """Return the homography from one frame's pixels to another's."""
    return np.asarray(now @ np.linalg.inv(then))


def for_shrunk(move: np.ndarray, shrink: float) -> np.ndarray:
    """Return the same homography for pictures that are so many times smaller."""
    enlarge = quads.rescaling(shrink)
    return np.asarray(np.linalg.inv(enlarge) @ move @ enlarge)


def reframed(small: Picture, shrink: int, then: Pose, now: Pose) -> Picture:
    """Return a shrunk uint8 picture as it would look from another pose. Its rim is drawn out over what comes in."""
    if then is now:
        return small
    move = for_shrunk(move_between(then, now), shrink)
    return cv2.warpPerspective(small, move, size_of(small), borderMode=cv2.BORDER_REPLICATE)
