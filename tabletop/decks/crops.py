"""Tells a picture that is cropped to a card from a photo, which may show people and must not be kept whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

_LONGEST_SHAPE = 1.9  # tarot cards are 1.75
_CAMERA_SHAPES = (4 / 3, 16 / 9)
_LARGE_CAMERA_SHAPES = (5 / 4, 3 / 2, 16 / 10)  # which cards have too
_LARGE_PX = 480  # from which those count as a camera's; lower refuses more scans of cards
_SHAPE_SLACK = 0.12  # for crops made by hand; more lets more photos pass for crops
_ROUNDING_SHARE = 1 / 400  # of the longer side, by which resizing may have changed a camera's shape
_LEAST_ALIKE = 2  # pictures of one shape, from which painted cards pass for crops
_SKETCH_PX = 64
# A margin is so much of the rim, within so many levels of one colour. Looser takes a plain table for a margin.
_MARGIN_SHARE = 0.85
_MARGIN_LEVELS = 30
_INKS = 12  # the commonest colours
_INK_SHARE = 0.7  # lower takes more painted cards, and more photos of plain rooms


@dataclass(frozen=True)
class PictureFormat:
    """What a picture's shape and colours say of it."""

    shape: float
    """Its longer side over its shorter."""
    from_camera: bool
    """It has a camera's shape, or one that no card has."""
    looks_printed: bool
    """It has a margin all round, or few inks."""

    @classmethod
    def of(cls, image: np.ndarray) -> "PictureFormat":
        short, long = sorted(image.shape[:2])
        cameras = _CAMERA_SHAPES + (_LARGE_CAMERA_SHAPES if long >= _LARGE_PX else ())
        exact = any(abs(long / shape - short) < 1 + long * _ROUNDING_SHARE for shape in cameras)
        sketch = cv2.resize(image, (_SKETCH_PX, _SKETCH_PX), interpolation=cv2.INTER_AREA)
        printed = _margin_share(sketch) > _MARGIN_SHARE or _ink_share(image) > _INK_SHARE
        return cls(long / short, exact or long > _LONGEST_SHAPE * short, printed)


def which_are_crops(formats: Sequence[PictureFormat], card_shape: float | None) -> list[bool]:
    """Return whether each picture of one deck is cropped to its card.

    The cards all have one shape: `card_shape`, if most pictures are photos that show it.
    A painted card does not look printed, so it passes only among other crops of its shape.
    """
    possible = [each.shape for each in formats if not each.from_camera]
    shape = card_shape or (median(possible) if possible else 0)
    fitting = [not each.from_camera and abs(each.shape - shape) < _SHAPE_SLACK * shape for each in formats]
    among_alike = card_shape is None and sum(fitting) >= max(_LEAST_ALIKE, len(formats) / 2)
    return [fits and (each.looks_printed or among_alike) for each, fits in zip(formats, fitting, strict=True)]


def _margin_share(sketch: np.ndarray) -> float:
    """Return how much of a ring just within its edge has one colour."""
    ring = np.concatenate([sketch[1, 3:-3], sketch[-2, 3:-3], sketch[3:-3, 1], sketch[3:-3, -2]]).astype(int)
    return float((abs(ring - np.median(ring, axis=0)).max(axis=1) < _MARGIN_LEVELS).mean())


def _ink_share(image: np.ndarray) -> float:
    """Return how much of it the commonest colours cover."""
    samples = cv2.resize(image, (_SKETCH_PX, _SKETCH_PX), interpolation=cv2.INTER_NEAREST) // 16
    counts = np.unique(samples.reshape(-1, 3), axis=0, return_counts=True)[1]
    return float(np.sort(counts)[-_INKS:].sum() / counts.sum())
