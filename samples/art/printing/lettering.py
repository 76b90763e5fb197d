"""Our own round capitals and figures, so that a card looks the same on every computer."""

from functools import cache

import numpy as np

from samples.art.paint import Colour
from samples.art.printing.drawing import DARK, Pen, points_of

_HEIGHT = 10
_O = "M4.5 0 C10.5 0 10.5 10 4.5 10 C-1.5 10 -1.5 0 4.5 0"
_P = "M0 10 L0 0 3 0 C7.5 0 7.5 5.6 3 5.6 L0 5.6"
_STROKES = {
    "A": "M0 10 L4 0 8 10; M1.3 7.2 L6.7 7.2",
    "B": "M0 4.7 L3 4.7 C7.8 4.7 7.8 10 3 10 L0 10 0 0 2.8 0 C6.8 0 6.8 4.7 2.8 4.7",
    "C": "M7.6 1.2 C4.5 -1.5 0 0.6 0 5 C0 9.4 4.5 11.5 7.6 8.8",
    "D": "M0 0 L0 10 2.5 10 C9.3 10 9.3 0 2.5 0 L0 0",
    "E": "M5.6 0 L0 0 0 10 5.6 10; M0 4.9 L4.8 4.9",
    "G": "M7.6 1.2 C4.5 -1.5 0 0.6 0 5 C0 11.5 8.4 11.5 8.2 5.5 L5 5.5",
    "H": "M0 0 L0 10; M7 0 L7 10; M0 5 L7 5",
    "I": "M0 0 L0 10",
    "K": "M0 0 L0 10; M6.3 0 L0 6; M2.3 4.2 L6.8 10",
    "L": "M0 0 L0 10 5.4 10",
    "M": "M0 10 L0.4 0 4.7 7.5 9 0 9.4 10",
    "N": "M0 10 L0 0 7.2 10 7.2 0",
    "O": _O,
    "P": _P,
    "R": _P + "; M3 5.6 L6.5 10",
    "S": "M6 0.9 C3 -1 0.2 0.4 0.2 2.5 C0.2 5.6 6.4 4.2 6.4 7.4 C6.4 10 2.6 10.9 0 8.9",
    "T": "M0 0 L7.2 0; M3.6 0 L3.6 10",
    "U": "M0 0 L0 6 C0 11.4 7.2 11.4 7.2 6 L7.2 0",
    "V": "M0 0 L4 10 8 0",
    "W": "M0 0 L2.8 10 6 1.5 9.2 10 12 0",
    "Y": "M0 0 L3.7 5.5 7.4 0; M3.7 5.5 L3.7 10",
    "0": "M3.3 0 C7.7 0 7.7 10 3.3 10 C-1.1 10 -1.1 0 3.3 0",
    "1": "M0 2.2 L3 0 3 10; M0 10 L5.8 10",
    "2": "M0.2 1.7 C1.4 -0.9 6.2 -0.5 6 2.9 C5.9 5 3 7 0 10 L6.4 10",
    "3": "M0.3 1 C2.4 -0.8 6 0 5.8 2.5 Q5.6 4.7 2.6 4.8 Q6.2 4.8 6.2 7.3 C6.2 10.2 2 10.8 0 8.8",
    "4": "M5.4 10 L5.4 0 0 7.2 7.2 7.2",
    "5": "M5.8 0 L1 0 0.5 4.5 C3 3 6.2 4 6.2 6.8 C6.2 10.2 2 10.8 0 8.8",
    "6": "M5.2 0.2 C2 -0.5 0 2.5 0 6.5 C0 11.2 6.4 11.2 6.4 6.9 C6.4 3.2 0.8 3 0 6.5",
    "7": "M0 0 L6.4 0 2 10",
    "8": "M3.2 4.7 C-0.6 4.4 -0.4 0 3.2 0 C6.8 0 7 4.4 3.2 4.7 C-1.2 5 -1 10 3.2 10 C7.4 10 7.6 5 3.2 4.7",
    "9": "M1.2 9.8 C4.4 10.5 6.4 7.5 6.4 3.5 C6.4 -1.2 0 -1.2 0 3.1 C0 6.8 5.6 7 6.4 3.5",
    "%": "M8 0 L2 10; M1.5 0 C4 0 4 4 1.5 4 C-1 4 -1 0 1.5 0; M8.5 6 C11 6 11 10 8.5 10 C6 10 6 6 8.5 6",
}


@cache
def _letter(character: str) -> tuple[list[np.ndarray], float]:
    """Its strokes and its width."""
    if character == " ":
        return [], 1
    strokes = [points_of(path) for path in _STROKES[character].split(";")]
    return strokes, max(float(stroke[:, 0].max()) for stroke in strokes)


def write(pen: Pen, text: str, x: float, y: float, height: float, colour: Colour = DARK, weight: float = 0.21) -> None:
    """Capitals centred on a place. `weight` is a stroke's width, as a share of the height."""
    letters = [_letter(character) for character in text.upper()]
    gap = 1.3 + weight * _HEIGHT
    left = -(sum(width + gap for _, width in letters) - gap) / 2
    pen = pen.at(x, y, height / _HEIGHT)
    for strokes, width in letters:
        for stroke in strokes:
            pen.line(stroke + (left, -_HEIGHT / 2), colour, weight * _HEIGHT)
        left += width + gap
