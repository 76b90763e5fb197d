"""Line art in millimetres, x right and y down. One drawing gives both the camera's picture and the printer's curves."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

import cv2
import numpy as np

from samples.art import paint
from samples.art.paint import Colour
from samples.art.printing.layout import BLEED_MM

Path = str | np.ndarray
"""(n, 2) points, or SVG's absolute M, L, Q and C commands for one unbroken line."""

_STEPS = np.linspace(0, 1, 17)[1:, None]
_DRAWN_PX_PER_MM = 9  # at least; finer keeps thin lines' widths truer, and is slower


def rgb(code: int) -> Colour:
    """The BGR colour of 0xRRGGBB."""
    return code & 255, code >> 8 & 255, code >> 16


WHITE = rgb(0xFFFFFF)
DARK = rgb(0x2A2135)


@dataclass(frozen=True, eq=False)
class VectorShape:
    """One filled shape or line, in millimetres."""

    points: np.ndarray
    fill: Colour | None
    """A shape with a fill is closed."""
    line: Colour | None
    width_mm: float


@cache
def _flattened(path: str) -> np.ndarray:
    parts: list[np.ndarray] = []
    for command, numbers in re.findall(r"([MLQC])([^MLQC]+)", path):
        points = np.array(numbers.split(), float).reshape(-1, 2)
        if command in "ML":
            parts.append(points)
            continue
        for controls in points.reshape(-1, 2 if command == "Q" else 3, 2):
            curve = [parts[-1][-1], *controls]
            while len(curve) > 1:
                curve = [curve[k] * (1 - _STEPS) + curve[k + 1] * _STEPS for k in range(len(curve) - 1)]
            parts.append(curve[0])
    return np.concatenate(parts)


def points_of(path: Path) -> np.ndarray:
    return _flattened(path) if isinstance(path, str) else path


def symmetrical(half: Path) -> np.ndarray:
    """The outline whose one half, from x = 0 to x = 0, is given."""
    points = points_of(half)
    return np.concatenate([points, points[::-1] * (-1, 1)])


def arc(x: float, y: float, across: float, down: float, start_deg: float = 0, end_deg: float = 360) -> np.ndarray:
    """Part of an ellipse with those radii, clockwise from its right."""
    angles = np.radians(np.linspace(start_deg, end_deg, 49))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)])


@dataclass(frozen=True, eq=False)
class Pen:
    """A pen that adds to a list of shapes, from a place and in a scale of its own."""

    shapes: list[VectorShape] = field(default_factory=list)
    matrix: np.ndarray = field(default_factory=lambda: np.eye(2))
    origin: np.ndarray = field(default_factory=lambda: np.zeros(2))
    outline_mm: float = 0.55

    def at(self, x: float, y: float, scale: float = 1, turn_deg: float = 0) -> Self:
        matrix = self.matrix @ paint.rotation(np.radians(turn_deg)) * scale
        return replace(self, matrix=matrix, origin=self.origin + self.matrix @ (x, y))

    def outlining(self, width_mm: float) -> Self:
        return replace(self, outline_mm=width_mm)

    def both_sides(self) -> tuple[Self, Self]:
        """This pen and its mirror image."""
        return self, replace(self, matrix=self.matrix * (-1, 1))

    def shape(self, path: Path, fill: Colour) -> None:
        """Add a filled shape with a dark outline."""
        self.shapes.append(VectorShape(self._placed(path), fill, DARK, self.outline_mm))

    def patch(self, path: Path, fill: Colour) -> None:
        """Add a filled shape with no outline."""
        self.shapes.append(VectorShape(self._placed(path), fill, None, 0))

    def line(self, path: Path, colour: Colour = DARK, width: float | None = None) -> None:
        """Add a line with round ends, as wide as an outline unless told."""
        self.shapes.append(VectorShape(self._placed(path), None, colour, self._mm(width) if width else self.outline_mm))

    def tube(self, path: Path, colour: Colour, width: float) -> None:
        """A thick line with a dark outline, such as a tail."""
        self.shapes.append(VectorShape(self._placed(path), None, DARK, self._mm(width) + 2 * self.outline_mm))
        self.line(path, colour, width)

    def oval(self, x: float, y: float, across: float, down: float, fill: Colour) -> None:
        self.shape(arc(x, y, across, down), fill)

    def spot(self, x: float, y: float, across: float, down: float, fill: Colour) -> None:
        self.patch(arc(x, y, across, down), fill)

    def ground(self, size_mm: tuple[float, float], fill: Colour) -> None:
        """Fill the whole card and its bleed."""
        self.patch(paint.box(-BLEED_MM, -BLEED_MM, size_mm[0] + BLEED_MM, size_mm[1] + BLEED_MM), fill)

    def _placed(self, path: Path) -> np.ndarray:
        return np.asarray(points_of(path) @ self.matrix.T + self.origin)

    def _mm(self, length: float) -> float:
        return length * float(np.hypot(*self.matrix[0]))


def picture(
    shapes: list[VectorShape], size_mm: tuple[float, float], px_per_mm: float, bleed_mm: float = 0
) -> np.ndarray:
    """The shapes on white, as (h, w, 3) BGR."""
    full_mm = np.add(size_mm, 2 * bleed_mm)
    width, height = (round(side * px_per_mm) for side in full_mm)
    # OpenCV's own smoothing fattens every shape, so draw large and hard-edged, then shrink.
    times = max(2, int(np.ceil(_DRAWN_PX_PER_MM / px_per_mm)))
    scale = np.array([width, height]) * times / full_mm
    canvas = np.full((height * times, width * times, 3), 255, np.uint8)
    for shape in shapes:
        points = paint.fixed_point((shape.points + bleed_mm) * scale - 0.5)
        if shape.fill:
            cv2.fillPoly(canvas, points, shape.fill, cv2.LINE_8, paint.SUBPIXEL_BITS)
        if shape.line:
            thickness = max(round(shape.width_mm * scale[0] - 1), 1)
            cv2.polylines(canvas, points, bool(shape.fill), shape.line, thickness, cv2.LINE_8, paint.SUBPIXEL_BITS)
    return cv2.resize(canvas, (width, height), interpolation=cv2.INTER_AREA)


def as_svg(shapes: list[VectorShape], size_mm: tuple[float, float]) -> str:
    """The shapes on a clear ground, as an SVG file."""

    def ink(colour: Colour | None) -> str:
        return f"#{bytes(colour[::-1]).hex()}" if colour else "none"

    def element(shape: VectorShape) -> str:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points.tolist())
        style = f'fill="{ink(shape.fill)}" stroke="{ink(shape.line)}" stroke-width="{shape.width_mm:.2f}"'
        return f'<{"polygon" if shape.fill else "polyline"} points="{points}" {style}/>'

    frame = f'viewBox="0 0 {size_mm[0]} {size_mm[1]}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(map(element, shapes))}</svg>'
