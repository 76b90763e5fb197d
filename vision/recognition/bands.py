"""Widens an outline over a coloured band along a card's very edge, which the detector may take for something else."""

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Colours, Picture, Planes, Quad

_STEPS = 100  # across a card, each way
_WIDEST = 34  # of a band, in those steps
_BLEEDS = 4  # so far, a camera mixes the paper's colour into the band's
_ANOTHER = 0.24  # a distance between colours, in logs
_LEAST_CHROMA = 0.4  # from the paper; lower takes a shadow for a band
_BRIGHTNESS = 0.4  # its weight in that distance; higher ends a band where the light falls off
_LEAST_EVEN = 0.6  # share of a band that is of its ink; higher misses one with signs on it
_MARGIN = _WIDEST + 6
_INNER = np.s_[_MARGIN + 4 : -_MARGIN - 4]
_BEYOND = np.s_[_MARGIN - 7 : _MARGIN - 2]


def with_bands(image: Picture, quad: Quad) -> Quad:
    """Return the outline with its bands, or `quad` itself if it has none."""
    side = _STEPS + 2 * _MARGIN
    to_square = quads.to_square(quad, _STEPS)
    wide = quads.shift((_MARGIN, _MARGIN)) @ to_square
    around = cv2.warpPerspective(image, wide, (side, side), borderMode=cv2.BORDER_REPLICATE)
    logs = np.log(cv2.blur(around, (3, 3)).astype(np.float32) + 24)
    top, right, bottom, left = widths = [_band_width(np.rot90(logs, turn)) for turn in range(4)]
    if not any(widths):
        return quad
    corners = quads.whole((left + _STEPS + right, top + _STEPS + bottom)) - (left, top)
    return quads.mapped(corners, np.linalg.inv(to_square))


def _band_width(logs: Planes) -> float:
    """Measure a vivid strip above the top side that ends sharply, and is not the table between two cards."""
    along = logs[_MARGIN - 1 :: -1, _INNER]
    paper = np.median(logs[_INNER, _INNER][::3, ::3], axis=(0, 1))
    ink = np.median(logs[_MARGIN + 1 : _MARGIN + 3, _INNER], axis=(0, 1))
    first = 0
    if np.ptp(ink - paper) < 2 * _LEAST_CHROMA:  # else the outline runs through the band
        ink = np.median(along[_BLEEDS : _BLEEDS + 2], axis=(0, 1))
        first = _BLEEDS
    if np.ptp(ink - paper) < _LEAST_CHROMA:
        return 0

    def unlike(values: Colours) -> np.ndarray:
        """The light may fall off along a band, so brightness counts for less."""
        apart = values - ink
        return np.asarray(np.ptp(apart, axis=-1) + _BRIGHTNESS * abs(apart.mean(axis=-1)))

    away = np.quantile(unlike(along), 0.3, axis=1)  # it may have signs printed on it
    ends = np.flatnonzero(away[first:] > _ANOTHER) + first
    if not (len(ends) and first + 3 <= (end := int(ends[0])) <= _WIDEST):
        return 0
    corners = (np.rot90(logs, turn)[_BEYOND, _BEYOND] for turn in range(4))
    beyond_corners = sum(unlike(np.median(each, axis=(0, 1))) < _ANOTHER for each in corners)
    if beyond_corners > 1 or (unlike(along[first : end - 1]) < _ANOTHER).mean() < _LEAST_EVEN:
        return 0
    slope = np.maximum.accumulate(away[end - 2 : end + 4])
    return float(np.interp(slope[-1] / 2, slope, range(end - 2, end + 4))) + 0.5
