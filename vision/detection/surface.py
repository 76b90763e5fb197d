"""The surface map: how unlike the table each place of a picture is.

A network sees only a window, in which a bold cloth looks much like a card. What marks the cloth is that it repeats
over the whole frame, so that is measured here and handed to the networks beside the picture.
"""

import math
from functools import cache, reduce

import cv2
import numpy as np

LIKE_THE_SURFACE = 48
"""The map's level on the surface. It never falls to `BEYOND_THE_FRAME`."""
BEYOND_THE_FRAME = 0
GREY_BEYOND_THE_FRAME = 86
"""What the map and the picture are padded with."""
_LOWEST = 24
_LEVELS_A_NAT = 32
_LOGS = np.round(np.log(np.arange(256) / 24 + 1) * 104).astype(np.uint8)  # in logarithms, a shadow only adds a constant
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3, 0], [0, -0.7, 0.7, 128], [0.7, -0.35, -0.35, 128]], np.float32)
# Brightness has few bins, since light varies over a table. Finer bins tell closer inks apart, and take noise for print.
_COLOUR_BINS = (12, 32, 32)
_TEXTURE_BINS = (8, 24, 24, 6)
_CONTRASTS = np.round(np.log1p(np.arange(256) / 3) * 80).clip(0, 255).astype(np.uint8)
_TEXTURE_PX = 5
_REGIONS = 3  # each way
_SAMPLES = 40_000
_RAREST = 1e-5


def estimate_surface(image: np.ndarray) -> np.ndarray:
    """Return how rare each pixel's colour is in a whole frame, and its neighbourhood's, as (h, w, 2) uint8."""
    colours = _opponent_colours(image)
    means = cv2.blur(colours, (_TEXTURE_PX, _TEXTURE_PX))
    spread = cv2.transform(cv2.absdiff(colours, means), np.ones((1, 3), np.float32))
    contrast = cv2.LUT(cv2.blur(spread, (_TEXTURE_PX, _TEXTURE_PX)), _CONTRASTS)
    by_colour = _rarity([*cv2.split(colours)], _COLOUR_BINS)
    return cv2.merge([by_colour, _rarity([*cv2.split(means), contrast], _TEXTURE_BINS)])


def compare_with_bare_table(image: np.ndarray, bare: np.ndarray) -> np.ndarray:
    """Return the same map from a picture of the table without cards, which may be in other light."""
    change = _opponent_colours(image).astype(np.float32) - _opponent_colours(bare)
    change -= np.median(change[::4, ::4], axis=(0, 1))
    distance = cv2.transform(abs(change), np.array([[2, 6, 6]], np.float32))
    planes = distance, cv2.blur(distance, (_TEXTURE_PX, _TEXTURE_PX))
    return cv2.merge([cv2.convertScaleAbs(plane, beta=_LOWEST) for plane in planes])


def _opponent_colours(image: np.ndarray) -> np.ndarray:
    """Return log brightness, red against green, and blue against yellow."""
    return cv2.transform(cv2.LUT(image, _LOGS), _OPPONENTS)


def _rarity(planes: list[np.ndarray], bins: tuple[int, ...]) -> np.ndarray:
    """Histogram back-projection. What shows all over the frame counts for more than as much in one place."""
    cells = reduce(cv2.add, map(cv2.LUT, planes, _cell_tables(bins)))
    step = int(np.sqrt(cells.size / _SAMPLES)) + 1
    sample = cells[::step, ::step]
    regions = (region for row in np.array_split(sample, _REGIONS) for region in np.array_split(row, _REGIONS, axis=1))
    counts = (np.bincount(region.ravel(), minlength=math.prod(bins)).astype(np.float32) for region in regions)
    density = reduce(np.add, map(np.sqrt, counts)) ** 2 / (_REGIONS**2 * sample.size)
    for count in bins:  # each turn smooths the first axis, and makes it the last
        density = density.reshape(count, -1).T @ _smoothing(count)
    nats = -np.log(density.ravel() + _RAREST)
    levels = LIKE_THE_SURFACE + _LEVELS_A_NAT * (nats - np.median(nats.take(sample[::3, ::3])))
    return np.asarray(levels.clip(_LOWEST, 255).astype(np.uint8).take(cells))


@cache
def _cell_tables(bins: tuple[int, ...]) -> list[np.ndarray]:
    """Return, for each plane, what each of its levels adds to the index of a histogram's cell."""
    strides = np.cumprod((*bins[1:], 1)[::-1])[::-1]
    return [(np.arange(256) * n // 256 * stride).astype(np.uint16) for n, stride in zip(bins, strides, strict=True)]


@cache
def _smoothing(bins: int) -> np.ndarray:
    return np.asarray(0.6 * np.eye(bins) + 0.2 * (np.eye(bins, k=1) + np.eye(bins, k=-1)), np.float32)
