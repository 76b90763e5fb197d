"""Our four characters. Each fits within -50..50."""

from samples.art.motifs import MOTIFS
from samples.art.printing.drawing import DARK, WHITE, Pen, arc, rgb, symmetrical
from samples.art.printing.features import BLUSH, FLOWER, TONGUE, cheeks, eyes, laugh

_GOLD = rgb(0xFFC928)
_RED = rgb(0xE8343F)


def cat(pen: Pen) -> None:
    fur = rgb(0x57515C)
    paw = "M3 33 L2.5 44 C0 52 17 52 14 44 L15 30"
    pen.tube("M14 42 C44 46 46 26 39 16 Q35 8 41 3", fur, 7)
    pen.line("M37.7 9 Q38 5.5 41 3", WHITE, 7)
    for side in pen.both_sides():
        side.oval(18, 37, 10, 11, fur)
    pen.shape(symmetrical("M0 0 L14 0 C22 14 24 34 18 47 L0 47"), fur)
    pen.spot(0, 22, 11, 17, WHITE)
    for side in pen.both_sides():
        side.oval(22, 46, 7.5, 4.2, WHITE)
        side.patch(paw + "Q10 36 3 33", WHITE)
        side.line(paw)
        side.line("M6.5 46.5 L6.5 49")
        side.line("M10.3 46.5 L10.3 49")
    pen.tube("M-15 8 Q0 17 15 8", _RED, 4.5)
    pen.shape(MOTIFS["star"] * 7 + (0, 19), _GOLD)
    head = pen.at(0, -16, 1, -6)
    for side in head.both_sides():
        side.shape("M6 -21 Q18 -34 29 -35 Q34 -22 30 -6", fur)
        side.patch("M15 -21 Q20 -28 26 -29.5 Q28.5 -22 27 -13", BLUSH)
    outline = symmetrical("M0 -23 C20 -23 31 -13 33 1 L37 6 33 8 35 13 C26 23 14 25 0 25")
    head.patch(outline, fur)
    head.patch(symmetrical("M0 -14 C4 -6 4 5 14 7 Q24 10 23 20.5 Q13 25 0 25"), WHITE)
    head.line(outline)
    eyes(head, 14, -2, 5.2, whites=True)
    cheeks(head, 17, 14, 4)
    laugh(head, 14, 5.5)
    for side in head.both_sides():
        side.patch("M0 9 Q9 9 8 12.5 Q4 17.5 0 12.5", WHITE)
        side.line("M0 9 L0 12.5 Q4 17.5 8.5 12.5")
        side.line("M27 10 L43 8")
        side.line("M26 14 L41 17")
    head.shape(symmetrical("M0 6 C6 6 3 9.5 0 10.5"), TONGUE)


def mouse(pen: Pen) -> None:
    fur = rgb(0xCE9E72)
    pale = rgb(0xFBEBD3)
    dress = rgb(0x19A89B)
    pen.tube("M-12 40 C-34 50 -48 36 -40 25 C-35 19 -27 25 -33 30", BLUSH, 2.2)
    for side in pen.both_sides():
        side.oval(10, 46.5, 8, 3.8, BLUSH)
    pen.tube("M-10 17 Q-19 20 -21 28", fur, 5)
    pen.tube("M10 18 Q22 25 30 22", fur, 5)
    pen.shape(symmetrical("M0 6 L10 6 Q16 22 22 40 Q12 45 0 45"), dress)
    for x, y in ((0, 22), (-8, 28), (8, 28), (0, 34), (-13, 38), (13, 38)):
        pen.spot(x, y, 2.1, 2.1, WHITE)
    cheese = pen.at(36, 13, 1, -8)
    cheese.shape("M-11 -3 L5 -12 Q11 -9 12 -3", rgb(0xFFE98A))
    cheese.shape("M-11 -3 L12 -3 12 9 -11 9", _GOLD)
    for x, y, radius in ((-6, 2, 2), (2, 5, 1.6), (7, 1, 2.3)):
        cheese.spot(x, y, radius, radius, rgb(0xE0930F))
    pen.oval(30, 22.5, 3.8, 3.4, BLUSH)
    head = pen.at(0, -9, 1, 5)
    for side in head.both_sides():
        side.oval(26, -22, 18.5, 18.5, fur)
        side.spot(26, -21.5, 12.5, 12.5, BLUSH)
    outline = symmetrical("M0 -23 C16 -23 24 -10 26 2 C28 16 12 24 0 24")
    head.patch(outline, fur)
    head.patch(symmetrical("M0 1 C8 1 16 10 15 20 Q8 24 0 24"), pale)
    head.line(outline)
    eyes(head, 10.5, -3, 4.5)
    cheeks(head, 18, 7, 4.2)
    laugh(head, 12, 7)
    for side in head.both_sides():
        side.patch("M0.2 13.3 L3 13.1 2.8 17 0.2 17", WHITE)
        side.line("M21 11 L35 9")
        side.line("M19 14 L29 17")
        side.line("M7 -12.5 Q11 -15 14.5 -12")
    head.oval(0, 6.5, 3.8, 3, TONGUE)
    head.shape(FLOWER * 8.5 + (-11, -24), WHITE)
    head.oval(-11, -24, 2.8, 2.8, _GOLD)


def elephant(pen: Pen) -> None:
    skin = rgb(0xBDB3B8)
    nail = rgb(0xFFF7E6)
    pen.oval(0, 23, 28, 22, skin)
    for side in pen.both_sides():
        side.shape("M4 32 L4 46 Q4 50 8 50 L21 50 Q25 50 25 46 L26 28", skin)
        side.patch("M2 36 L2 27 26.5 24 25 31 22 36", skin)
        for x in (9, 14.5, 20):
            side.shape(arc(x, 50, 2.4, 4.2, 180, 360), nail)
    pen.shape("M-23 6 Q-18 24 0 32 Q18 24 23 6", _RED)
    pen.patch(MOTIFS["heart"] * 4.6 + (0, 23), WHITE)
    head = pen.at(0, -13)
    for side in head.both_sides():
        side.shape("M15 -16 C28 -36 52 -28 49 -4 C47 16 32 28 19 12", skin)
        side.patch("M22 -12 C30 -27 45 -21 43 -4 C42 9 32 18 23 8", BLUSH)
    head.oval(0, 0, 26, 25, skin)
    for path in ("M0 -25 L0 -32", "M-1 -25 Q-3 -30 -6 -31", "M1 -25 Q3 -30 6 -31"):
        head.line(path)
    eyes(head, 12, -5, 4.4)
    cheeks(head, 18.5, 5, 4.4)
    laugh(head.at(-10, 12, 1, 25), 0, 5.5)
    trunk = "M-6 2 C-6 24 8 32 22 27 C32 23 35 14 34 7 Q29 3 24.5 7 C25 18 7 23 6 2"
    head.patch(trunk, skin)
    head.line(trunk)
    for path in ("M-3 4 Q0 5.5 3 4", "M-2 9 Q1 10.5 4 8.5"):
        head.line(path)
    for side in head.both_sides():
        side.line("M8 -14 Q12 -17 16 -14")
    for x, y, size, turn_deg in ((23, -46, 5, 15), (-20, -46, 3.6, -15)):
        pen.at(x, y, size, turn_deg).shape(MOTIFS["heart"], _RED)


def dragon(pen: Pen) -> None:
    scales = rgb(0x5FCB4B)
    belly = rgb(0xFFF0A0)
    wing = rgb(0xFF8A2A)
    for side in pen.both_sides():
        side.shape("M14 14 Q24 -8 47 -16 Q52 2 48 16 Q41 10 37 20 Q30 15 26 25", wing)
        side.line("M47 -16 Q40 0 37 20")
        side.line("M47 -16 Q32 2 26 22")
    pen.shape("M16 30 C26 42 36 41 40 31 L43 32 C42 48 26 51 12 46", scales)
    pen.at(42, 31, 1, 18).shape(symmetrical("M0 -9 Q3 -3 6.5 2 Q3 4 0 2.5"), wing)
    pen.shape(symmetrical("M0 0 L13 0 C28 20 28 47 0 47"), scales)
    pen.oval(0, 27, 13.5, 18, belly)
    for y, half in ((21, 12), (29, 13), (37, 10.5)):
        pen.line(f"M{-half} {y} Q0 {y + 3} {half} {y}")
    for side in pen.both_sides():
        side.oval(17, 45, 9.5, 5.2, scales)
        for x in (12, 17, 22):
            side.shape(f"M{x - 2} 47 Q{x} 44.5 {x + 2} 47 L{x} 51", WHITE)
        side.tube("M19 16 Q19 23 12 24", scales, 5.5)
    head = pen.at(0, -15, 1, 5)
    head.shape(symmetrical("M0 -34 L5 -25 10 -28 12 -18 0 -18"), wing)
    for side in head.both_sides():
        side.shape("M12 -20 Q21 -25 22 -36 Q31 -25 21 -13", belly)
        side.shape("M21 -11 L35 -14 31 -7 35 -2 23 2", wing)
    head.shape(symmetrical("M0 -23 C16 -23 25 -14 24 -1 C34 10 24 27 0 27"), scales)
    head.spot(0, 13, 22, 12, rgb(0x9BE475))
    eyes(head, 10.5, -7, 4.7, whites=True)
    cheeks(head, 21, 9, 3.8)
    laugh(head, 12, 10)
    for side in head.both_sides():
        side.spot(5.5, 6, 1.6, 2.1, DARK)
        side.patch("M3.5 13.3 L8.3 12.3 6.2 17.5", WHITE)
