"""Tells an Illusion card's back from a front, in any maker's design.

A front has only the four inks on white, laid out to mislead. A back has to say a figure for each ink, so it is a key
with one like entry for each, or has dark print, or both.
"""

from itertools import combinations, permutations

import cv2
import numpy as np

from vision.colours.linear_face import levels
from vision.colours.segmentation import OTHER, Segmentation, only_inks
from vision.core.arrays import Colours, Mask, Planes, Vector, kernel, largest, smallest

_DARK = 0.65  # of the paper beside it
_STROKE = 0.12  # of a card's width: a broader dark patch is a shadow or a finger
_SPECK = 0.035  # the same: narrower ink may be small print that was misread; higher takes more fronts for keys
_LEAST_PRINT = 0.012  # of the face; lower takes thin coloured lines for print
_LEAST_ENTRY = 0.004  # of the face, for each ink
_LIKE_AREAS = 3.0  # times; "7%" has half the ink of "28%"
_LIKE_SPREADS = 1.8  # times; higher takes a front with four shapes for a key
_OUT_OF_STEP = 0.25  # of the step from one entry to the next
_APART = 2.6  # spreads between the middles of two entries; two discs that touch are 4 apart


def is_back(parts: Segmentation) -> bool:
    """Return whether a face is printed like a back."""
    face = parts.face
    if parts.shares[OTHER] > _LEAST_PRINT:
        dark_print = _dark_strokes(levels(face.light / face.white)) & face.seen & (parts.labels == OTHER)
        if dark_print.mean() > _LEAST_PRINT:
            return True
    inks = (only_inks(parts.cover) > 0.5).astype(np.uint8)
    return _is_key(inks) or _is_key(cv2.morphologyEx(inks, cv2.MORPH_OPEN, _square(inks, _SPECK)))


def _dark_strokes(tones: Colours) -> Mask:
    """Return the mask of what is narrow, and dark in every channel beside the paper round it."""
    return largest(tones) < _DARK * cv2.morphologyEx(smallest(tones), cv2.MORPH_CLOSE, _square(tones, _STROKE))


def _square(face: Planes, share: float) -> Mask:
    """Return a structuring element of this share of a face's width."""
    return kernel(round(share * min(face.shape[:2])) | 1)


def _is_key(inks: Mask) -> bool:
    """Return whether (h, w, 4) masks are four like entries, apart from each other, in one line or two by two."""
    moments = [cv2.moments(ink, binaryImage=True) for ink in cv2.split(inks)]
    areas = np.array([each["m00"] for each in moments])
    if areas.min() < max(_LEAST_ENTRY * inks[..., 0].size, areas.max() / _LIKE_AREAS):
        return False
    middles = np.array([(each["m10"], each["m01"]) for each in moments]) / areas[:, None]
    spreads = np.sqrt(np.array([(each["mu20"], each["mu02"]) for each in moments]) / areas[:, None]) + 0.5
    alike = (spreads.max(axis=0) < _LIKE_SPREADS * spreads.min(axis=0)).all()
    apart = all((abs(one - other) / spreads.mean(axis=0)).max() > _APART for one, other in combinations(middles, 2))
    return bool(alike and apart and any(_is_regular(*order) for order in permutations(middles)))


def _is_regular(a: Vector, b: Vector, c: Vector, d: Vector) -> bool:
    """Return whether four places are a parallelogram, of which evenly spaced ones in a line are a flat case."""
    return bool(np.linalg.norm((b - a) - (d - c)) < _OUT_OF_STEP * np.linalg.norm(b - a))
