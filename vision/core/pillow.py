"""Pillow's images as OpenCV's."""

from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image

from vision.core.arrays import Picture

_BAND_PIXELS = 150_000  # converted at a time: they fit the cache, and a large photo is never held more than twice


def to_bgr(image: Image.Image, to_rgb: Callable[[Image.Image], Image.Image] = lambda band: band) -> Picture:
    """Return a picture, of which each band is first put through `to_rgb`."""
    picture = np.empty((image.height, image.width, 3), np.uint8)
    rows = _BAND_PIXELS // image.width + 1
    for top in range(0, image.height, rows):
        band = to_rgb(image.crop((0, top, image.width, min(top + rows, image.height))))
        cv2.cvtColor(np.asarray(band), cv2.COLOR_RGB2BGR, picture[top : top + rows])
    return picture
