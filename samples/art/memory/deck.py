"""Twelve pairs: the characters of our other decks, and a heart."""

from collections.abc import Callable
from functools import cache

import numpy as np

from referee.core.vocabulary import BACK
from samples.art.avatars import AVATARS, GROUNDS
from samples.art.motifs import MOTIFS
from samples.art.paint import box
from samples.art.printing.drawing import WHITE, Pen, VectorShape, picture, rgb

_SIDE_MM = 55.0
SIZE_MM = _SIDE_MM, _SIDE_MM
_PICTURES: dict[str, Callable[[Pen], None]] = {
    **AVATARS,
    "heart": lambda pen: pen.shape(MOTIFS["heart"] * 44, rgb(0xE8343F)),
}
DESIGNS = tuple(_PICTURES)


def face(label: str, px_per_mm: float = 8, bleed_mm: float = 0) -> np.ndarray:
    """Return the upright BGR picture of one of `DESIGNS`, or of `BACK`."""
    return picture(drawing(label), SIZE_MM, px_per_mm, bleed_mm)


@cache
def drawing(label: str) -> list[VectorShape]:
    pen = Pen()
    middle = _SIDE_MM / 2
    if label == BACK:  # with no border, which would show a printer's drift between the two sides
        pen.ground(SIZE_MM, rgb(0x1F6FB8))
        pen.spot(middle, middle, 19, 19, rgb(0x3E93DD))
        pen.patch(MOTIFS["spark"] * 15 + middle, rgb(0xFFE58A))
    else:
        pen.ground(SIZE_MM, WHITE)
        pen.patch(box(3.5, 3.5, _SIDE_MM - 3.5, _SIDE_MM - 3.5, 4), rgb(GROUNDS[(DESIGNS.index(label) + 2) % 5]))
        _PICTURES[label](pen.at(middle, middle, 0.42))
    return pen.shapes
