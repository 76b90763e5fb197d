"""A card's whole face, flat and in linear light, where a pixel that two inks share is their plain mean."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Colours, Mask, Picture, Planes, Quad, kernel, largest, size_of

CHANNEL_SUM = np.ones(3, np.float32)
"""A product with it sums the channels, many times faster than `sum`."""
LUMA = np.array([0.114, 0.587, 0.299], np.float32)
_LEVELS = np.arange(256) / 255
_TO_LIGHT = np.where(_LEVELS < 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
_MOST_PIXELS = 170 * 260  # more would take longer, and add little
_RIM_PX = 1.0  # the table bleeds in so far, so the rim repeats what lies inside it
_RIM_SHARE = 0.006  # and by this share of the width
_COLOUR_BLUR_PX = 1.6  # in the picture; higher overshoots on a camera that keeps all its colour
_ROUNDING = 0.07  # of the width
_WHITE_PX = 5  # over which the brightest part is averaged; fewer take a sharpened edge or noise for it
_FLAT = 0.035  # change in a level's share from one pixel to the next
_DARK = 0.1  # of the face's brightest level: keeps noise in the dark from passing for an edge or a hue
_OVER_NOISE = 1.6  # times the flattest parts' slope; higher takes soft edges for flat


def levels(light: Colours) -> Colours:
    """Return light roughly as the eye and the camera's noise have it."""
    return np.asarray(np.sqrt(np.maximum(light, 0)))


def linear_light(picture: Picture) -> Colours:
    return cv2.LUT(picture, _TO_LIGHT)


def white_of(light: Colours) -> Colours:
    """Return the most light in each channel: the paper's, or on a face with none about as much, from its inks."""
    most = [each.max() for each in cv2.split(cv2.blur(light, (_WHITE_PX, _WHITE_PX)))]
    return np.asarray(np.array(most) + np.float32(1e-3))


@dataclass(frozen=True, eq=False)
class LinearFace:
    """A rectified face in linear light."""

    light: Colours
    """(h, w, 3) float32 BGR, at about the picture's own resolution."""
    quad: Quad
    hidden: Mask | None = None
    """As `Face.hidden`."""

    @classmethod
    def cut(cls, image: Picture, quad: Quad, hidden: Mask | None = None) -> "LinearFace":
        sides = quads.side_lengths(quad)
        size = np.maximum((sides[:2] + sides[2:]) / 2, 12)
        shrink = max(np.sqrt(size.prod() / _MOST_PIXELS), 1)
        width, height = np.round(size / shrink).astype(int).tolist()
        fine = np.round(size).astype(int).tolist()
        places = quads.mapped(_within_rim(*fine), quads.homography(quads.whole(fine), quad))
        low = np.clip(quad.min(axis=0) - 2, 0, np.subtract(size_of(image), 1)).astype(int)
        high = np.maximum(quad.max(axis=0) + 3, low + 1).astype(int)
        window = linear_light(image[low[1] : high[1], low[0] : high[0]])
        light = quads.sampled(window, places - low.astype(np.float32))
        return cls(cv2.resize(light, (width, height), interpolation=cv2.INTER_AREA), quad, hidden)

    def sharpened_like(self, model: Colours) -> Colours:
        """Return its light, with the colour put back that a camera would have blurred away from a `model` of it.

        Cameras and JPEG keep brightness sharper than colour, which turns thin lines grey, and blue beside yellow green.
        """
        shrink = max(quads.width(self.quad) / min(self.light.shape[:2]), 1)
        tones = levels(model)
        colour = tones - (tones @ LUMA)[..., None]
        lost = colour - cv2.GaussianBlur(colour, (0, 0), _COLOUR_BLUR_PX / shrink)
        return np.asarray((levels(self.light) + lost).clip(0) ** 2)

    def mean(self, planes: Planes) -> np.ndarray:
        """Return the mean of each plane over the pixels that show."""
        seen = self.seen.ravel().astype(np.float32)
        return np.asarray(seen @ planes.reshape(len(seen), -1) / max(seen.sum(), 1))

    @cached_property
    def white(self) -> Colours:
        return white_of(self.light)

    @cached_property
    def seen(self) -> Mask:
        """(h, w) bool."""
        if self.hidden is None:
            return np.ones(self.light.shape[:2], bool)
        return cv2.resize(self.hidden, size_of(self.light)) < 0.5

    @cached_property
    def smooth(self) -> Planes:
        return cv2.GaussianBlur(self.light, (0, 0), 0.8)

    @cached_property
    def flat(self) -> Mask:
        """(h, w) bool: the pixels that show, and lie on no edge."""
        soft = levels(self.smooth)
        slope = largest(cv2.morphologyEx(soft, cv2.MORPH_GRADIENT, kernel(3))) / 2
        slope /= largest(soft) + _DARK * soft.max() + 1e-4
        return np.asarray((slope < max(_FLAT, _OVER_NOISE * float(np.quantile(slope[::3, ::3], 0.1)))) & self.seen)


def _within_rim(width: int, height: int) -> np.ndarray:
    """(h, w, 2): each pixel's own place, or the nearest one that is clear of the rim and the rounded corners."""
    radius = _ROUNDING * min(width, height)
    reach = radius + _RIM_PX + _RIM_SHARE * min(width, height)
    x, y = (np.arange(side, dtype=np.float32) for side in (width, height))
    core_x, core_y = x.clip(reach, width - 1 - reach), y.clip(reach, height - 1 - reach)[:, None]
    out_x, out_y = x - core_x, y[:, None] - core_y
    pull = np.minimum(radius / (np.sqrt(out_x**2 + out_y**2) + 1e-6), 1)
    return np.dstack([core_x + out_x * pull, core_y + out_y * pull]).astype(np.float32)
