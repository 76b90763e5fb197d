"""Widens an outline over a coloured band along a card's very edge, which the detector may take for something else."""

import cv2
import numpy as np

from vision.core import quads

_STEPS = 100  # across a card, each way
_WIDEST = 34
_BLEEDS = 4  # so far, a camera mixes the paper's colour into the band's
_ANOTHER = 0.24  # a distance between colours, in logs
_LEAST_CHROMA = 0.4


def with_bands(image: np.ndarray, quad: np.ndarray) -> np.ndarray:
    """`quad` itself, if it has none."""
    margin = _WIDEST + 6
    side = _STEPS + 2 * (_WIDEST + 6)
    to_square = quads.to_square(quad, _STEPS)
    wide = np.array([[1, 0, margin], [0, 1, margin], [0, 0, 1]]) @ to_square
    around = cv2.warpPerspective(image, wide, (side, side), borderMode=cv2.BORDER_REPLICATE)
    logs = np.log(cv2.blur(around, (3, 3)).astype(np.float32) + 24)
    top, right, bottom, left = widths = [_band_width(np.rot90(logs, turn), margin) for turn in range(4)]
    if not any(widths):
        return quad
    corners = np.array(
        [[-left, -top], [_STEPS + right, -top], [_STEPS + right, _STEPS + bottom], [-left, _STEPS + bottom]]
    )
    return np.asarray(cv2.perspectiveTransform(corners[None] - 0.5, np.linalg.inv(to_square))[0])


def _band_width(logs: np.ndarray, margin: int) -> float:
    """Above the top side: a vivid strip that ends sharply, and is not the table showing between two cards."""
    along = logs[margin - 1 :: -1, margin + 4 : -margin - 4]
    paper = np.median(logs[margin + 4 : -margin - 4 : 3, margin + 4 : -margin - 4 : 3], axis=(0, 1))
    ink = np.median(logs[margin + 1 : margin + 3, margin + 4 : -margin - 4], axis=(0, 1))
    first = 0
    if np.ptp(ink - paper) < 2 * _LEAST_CHROMA:  # else the outline runs through the band
        ink = np.median(along[_BLEEDS : _BLEEDS + 2], axis=(0, 1))
        first = _BLEEDS
    if np.ptp(ink - paper) < _LEAST_CHROMA:
        return 0

    def unlike(values: np.ndarray) -> np.ndarray:
        """The light may fall off along a band, so brightness counts for less."""
        apart = values - ink
        return np.asarray(np.ptp(apart, axis=-1) + 0.4 * abs(apart.mean(axis=-1)))

    away = np.quantile(unlike(along), 0.3, axis=1)  # it may have signs printed on it
    ends = np.flatnonzero(away[first:] > _ANOTHER) + first
    if not (len(ends) and first + 3 <= (end := int(ends[0])) <= _WIDEST):
        return 0
    corners = (np.rot90(logs, turn)[margin - 7 : margin - 2, margin - 7 : margin - 2] for turn in range(4))
    beyond_corners = sum(unlike(np.median(each, axis=(0, 1))) < _ANOTHER for each in corners)
    if beyond_corners > 1 or (unlike(along[first : end - 1]) < _ANOTHER).mean() < 0.6:
        return 0
    slope = np.maximum.accumulate(away[end - 2 : end + 4])
    return float(np.interp(slope[-1] / 2, slope, range(end - 2, end + 4))) + 0.5
