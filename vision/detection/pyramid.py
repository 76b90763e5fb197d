"""A picture at scales a factor of two apart, and the detector's maps at each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import quads
from vision.frame import Size
from vision.network import sigmoid

COMFORTABLE_PX = (30, 70)  # the card widths that the detector reads best
_BARELY_READ_PX = 22
_SMALLEST_PX = 36  # the short side at the coarsest scale, where a card may fill it
_USUAL_PX = 1000  # the long side at the finest scale that is always searched
_MOST_PIXELS = 3_200_000

Pyramid = Mapping[int, np.ndarray]
"""The picture by how many times it is shrunk, from 1 up."""


@dataclass(frozen=True, eq=False)
class Level:
    """Each map is (h, w), from 0 to 1."""

    shrink: int
    """Picture pixels to one of the network's. The maps are coarser by another two."""
    logits: np.ndarray

    @cached_property
    def card(self) -> np.ndarray:
        return sigmoid(self.logits[0])

    @cached_property
    def edge(self) -> np.ndarray:
        return sigmoid(self.logits[1])

    @cached_property
    def arm(self) -> np.ndarray:
        return sigmoid(self.logits[2])

    def on_maps(self, points: np.ndarray) -> np.ndarray:
        return quads.rescaled(points, 0.5 / self.shrink)


def level_for(quad: np.ndarray, levels: Sequence[Level]) -> Level:
    """Of levels from the finest, the one that best sees a card of this size, and the arms beside it."""
    return next((level for level in levels if quads.width(quad) / level.shrink < COMFORTABLE_PX[1]), levels[-1])


def build_pyramid(image: np.ndarray) -> Pyramid:
    pyramid = {1: image}
    while min(image.shape[:2]) >= 2 * _SMALLEST_PX:
        height, width = (side // 2 for side in image.shape[:2])
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        pyramid[2 * max(pyramid)] = image
    return pyramid


def usual_shrink(size: Size) -> int:
    return 1 << max(int(np.ceil(np.log2(max(size) / _USUAL_PX))), 0)


def wants_finer(size: Size, shrink: int, found: Sequence[np.ndarray]) -> bool:
    """Whether the next finer scale is worth its cost: this one shows no cards, or only just resolves them."""
    if shrink == 1 or size[0] * size[1] / (shrink // 2) ** 2 > _MOST_PIXELS:
        return False
    return not found or float(np.quantile([quads.width(quad) for quad in found], 0.2)) < _BARELY_READ_PX * shrink
