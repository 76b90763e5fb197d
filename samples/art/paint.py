"""Brushes shared by everything that we draw. Pictures are (h, w, 3) uint8 and colours are BGR."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

Colour = tuple[int, int, int]
Point = tuple[float, float]
Item = TypeVar("Item")
SUBPIXEL_BITS = 4


def pick(rng: Generator, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def as_colour(values: Sequence[float] | np.ndarray) -> Colour:
    blue, green, red = (int(min(max(value, 0), 255)) for value in values)
    return blue, green, red


def hsv(hue_deg: float, saturation: float, value: float) -> Colour:
    pixel = np.array([[[hue_deg % 360, saturation, value]]], np.float32)
    return as_colour(cv2.cvtColor(pixel, cv2.COLOR_HSV2BGR)[0, 0] * 255)


def any_colour(rng: Generator) -> Colour:
    return hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.08, 1))


def ink_colour(rng: Generator) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0.55, 1), rng.uniform(0.35, 0.95))


def paper_colour(rng: Generator) -> Colour:
    return hsv(rng.uniform(20, 60), rng.uniform(0, 0.1), rng.uniform(0.86, 0.98))


def dark_colour(rng: Generator) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.5), rng.uniform(0.05, 0.2))


def blank(width: int, height: int, colour: Sequence[int]) -> np.ndarray:
    picture = np.empty((height, width, len(colour)), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), tuple(colour), cv2.FILLED)
    return picture


def clouds(rng: Generator, width: int, height: int, cells_x: float, cells_y: float | None = None) -> np.ndarray:
    """Smooth (h, w) float32 noise of about unit spread, with so many bumps across and down."""
    cells_y = cells_x * height / width if cells_y is None else cells_y
    coarse = rng.standard_normal((int(cells_y) + 2, int(cells_x) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def rough(rng: Generator, width: int, height: int, cells: float, fall: float = 0.6) -> np.ndarray:
    """Four octaves of `clouds`, each `fall` times the strength of the last."""
    total = clouds(rng, width, height, cells)
    for octave in range(1, 4):
        total += fall**octave * clouds(rng, width, height, min(cells * 2.5**octave, width))
    return total


def shaded(picture: np.ndarray, gain: np.ndarray) -> np.ndarray:
    """The picture times an (h, w) gain."""
    gains = cv2.cvtColor(gain.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)
    return cv2.multiply(picture, gains, dtype=cv2.CV_8U)


def mixed(under: np.ndarray, over: np.ndarray, share: np.ndarray) -> np.ndarray:
    share = np.clip(share, 0, 1).astype(np.float32, copy=False)
    return cv2.blendLinear(under, over, 1 - share, share)


def wobbled(rng: Generator, picture: np.ndarray, reach_px: float, cells: float) -> np.ndarray:
    """The picture with its straight lines bent, as on cloth or in a brush's hand."""
    height, width = picture.shape[:2]
    x = clouds(rng, width, height, cells) * np.float32(reach_px) + np.arange(width, dtype=np.float32)
    y = clouds(rng, width, height, cells) * np.float32(reach_px) + np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def rotation(angle_rad: float) -> np.ndarray:
    cos, sin = np.cos(angle_rad), np.sin(angle_rad)
    return np.array([[cos, -sin], [sin, cos]])


def fixed_point(points: np.ndarray) -> list[np.ndarray]:
    return [np.round(points * (1 << SUBPIXEL_BITS)).astype(np.int32)]


def fill(picture: np.ndarray, points: np.ndarray, colour: Sequence[int]) -> None:
    cv2.fillPoly(picture, fixed_point(points), tuple(colour), cv2.LINE_AA, SUBPIXEL_BITS)


def stroke(
    picture: np.ndarray, points: np.ndarray, colour: Sequence[int], width_px: float, *, closed: bool = False
) -> None:
    thickness = max(round(width_px), 1)
    cv2.polylines(picture, fixed_point(points), closed, tuple(colour), thickness, cv2.LINE_AA, SUBPIXEL_BITS)


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> np.ndarray:
    """The outline of a rectangle with rounded corners."""
    quarter = np.linspace(0, np.pi / 2, 6)
    centres = [(right - radius, bottom - radius), (left + radius, bottom - radius)]
    centres += [(left + radius, top + radius), (right - radius, top + radius)]
    arcs = [np.c_[np.cos(quarter + k * np.pi / 2), np.sin(quarter + k * np.pi / 2)] for k in range(4)]
    return np.concatenate([arc * radius + centre for arc, centre in zip(arcs, centres, strict=True)])


def write(picture: np.ndarray, text: str, centre: Point | np.ndarray, height_px: float, colour: Colour) -> None:
    font = cv2.FONT_HERSHEY_DUPLEX
    weight = max(round(height_px / 9), 1)
    scale = cv2.getFontScaleFromHeight(font, max(round(height_px), 3), 1)
    (width, height), _ = cv2.getTextSize(text, font, scale, weight)
    origin = round(centre[0] - width / 2), round(centre[1] + height / 2)
    cv2.putText(picture, text, origin, font, scale, colour, weight, cv2.LINE_AA)


def gibberish(rng: Generator, length: int) -> str:
    return "".join(pick(rng, "aeioutnsrhldmcgpwyAMTS    ") for _ in range(length))
