"""Our deck: 49 colour cards, five Brushes, and the Stripe that shows the colours' order."""

from functools import cache

import numpy as np

from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.cards import BRUSH, NUMBERS, STRIPE, USUAL_COLOURS, Direction, RainbowCard
from samples.art.motifs import MOTIFS
from samples.art.paint import box
from samples.art.printing.drawing import DARK, WHITE, Pen, VectorShape, arc, picture, rgb, symmetrical
from samples.art.printing.features import cheeks, eyes, laugh
from samples.art.printing.layout import BLEED_MM
from samples.art.printing.lettering import write
from samples.art.rainbow_rummy.creatures import CREATURES, INKS

SIZE_MM: tuple[float, float] = (56, 87)

# A colour's sixth and seventh cards repeat the numbers of its first and second, so they take the other direction.
_DIRECTIONS = ("across", "down", "across", "down", "both", "down", "across")
CARDS: tuple[str, ...] = (
    *(
        f"{colour} {NUMBERS[(rank * len(_DIRECTIONS) + place) % len(NUMBERS)]} {direction}"
        for rank, colour in enumerate(USUAL_COLOURS)
        for place, direction in enumerate(_DIRECTIONS)
    ),
    *[BRUSH] * 5,
    STRIPE,
)
_WIDTH, _HEIGHT = SIZE_MM
_BAND_MM = 11


def face(label: str, px_per_mm: float = 8, bleed_mm: float = 0) -> np.ndarray:
    """The upright BGR picture of one of `CARDS`, or of `BACK`."""
    return picture(drawing(label), SIZE_MM, px_per_mm, bleed_mm)


@cache
def drawing(label: str, *, is_captioned: bool = True) -> list[VectorShape]:
    pen = Pen()
    if special := {BRUSH: _brush, STRIPE: _stripe, BACK: _back}.get(label):
        special(pen)
    else:
        _colour_card(pen, RainbowCard.labelled(label, USUAL_COLOURS), is_captioned)
    return pen.shapes


def _colour_card(pen: Pen, card: RainbowCard, is_captioned: bool) -> None:
    ink = INKS[card.colour]
    down = card.serves(Direction.DOWN)
    across = card.serves(Direction.ACROSS)
    arrows = DARK if card.colour == "yellow" else WHITE
    middle = 32.5 if across else _WIDTH / 2
    if down:
        pen.patch(box(-BLEED_MM, -BLEED_MM, _WIDTH + BLEED_MM, _BAND_MM), ink)
        for x in (-12, 0, 12):
            pen.at(middle + x, 6.2).line("M-2.6 -1.3 L0 1.3 2.6 -1.3", arrows, 1.3)
    if across:
        pen.patch(box(-BLEED_MM, -BLEED_MM, _BAND_MM, _HEIGHT + BLEED_MM), ink)
        for y in (24, 43.5, 63):
            pen.at(6.2, y).line("M-1.3 -2.6 L1.3 0 -1.3 2.6", arrows, 1.3)
    write(pen, str(card.number), middle, 28.5, 22, weight=0.23)
    CREATURES[card.colour](pen.at(middle, 61.3, 0.34))
    if is_captioned:
        write(pen, card.colour, middle, 82, 2.8)


def _brush(pen: Pen) -> None:
    for x, y, size, ink in ((46, 38, 4.2, "yellow"), (9, 60, 3.2, "blue"), (47, 53, 2.4, "red"), (8, 9, 2.8, "violet")):
        pen.shape(MOTIFS["star"] * size + (x, y), INKS[ink])
    brush = pen.at(25, 49, 0.35, -20)
    brush.shape(symmetrical("M0 -4 L15 -4 C24 10 20 26 9 34 C5 42 9 54 8 62 Q7 70 0 70"), rgb(0xF2B366))
    brush.shape(symmetrical("M0 -44 L21 -44 Q22 -28 16 -16 L0 -16"), rgb(0xFFF1CC))
    for hair in (-10, -3.5, 3.5, 10):
        brush.line(f"M{hair} -18 L{hair * 1.15} -26")
    for rank, colour in enumerate(INKS.values()):
        radius = 68 - 6 * rank
        wet = np.r_[[[50 - radius, -36 + 3 * (rank % 2)]], arc(50, -42, radius, radius, 180, 318)]
        brush.line(wet, colour, 6.4)
    brush.shape(box(-18, -18, 18, -4, 3), rgb(0xC5CBD6))
    brush.oval(0, 61, 2.6, 2.6, WHITE)
    eyes(brush, 8, 7, 3.8)
    cheeks(brush, 13, 15, 3.2)
    laugh(brush, 15, 6)
    write(pen, BRUSH, _WIDTH / 2, 79, 6)


def _stripe(pen: Pen) -> None:
    write(pen, "high", _WIDTH / 2, 5.8, 3.6)
    write(pen, "low", _WIDTH / 2, 81.2, 3.6)
    for x in (13, 43):
        pen.patch(MOTIFS["arrow"] * 2.4 + (x, 5.8), DARK)
        pen.patch(MOTIFS["arrow"] * -2.4 + (x, 81.2), DARK)
    for rank, (colour, ink) in enumerate(INKS.items()):
        y = _HEIGHT / 2 + (rank - 3) * 9.6
        pen.patch(box(-BLEED_MM, y - 4.8, _WIDTH + BLEED_MM, y + 4.8), ink)
        pen.patch(box(5, y - 4.3, 17, y + 4.3, 4), WHITE)
        CREATURES[colour](pen.at(11, y, 0.075).outlining(0.2))
        write(pen, colour, 35, y, 4.2, DARK if colour == "yellow" else WHITE)


def _back(pen: Pen) -> None:
    """Draw the back, the same either way up. A border would show a printer's drift between the two sides."""
    pen.ground(SIZE_MM, rgb(0x0F6F7C))
    for turn_deg in (0, 180):
        half = pen.at(_WIDTH / 2, _HEIGHT / 2, 1, turn_deg)
        for rank, ink in enumerate(INKS.values()):
            radius = 20 - 1.8 * rank
            half.line(arc(0, -12, radius, radius, 180, 360), ink, 1.9)
        for side in half.both_sides():
            for x, y, radius in ((9.5, -10.5, 3), (14.5, -12, 4.2), (20, -10.5, 3.2), (14.5, -9.5, 3)):
                side.spot(x, y, radius, radius, WHITE)
            for x, y, size in ((21, -35, 2.6), (11, -37.5, 1.4), (23.5, -26, 1.3), (15, 0, 2)):
                side.patch(MOTIFS["spark"] * size + (x, y), rgb(0xFFF1A8))
    pen.patch(MOTIFS["spark"] * 7 + (_WIDTH / 2, _HEIGHT / 2), INKS["yellow"])
