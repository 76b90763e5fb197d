"""The pictures that children choose for themselves: our decks' characters."""

from functools import lru_cache

import numpy as np

from samples.art.printing.drawing import Pen, picture, rgb
from samples.art.rainbow_rummy.creatures import CREATURES, strawberry
from samples.art.smurf.characters import cat, dragon, elephant, mouse

AVATARS = {draw.__name__: draw for draw in (*CREATURES.values(), cat, mouse, elephant, dragon)}
GROUNDS = (0xFFE3A3, 0xFFD0E4, 0xBDE6FA, 0xCDEFC2, 0xE0D2FF, 0xFFFFFF)
"""For children who choose the same character."""
_SIZE_MM = (40.0, 40.0)


@lru_cache(maxsize=len(AVATARS) * len(GROUNDS))
def avatar(name: str, ground: int) -> np.ndarray:
    """Return the picture of a character, or of a rainbow colour's creature. Any other name gets the first."""
    pen = Pen()
    pen.ground(_SIZE_MM, rgb(GROUNDS[ground % len(GROUNDS)]))
    draw = AVATARS.get(name) or CREATURES.get(name, strawberry)
    draw(pen.at(20, 20.5, 0.33))
    return picture(pen.shapes, _SIZE_MM, 7)
