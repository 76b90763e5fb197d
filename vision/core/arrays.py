"""What the arrays of vision hold, and the few operations on them that every part uses."""

from functools import reduce
from typing import TypeAlias

import cv2
import numpy as np

Picture: TypeAlias = np.ndarray
"""(h, w, 3) uint8 BGR."""
Planes: TypeAlias = np.ndarray
"""(h, w, channels) float32."""
Mask: TypeAlias = np.ndarray
"""(h, w): not 0 where something is."""
Quad: TypeAlias = np.ndarray
"""(4, 2) float pixels, clockwise on screen. A pixel's centre has whole coordinates."""
Vector: TypeAlias = np.ndarray
"""(2,): a place or a direction, as x and y."""
Points: TypeAlias = np.ndarray
"""(n, 2): x and y."""
Colours: TypeAlias = np.ndarray
"""(..., 3) floats: blue, green and red."""


def size_of(picture: Picture) -> tuple[int, int]:
    """Return its width and height, in OpenCV's order."""
    return picture.shape[1], picture.shape[0]


def fitted(image: Picture, longest_px: int) -> Picture:
    """Return the picture, shrunk if its longer side is more than `longest_px`."""
    if (scale := longest_px / max(image.shape[:2])) >= 1:
        return image
    size = [max(round(side * scale), 1) for side in size_of(image)]
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR if scale > 0.5 else cv2.INTER_AREA)


def largest(colours: Colours) -> np.ndarray:
    """Return the largest of the three channels. NumPy's `max` is ten times slower along so short an axis."""
    return np.asarray(reduce(np.maximum, np.moveaxis(colours, -1, 0)))


def smallest(colours: Colours) -> np.ndarray:
    return np.asarray(reduce(np.minimum, np.moveaxis(colours, -1, 0)))


def kernel(side_px: int) -> Mask:
    """Return a square structuring element."""
    return np.ones((side_px, side_px), np.uint8)


def dilated(mask: Mask, side_px: int) -> Mask:
    """Return the mask grown by a square, as bools."""
    return cv2.dilate(mask.astype(np.uint8), kernel(side_px)) > 0


def border(picture: Picture, inset_px: int = 0) -> Colours:
    """Return the pixels along its four sides."""
    far = -1 - inset_px
    return np.concatenate([picture[inset_px], picture[far], picture[:, inset_px], picture[:, far]])
