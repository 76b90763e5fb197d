"""A card cut out in its own proportions, as a deck keeps it: with more detail than the models use."""

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Picture, Quad, size_of
from vision.matching.faces import Face

_LONGEST_PX = 256


def portrait(image: Picture, quad: Quad) -> Picture:
    """Return the card cut out, with the short side that is higher in the picture at the top."""
    sides = quads.side_lengths(quad)
    shorts = (0, 2) if sides[0] + sides[2] <= sides[1] + sides[3] else (1, 3)
    top = min(shorts, key=lambda side: quad[side, 1] + quad[(side + 1) % 4, 1])
    width_px = quads.width(quad)
    height_px = float(sides.sum()) / 2 - width_px
    scale = min(_LONGEST_PX / height_px, 1)
    square = quads.rectify(image, np.roll(quad, -top, axis=0), int(np.clip(height_px, 8, 4 * _LONGEST_PX)))
    size = max(round(width_px * scale), 8), max(round(height_px * scale), 8)
    return cv2.resize(square, size, interpolation=cv2.INTER_AREA)


def face_of(picture: Picture) -> Face:
    return Face.cut(picture, quads.whole(size_of(picture)))
