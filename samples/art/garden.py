"""The garden that a child's stars fill: its empty ground, and the presents. Each present fits within -50..50."""

from functools import cache

import numpy as np

from samples.art.avatars import AVATARS
from samples.art.motifs import MOTIFS
from samples.art.paint import box
from samples.art.printing.drawing import WHITE, Pen, arc, as_svg, rgb, symmetrical
from samples.art.printing.features import FLOWER, cheeks, eyes, laugh
from samples.art.rainbow_rummy.creatures import INKS

_OUTLINE = 1.8
_CREAM = rgb(0xFFF4D8)
_PINK = rgb(0xFF86B3)
_GOLD = rgb(0xFFC531)
_WOOD = rgb(0x9A6238)
_GLASS = rgb(0xBDE9FF)


def _face(pen: Pen) -> None:
    eyes(pen, 9, -3, 3.6)
    cheeks(pen, 15, 4, 3.6)
    laugh(pen, 4, 6)


def flower(pen: Pen) -> None:
    pen.tube("M0 0 Q4 26 0 47", INKS["green"], 5)
    for side in pen.both_sides():
        side.shape("M2 42 Q8 20 32 22 Q28 44 2 42", INKS["green"])
    pen.shape(FLOWER * 35 + (0, -13), _PINK)
    pen.oval(0, -13, 17, 17, _GOLD)
    _face(pen.at(0, -14, 0.75))


def tree(pen: Pen) -> None:
    pen.shape(symmetrical("M0 0 L7 0 Q6 38 15 48 L0 48"), _WOOD)
    pen.shape(
        symmetrical("M0 -48 C14 -50 24 -42 25 -33 C44 -34 52 -14 41 -4 C48 14 26 26 14 17 Q8 22 0 22"), rgb(0x3F9E4D)
    )
    for x, y in ((-28, -20), (-8, -36), (15, -30), (31, -12), (26, 7), (-27, 6)):
        pen.oval(x, y, 4.5, 4.5, INKS["red"])


def toadstool(pen: Pen) -> None:
    pen.shape(symmetrical("M0 -6 L18 -6 C22 14 32 47 12 47 L0 47"), _CREAM)
    pen.shape(symmetrical("M0 -46 C28 -46 48 -20 48 -4 Q46 5 0 5"), INKS["red"])
    for x, y, radius in ((-29, -13, 7), (-8, -31, 8), (19, -25, 6), (33, -9, 5), (2, -9, 6)):
        pen.spot(x, y, radius, radius * 0.85, WHITE)
    _face(pen.at(0, 24, 0.9))


def snail(pen: Pen) -> None:
    skin = rgb(0xFFE08A)
    for x in (20, 40):
        pen.line(f"M30 -12 L{x} -34")
        pen.oval(x, -35, 4, 4, _PINK)
    pen.shape("M-49 38 Q-20 22 12 18 C4 -30 54 -30 48 8 Q46 38 22 38", skin)
    pen.oval(-14, 2, 29, 29, INKS["violet"])
    turns = np.linspace(0, 4.5 * np.pi, 80)
    pen.line(np.c_[np.cos(turns), np.sin(turns)] * turns[:, None] * 1.6 + (-14, 0), _CREAM, 3)
    _face(pen.at(31, 0, 0.75))


def bee(pen: Pen) -> None:
    for x, turn_deg in ((-18, -25), (2, 15)):
        pen.at(x, -27, 1, turn_deg).oval(0, 0, 13, 20, _GLASS)
    pen.shape("M-36 4 L-49 12 -36 18", _WOOD)
    pen.oval(2, 12, 42, 29, INKS["yellow"])
    pen.line("M-22 -7 Q-30 12 -22 31", width=8)
    pen.line("M-4 -13 Q-12 12 -4 37", width=8)
    _face(pen.at(21, 10, 0.95))


def house(pen: Pen) -> None:
    pen.shape(box(18, -42, 30, -14), _WOOD)
    pen.shape(box(-36, -8, 36, 46), _CREAM)
    pen.shape(symmetrical("M0 -46 L48 -4 0 -4"), INKS["red"])
    pen.oval(0, -21, 7, 7, _GLASS)
    pen.shape(symmetrical("M0 12 Q10 12 10 24 L10 46 0 46"), INKS["blue"])
    pen.oval(5, 31, 1.5, 1.5, _GOLD)
    for side in pen.both_sides():
        side.shape(box(16, 6, 30, 22, 2), _GLASS)
        side.line("M23 6 L23 22")


def cloud(pen: Pen) -> None:
    pen.shape(symmetrical("M0 -30 C16 -30 25 -19 26 -9 C54 -10 56 28 28 28 L0 28"), WHITE)
    _face(pen.at(0, 4, 1.2))


def rainbow(pen: Pen) -> None:
    for rank, ink in enumerate(INKS.values()):
        radius = 46 - 3.2 * rank
        pen.line(arc(0, 22, radius, radius, 180, 360), ink, 3.5)
    for side in pen.both_sides():
        for x, y, radius in ((27, 26, 6), (36, 23, 8), (44, 26, 6)):
            side.spot(x, y, radius, radius * 0.8, WHITE)


def kite(pen: Pen) -> None:
    pen.line("M-2 22 Q-4 44 -22 38 Q-36 34 -44 47")
    for x, y, ink in ((-8, 37, "red"), (-32, 38, "blue")):
        pen.at(x, y, 1, 60).shape("M-8 -5 L8 5 8 -5 -8 5", INKS[ink])
    sail = pen.at(10, -16, 1, 18)
    sail.shape("M0 -34 L30 -6 0 40 -30 -6", INKS["orange"])
    _face(sail.at(0, -4))


def boat(pen: Pen) -> None:
    pen.line("M0 -46 L0 22", width=3)
    pen.shape("M4 -42 Q36 -18 38 12 L4 12", WHITE)
    pen.shape("M-4 -30 L-34 12 -4 12", _GOLD)
    pen.patch(MOTIFS["heart"] * 8 + (17, -4), INKS["red"])
    pen.shape(symmetrical("M0 20 L46 20 Q40 44 22 44 L0 44"), INKS["red"])
    for x in (-20, 0, 20):
        pen.oval(x, 31, 4, 4, _GLASS)


def balloon(pen: Pen) -> None:
    for side in pen.both_sides():
        side.line("M10 20 L8 36")
    for half_width, ink in ((52, _PINK), (32, _CREAM), (13, _PINK)):
        pen.shape(symmetrical(f"M0 -48 C{half_width} -48 {half_width} -6 {half_width / 4.5} 22 L0 22"), ink)
    pen.shape(box(-11, 34, 11, 48, 3), _WOOD)


def rocket(pen: Pen) -> None:
    ship = pen.at(0, 0, 1, 30)
    ship.shape(symmetrical("M0 24 L9 24 Q14 38 0 52"), _GOLD)
    for side in ship.both_sides():
        side.shape("M14 0 Q32 14 28 36 L12 24", INKS["red"])
    ship.shape(symmetrical("M0 -52 C24 -30 22 6 13 26 L0 26"), WHITE)
    ship.shape(symmetrical("M0 -52 Q11 -42 15 -28 L0 -28"), INKS["red"])
    ship.oval(0, -8, 9, 9, INKS["blue"])


def castle(pen: Pen) -> None:
    stone = rgb(0xE0D2FF)
    for x, top in ((0, -20), (-33, -4), (33, -4)):
        pen.shape(box(x - 12, top, x + 12, 46), stone)
        pen.shape(f"M{x - 16} {top} L{x} {top - 28} {x + 16} {top}", INKS["violet"])
        pen.shape(box(x - 4, top + 7, x + 4, top + 20, 4), _GOLD)
    pen.shape(symmetrical("M0 10 L4 10 4 16 12 16 12 10 21 10 21 46 0 46"), stone)
    pen.shape(symmetrical("M0 23 Q10 23 10 34 L10 46 0 46"), _WOOD)


def parcel(pen: Pen) -> None:
    """A present that is still wrapped."""
    for side in pen.both_sides():
        side.shape("M0 -22 C10 -58 50 -40 24 -22", _GOLD)
    pen.shape(box(-37, -6, 37, 46, 4), _PINK)
    pen.shape(box(-43, -23, 43, -4, 4), _PINK)
    pen.shape(box(-8, -23, 8, 46), _GOLD)


_PRESENTS = (flower, tree, toadstool, snail, bee, house, cloud, rainbow, kite, boat, balloon, rocket, castle, parcel)
DRAWINGS = AVATARS | {draw.__name__: draw for draw in _PRESENTS}


@cache
def drawing_svg(name: str) -> str:
    pen = Pen(outline_mm=_OUTLINE)
    DRAWINGS[name](pen.at(54, 54))
    return as_svg(pen.shapes, (108, 108))


@cache
def ground_svg() -> str:
    """Return the empty garden, which is 100 wide and 75 high."""
    pen = Pen()
    pen.patch(box(0, 0, 100, 75), rgb(0xCDEBFB))
    pen.patch("M0 36 Q20 28 46 37 Q76 28 100 35 L100 75 0 75", rgb(0xB4E39C))
    pen.patch("M0 44 Q34 38 62 45 Q84 49 100 43 L100 75 0 75", rgb(0x93D67C))
    pen.patch("M45 44 Q50 50 40 58 Q30 66 34 75 L24 75 Q22 64 34 56 Q44 50 42 44", rgb(0xF3E2B3))
    pen.spot(74, 64, 25, 10, rgb(0xF3E2B3))
    pen.spot(74, 64, 23.5, 8.7, rgb(0x7FCDF5))
    for x, y in ((62, 69), (76, 70), (69, 58)):
        pen.at(x, y).line("M-3 0 Q-1.5 1.2 0 0 Q1.5 1.2 3 0", WHITE, 0.4)
    for x, y in ((5, 58), (20, 47), (55, 51), (47, 73), (96, 53), (16, 73), (78, 51)):
        pen.at(x, y).line("M-1.2 -1.5 L-0.5 0 0 -2 0.5 0 1.2 -1.5", rgb(0x55AB52), 0.35)
    return as_svg(pen.shapes, (100, 75))
