"""Our deck for the Smurf rules. A label names a role, and the card shows our own character in that role."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from referee.core.vocabulary import BACK
from referee.games.smurf.cards import Character
from samples.art.motifs import MOTIFS
from samples.art.paint import Colour, box
from samples.art.printing.drawing import DARK, WHITE, Pen, VectorShape, picture, rgb
from samples.art.printing.features import FLOWER
from samples.art.printing.lettering import write
from samples.art.smurf.characters import cat, dragon, elephant, mouse

SIZE_MM: tuple[float, float] = (56, 87)
CARDS: tuple[str, ...] = tuple(role.value for role in Character for _ in range(3 if role == Character.GARGAMEL else 12))
_WIDTH, _HEIGHT = SIZE_MM


@dataclass(frozen=True)
class _Part:
    """Our character for one role, with its symbol and colours."""

    name: str
    draw: Callable[[Pen], None]
    symbol: np.ndarray
    ground: Colour
    glow: Colour
    accent: Colour


_CAST = {
    Character.SMURF: _Part("Cat", cat, MOTIFS["star"], rgb(0xFFCF33), rgb(0xFFEC9E), rgb(0xFFC414)),
    Character.SMURFETTE: _Part("Mouse", mouse, FLOWER, rgb(0xF56BA5), rgb(0xFFD0E4), rgb(0xF0458F)),
    Character.PAPA_SMURF: _Part("Elephant", elephant, MOTIFS["heart"], rgb(0x2DB5D8), rgb(0xBDEEF7), rgb(0xE8343F)),
    Character.GARGAMEL: _Part("Dragon", dragon, MOTIFS["bolt"], rgb(0x3A2470), rgb(0x6845B0), rgb(0xFF8A2A)),
}


def face(label: str, px_per_mm: float = 8, bleed_mm: float = 0) -> np.ndarray:
    """The upright BGR picture of one of `CARDS`, or of `BACK`."""
    return picture(drawing(label), SIZE_MM, px_per_mm, bleed_mm)


@cache
def drawing(label: str, *, is_captioned: bool = True) -> list[VectorShape]:
    pen = Pen()
    if label == BACK:
        _back(pen)
    else:
        _front(pen, Character(label), is_captioned)
    return pen.shapes


def _front(pen: Pen, role: Character, is_captioned: bool) -> None:
    part = _CAST[role]
    pen.ground(SIZE_MM, WHITE)
    pen.patch(box(3.5, 3.5, _WIDTH - 3.5, 69.5, 4), part.ground)
    pen.spot(_WIDTH / 2, 41, 22.5, 23.5, part.glow)
    part.draw(pen.at(_WIDTH / 2, 42.5, 0.47))
    if is_captioned:
        ink = WHITE if role == Character.GARGAMEL else DARK
        write(pen, part.name, 33.8, 10.3, min(1.2 + 23 / len(part.name), 7), ink)
    pen.spot(9, 9, 6.6, 6.6, WHITE)
    pen.shape(part.symbol * 4.8 + (9, 9.2), part.accent)
    taken = [_CAST[other] for other in Character if role.takes(other)]
    left = _WIDTH / 2 - 5.6 * len(taken) + 7.4
    write(pen, "takes", left - 7.2, 77.4, 2.5)
    for place, other in enumerate(taken):
        x = left + 5.6 + 11.2 * place
        pen.patch(box(x - 5.2, 71.4, x + 5.2, 83.4, 2.5), other.ground)
        other.draw(pen.at(x, 77.4, 0.098).outlining(0.17))


def _back(pen: Pen) -> None:
    """Draw the back. A border would show a printer's drift between the two sides."""
    pen.ground(SIZE_MM, rgb(0xA81A2C))
    middle = pen.at(_WIDTH / 2, _HEIGHT / 2)
    parts = list(_CAST.values())
    for row in range(-5, 6):
        for column in range(-3, 4):
            if (row + column) % 2:
                tile = middle.at(column * 9.3, row * 9.3)
                tile.patch("M0 -8.5 L8.5 0 0 8.5 -8.5 0", rgb(0xD63A3F))
                symbol = parts[(row + column // 2 * 2) % 4].symbol
                tile.patch(symbol * 3.2, rgb(0xFFD9A8))
    middle.oval(0, 0, 17.5, 17.5, rgb(0xFFC928))
    middle.oval(0, 0, 15, 15, rgb(0xFFF7E6))
    for quarter, part in enumerate(parts):
        middle.at(0, 0, 1, 90 * quarter).shape(part.symbol * 5 + (0, -8), part.accent)
