"""A picture for each colour, so that nobody depends on the ink. Each fits within -50..50."""

from collections.abc import Callable

from samples.art.motifs import MOTIFS
from samples.art.paint import Colour
from samples.art.printing.drawing import DARK, WHITE, Pen, arc, rgb, symmetrical
from samples.art.printing.features import cheeks, eyes, laugh

INKS: dict[str, Colour] = {
    "red": rgb(0xE2202C),
    "orange": rgb(0xFB8516),
    "yellow": rgb(0xFFDD1C),
    "green": rgb(0x36AC45),
    "blue": rgb(0x27A3EC),
    "indigo": rgb(0x37359B),
    "violet": rgb(0xB655D2),
}
_CREAM = rgb(0xFFF4D8)


def strawberry(pen: Pen) -> None:
    pen.shape(symmetrical("M0 -29 C20 -38 41 -30 40 -6 C39 18 16 48 0 48"), INKS["red"])
    for side in pen.both_sides():
        for x, y in ((31, -13), (31, 1), (22, 21), (12, 30), (0, 39), (0, 27)):
            side.patch(MOTIFS["drop"] * 2.8 + (x, y), _CREAM)
    pen.tube("M0 -34 Q0 -44 7 -47", INKS["green"], 4)
    leaves = "M0 -37 Q12 -45 25 -41 Q22 -37 18 -35 Q28 -33 32 -24 Q20 -21 10 -27 Q8 -19 0 -15"
    pen.shape(symmetrical(leaves), INKS["green"])
    eyes(pen, 13, -3, 4.8, whites=True)
    cheeks(pen, 23, 9, 5)
    laugh(pen, 9, 8)


def fox(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape("M8 -24 Q22 -44 39 -47 Q46 -26 36 -4", INKS["orange"])
        side.patch("M19 -23 Q26 -34 35 -38 Q38 -26 34 -14", rgb(0x6B3420))
    head = symmetrical("M0 -27 C20 -27 34 -18 39 -2 Q42 8 50 13 L44 16 47 22 C30 32 14 44 0 44")
    pen.patch(head, INKS["orange"])
    pen.patch(symmetrical("M0 28 C8 28 8 8 24 8 Q36 8 44 16 L47 22 C30 32 14 44 0 44"), _CREAM)
    pen.line(head)
    eyes(pen, 17, 1, 5.5)
    cheeks(pen, 28, 19, 5.5)
    pen.shape(symmetrical("M0 22 C10 22 6 29 0 30"), DARK)
    for side in pen.both_sides():
        side.line("M0 30 Q3 38 11 33")
        side.spot(15, -12, 3.6, 2.2, _CREAM)


def sun(pen: Pen) -> None:
    for ray in range(12):
        tip = 50 if ray % 2 == 0 else 45
        pen.at(0, 0, 1, 30 * ray).shape(f"M-8 -30 Q-6 -40 0 -{tip} Q6 -40 8 -30", rgb(0xFFC814))
    pen.oval(0, 0, 33, 33, INKS["yellow"])
    eyes(pen, 12, -6, 4.8)
    cheeks(pen, 21, 6, 5.5)
    laugh(pen, 7, 11)


def frog(pen: Pen) -> None:
    green = INKS["green"]
    for side in pen.both_sides():
        side.at(31, 26, 1, 30).oval(0, 0, 12, 19, green)
        side.shape("M22 38 Q36 34 47 39 Q51 43 44 43 Q47 48 39 46 Q30 48 22 46", green)
    pen.oval(0, 21, 26, 24, green)
    pen.spot(0, 25, 15, 17, rgb(0xDDF5A8))
    for side in pen.both_sides():
        side.shape("M22 16 Q23 30 19 40 Q25 47 17 47 Q13 50 11 47 Q3 47 10 40 Q12 30 11 22", green)
    pen.shape(symmetrical("M0 -30 L6 -30 C7 -52 37 -52 35 -26 C52 -8 38 15 0 15"), green)
    eyes(pen, 19.5, -30, 6.2, whites=True)
    cheeks(pen, 30, -8, 5.5)
    laugh(pen, -10, 15)
    for side in pen.both_sides():
        side.spot(3.5, -18, 1.2, 1.2, DARK)


def whale(pen: Pen) -> None:
    for side in pen.at(-14, -19).both_sides():
        side.shape("M0 0 C0 -22 8 -31 17 -27 C25 -22 18 -12 11 -16 Q4 -16 0 0", rgb(0xBDE9FF))
    body = (
        "M-49 12 C-49 -28 10 -30 20 4 C23 14 32 10 32 -4 C22 -6 18 -16 20 -25 Q31 -24 35 -16 Q40 -25 50 -25"
        "C52 -15 48 -7 41 -4 C44 26 22 43 -10 43 C-34 43 -49 32 -49 12"
    )
    pen.patch(body, INKS["blue"])
    pen.patch("M-46 26 C-26 36 2 30 19 37 Q6 43 -10 43 C-26 43 -40 38 -46 26", rgb(0xDDF4FF))
    pen.line(body)
    pen.shape("M6 24 C6 36 14 44 23 43 C25 34 20 26 14 22", INKS["blue"])
    face = pen.at(-18, 0)
    eyes(face, 14, 5, 4.8)
    cheeks(face, 21, 15, 4.8)
    laugh(face, 14, 8)


def owl(pen: Pen) -> None:
    indigo = INKS["indigo"]
    pale = rgb(0xB9BCF5)
    gold = rgb(0xFFC531)
    pen.tube("M-42 44 Q0 40 42 45", rgb(0x9A6238), 4)
    pen.shape(symmetrical("M0 -36 Q14 -37 20 -39 L33 -48 Q37 -36 33 -27 C44 0 40 41 0 41"), indigo)
    pen.spot(0, 21, 18, 17, pale)
    for side in pen.both_sides():
        side.shape("M34 -6 C48 4 46 24 36 34 C26 26 22 6 34 -6", rgb(0x5352C0))
        side.spot(14, -14, 16.5, 16.5, pale)
        for x, y in ((6, 15), (0, 23), (10, 24), (5, 31)):
            side.line(arc(x, y, 3, 3, 20, 160), indigo)
        for x in (8, 13):
            side.oval(x, 42, 2.8, 5, gold)
    eyes(pen, 13.5, -13, 7.2, whites=True)
    pen.shape(symmetrical("M0 -7 Q5 -7 6 -3 L0 7"), gold)


def butterfly(pen: Pen) -> None:
    pale = rgb(0xF3D3FB)
    for side in pen.both_sides():
        side.shape("M3 4 C30 -4 48 14 40 34 C32 52 8 46 3 18", rgb(0xCD83E4))
        side.shape("M3 -6 C12 -42 48 -52 49 -24 C50 0 28 10 3 8", INKS["violet"])
        side.spot(34, -22, 8.5, 9.5, pale)
        side.spot(34, -22, 4, 4.5, rgb(0x7A2B98))
        side.spot(27, -2, 3.5, 3.5, pale)
        side.patch(MOTIFS["heart"] * 8 + (25, 27), WHITE)
        side.line("M4 -24 Q5 -38 12 -44")
        side.oval(13, -45, 3.2, 3.2, INKS["violet"])
    pen.oval(0, 17, 7.5, 23, rgb(0x7A2B98))
    for y in (11, 19, 27):
        pen.line(arc(0, y, 5, 2, 20, 160), pale)
    pen.oval(0, -12, 17, 16, pale)
    eyes(pen, 7, -14, 3.4)
    cheeks(pen, 11, -7, 3)
    pen.line("M-4.5 -6 Q0 -1 4.5 -6")


CREATURES: dict[str, Callable[[Pen], None]] = dict(
    zip(INKS, (strawberry, fox, sun, frog, whale, owl, butterfly), strict=True)
)
