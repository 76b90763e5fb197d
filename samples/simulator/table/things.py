"""Flat things that lie on the table. Places are in millimetres from the table's middle, x right and y down."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Self

import cv2
import numpy as np

from samples.art.paint import Colour, rotation

Role = Literal["card", "buried card", "arm", "clutter"]
_UNIT_CORNERS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True, eq=False)
class Thing:
    """A flat picture with a size and a place: a card, an arm or clutter."""

    picture: np.ndarray
    """(h, w, 4) BGRA."""
    size_mm: tuple[float, float]
    role: Role
    at_mm: tuple[float, float] = (0, 0)
    angle_rad: float = 0
    lift_mm: float = 0
    """The height of its underside."""
    thickness_mm: float = 0.4
    side_colour: Colour = (205, 210, 214)
    casts_shadow: bool = True
    design: int | None = None
    """Equal for cards that show the same face."""

    @property
    def corners_mm(self) -> np.ndarray:
        """(4, 2), clockwise from the picture's top left."""
        corners: np.ndarray = _UNIT_CORNERS * self.size_mm @ rotation(self.angle_rad).T + self.at_mm
        return corners

    def placed(self, at_mm: np.ndarray | tuple[float, float], angle_rad: float) -> Self:
        return replace(self, at_mm=(float(at_mm[0]), float(at_mm[1])), angle_rad=float(angle_rad))


@lru_cache(maxsize=16)
def _rounded(width: int, height: int, radius_px: float) -> np.ndarray:
    x = np.maximum(abs(np.arange(width) - (width - 1) / 2) - (width / 2 - radius_px), 0)
    y = np.maximum(abs(np.arange(height) - (height - 1) / 2) - (height / 2 - radius_px), 0)
    inside: np.ndarray = np.clip(radius_px + 0.5 - np.hypot(x, y[:, None]), 0, 1) * 255
    return inside.astype(np.uint8)


def cut_out(face: np.ndarray, width_mm: float, role: Role, rounding: float = 0.06) -> Thing:
    """A picture as a thing, its corners rounded by a share of its width."""
    height, width = face.shape[:2]
    alpha = _rounded(width, height, max(rounding * width, 1))
    return Thing(cv2.merge([face, alpha]), (width_mm, width_mm * height / width), role)


def card(face: np.ndarray, width_mm: float, design: int | None = None, rounding: float = 0.06) -> Thing:
    return replace(cut_out(face, width_mm, "card", rounding), design=design)
