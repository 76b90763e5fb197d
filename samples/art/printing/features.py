"""The eyes, mouths and flowers that make our creatures one family."""

import numpy as np

from samples.art.printing.drawing import DARK, WHITE, Pen, rgb, symmetrical

BLUSH = rgb(0xFF9FB0)
TONGUE = rgb(0xFF6F86)
_ROUND = np.linspace(0, 2 * np.pi, 120, endpoint=False)
FLOWER = np.c_[np.sin(_ROUND), -np.cos(_ROUND)] * (0.55 + 0.45 * abs(np.cos(2.5 * _ROUND)) ** 0.55)[:, None]
"""With rounder petals than the motif, which a child could take for a star."""


def eyes(pen: Pen, apart: float, y: float, radius: float, *, whites: bool = False) -> None:
    """Draw two eyes, each `apart` from the middle. Dark fur needs `whites`."""
    for side in (-1, 1):
        eye = pen.at(side * apart, y, radius)
        if whites:
            eye.oval(side * 0.15, -0.1, 1.4, 1.55, WHITE)
        eye.spot(0, 0, 1, 1.18, DARK)
        eye.spot(-0.3, -0.45, 0.4, 0.4, WHITE)
        eye.spot(0.38, 0.45, 0.18, 0.18, WHITE)


def cheeks(pen: Pen, apart: float, y: float, radius: float) -> None:
    for side in pen.both_sides():
        side.spot(apart, y, radius, radius * 0.7, BLUSH)


def laugh(pen: Pen, y: float, half_width: float) -> None:
    mouth = pen.at(0, y, half_width / 10)
    outline = symmetrical("M0 1 Q5 1 10 -1 C10 8 5 12 0 12")
    mouth.patch(outline, rgb(0x6B1D36))
    mouth.patch(symmetrical("M0 6 Q4 6 6.5 9 Q4 12 0 12"), TONGUE)
    mouth.line(outline)
