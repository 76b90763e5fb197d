"""Finds how the camera moved between two pictures, from their SIFT features."""

import cv2
import numpy as np

from vision.core.arrays import Points

_LEAST_MATCHES = 8  # fewer may agree by chance
Features = tuple[Points, np.ndarray]
"""Places, and a float32 descriptor for each."""


def register(before: Features, now: Features, least_area_px: float) -> np.ndarray | None:
    """Return the (2, 3) shift, turn and zoom on which features that span so large an area agree, or None."""
    old_points, old = before
    new_points, new = now
    if min(len(old_points), len(new_points)) < _LEAST_MATCHES:
        return None
    matches = cv2.BFMatcher(crossCheck=True).match(old, new)
    if len(matches) < _LEAST_MATCHES:
        return None
    starts = old_points[[match.queryIdx for match in matches]]
    ends = new_points[[match.trainIdx for match in matches]]
    move, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=2)
    if move is None or agree.sum() < _LEAST_MATCHES:
        return None
    return move if cv2.contourArea(cv2.convexHull(ends[agree.ravel() > 0])) > least_area_px else None
