"""What goes into the hand network and what comes out. `models/hands.md` describes both."""

import cv2
import numpy as np

from vision.core.arrays import Picture, Planes

CELL_PX = 4
"""Thumbnail pixels to a cell of the maps."""
OFFSET_PX = 16
"""The unit of `OFFSET`."""
LEAST_STEP_PX = 0.4
"""Added to a step before its logarithm is taken."""
USUAL_HAND_PX = 28

ARM, VOTER, HAND, SPREAD, WIDTH, STEP = range(6)
OFFSET = slice(6, 8)
AXIS = slice(8, 10)
BEARING = slice(10, 12)
CHANNELS = 12

_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 16)


def stacked(now: Picture, table: Picture, before: Picture) -> Planes:
    """(h, w, 9): a thumbnail, and how it differs from the table without arms and from the frame before.

    In logarithms, where a shadow or a change of exposure only adds a constant.
    """
    stack = np.empty((9, *now.shape[:2]), np.float32)  # in planes, as the network takes it
    for plane, levels in zip(stack, (p for each in (now, table, before) for p in cv2.split(each)), strict=True):
        cv2.LUT(levels, _LOG_LEVELS, plane)
    for others, gain in ((stack[3:6], -2), (stack[6:], -4)):
        others -= stack[:3]
        others *= gain
    stack[:3] -= 4.6
    return stack.transpose(1, 2, 0)
