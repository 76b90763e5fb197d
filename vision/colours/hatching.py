"""Draws a pattern over each ink, for a player who cannot tell the colours apart."""

import cv2
import numpy as np

from vision.core.arrays import Picture, kernel

_WIDTH_PX = 240
_PITCH_PX = 16  # smaller shows on narrower shapes, and blurs on a phone
_LINE_PX = 4
_DOT_PX = 4.5  # its radius
_DARK = (30, 24, 28)
_LIGHT = (255, 255, 255)


def hatched(picture: Picture, cover: np.ndarray) -> Picture:
    """Return a face with its inks outlined, red in dark slanting stripes, green dotted, and blue in light level ones.

    `cover` is (h, w, 4) uint8, in the order of `Colour`. The page's key draws the same patterns.
    """
    scale = _WIDTH_PX / picture.shape[1]
    picture, cover = (cv2.resize(each, None, fx=scale, fy=scale) for each in (picture, cover))
    inks = np.dstack([255 - cover.sum(axis=2, dtype=int), cover]).argmax(axis=2).astype(np.uint8)
    inks = cv2.medianBlur(inks, 3)
    y, x = np.indices(inks.shape) % _PITCH_PX
    red, _, green, blue = (inks == ink for ink in range(1, 5))
    picture[red & ((x + y) % _PITCH_PX <= _LINE_PX)] = _DARK
    picture[green & (np.hypot(x - _PITCH_PX / 2, y - _PITCH_PX / 2) < _DOT_PX)] = _LIGHT
    picture[blue & (y < _LINE_PX)] = _LIGHT
    picture[cv2.morphologyEx(inks, cv2.MORPH_GRADIENT, kernel(2)) > 0] = _DARK
    return picture
