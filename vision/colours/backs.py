"""Tells an Illusion card's back from a front, in any maker's design.

A front has only the four inks on white, laid out to mislead. A back has to say a figure for each ink, so it is a key
with one like entry for each, or has dark print, or both.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

import cv2
import numpy as np

from vision.colours.linear_face import LinearFace, levels
from vision.colours.palette import Palette, by_hue
from vision.colours.unmixing import InkCoverage
from vision.core.arrays import Colours, Mask, Planes, Vector, dilated, kernel, largest, smallest

_DARK = 0.65  # of the paper beside it
_INKED = 0.2  # between a colour's channels, with white as 1; lower takes a tinted black or a shadow for ink
_SEAM = 0.1  # of a card's width: where two inks meet, a camera sees grey
_STROKE = 0.12  # of a card's width: a broader dark patch is a shadow or a finger
_LEAST_PRINT = 0.012  # of the face; lower takes thin coloured lines for print
_LEAST_ENTRY = 0.004  # of the face, for each ink
_LIKE_AREAS = 3.0  # times; "7%" has half the ink of "28%"
_LIKE_SPREADS = 1.8  # times; higher takes a front with four shapes for a key
_OUT_OF_STEP = 0.25  # of the step from one entry to the next
_APART = 2.6  # spreads between the middles of two entries; two discs that touch are 4 apart


def is_back(face: LinearFace, palette: Palette, parts: InkCoverage) -> bool:
    """Return whether a face is printed like a back."""
    tones = levels(face.sharpened / palette.white)
    inked = largest(tones) - smallest(tones) > _INKED
    dark_print = _dark_strokes(tones) & face.seen & ~dilated(inked, _odd_px(inked, _SEAM))
    return bool(dark_print.mean() > _LEAST_PRINT) or any(map(_is_key, _ink_masks(face, palette, parts, inked)))


def _ink_masks(face: LinearFace, palette: Palette, parts: InkCoverage, inked: Mask) -> Iterator[Mask]:
    """Yield (h, w, 4) masks of the inks: as measured, then without dark print, then as they show on a dark ground."""
    yield (measured := parts.cover[..., 1:] > 0.5)
    yield measured & inked[..., None]
    light = face.smooth / palette.around
    above_ground = (levels(light) - np.median(levels(light[::4, ::4]), axis=(0, 1))).clip(0)
    vivid = largest(above_ground) - smallest(above_ground) > _INKED * above_ground.max()
    yield (by_hue(light)[..., None] == np.arange(1, 5)) & vivid[..., None]


def _dark_strokes(tones: Colours) -> Mask:
    """Return the mask of what is narrow, and dark in every channel beside the paper round it."""
    paper = cv2.morphologyEx(smallest(tones), cv2.MORPH_CLOSE, kernel(_odd_px(tones, _STROKE)))
    return largest(tones) < _DARK * paper


def _odd_px(face: Planes, share: float) -> int:
    width_px: int = min(face.shape[:2])
    return round(share * width_px) | 1


def _is_key(inks: Mask) -> bool:
    """Return whether (h, w, 4) masks are four like entries, apart from each other, in one line or two by two."""
    moments = [cv2.moments(inks[..., ink].astype(np.uint8), binaryImage=True) for ink in range(4)]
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
