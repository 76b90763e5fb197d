"""Illusion's cards as printed. A white margin keeps all of a front's ink on the card when a cut goes astray."""

from functools import lru_cache, partial

import numpy as np

from referee.core.vocabulary import BACK
from referee.observation.colours import Colour
from samples.art.illusion.deck import ARROWS, CARDS, OUR_INKS, painted
from samples.art.illusion.fronts import HEIGHT_MM, WIDTH_MM, Canvas
from samples.art.motifs import MOTIFS
from samples.art.printing.decks import Bitmap, PrintedDeck, Side
from samples.art.printing.drawing import WHITE, Pen, VectorShape, symmetrical
from samples.art.printing.lettering import write

SIZE_MM = (float(WIDTH_MM), float(HEIGHT_MM))
_MARGIN_MM = 2.5
_PX_PER_MM = 12
_INKS = dict(zip(Colour, OUR_INKS[1:], strict=False))
_DARK = OUR_INKS[-1]


@lru_cache(maxsize=16)  # a sheet's backs follow its fronts
def _canvas(number: int) -> Canvas:
    """The design, shrunk to the margin's height and trimmed to its width."""
    art = painted(number, _PX_PER_MM * (1 - 2 * _MARGIN_MM / HEIGHT_MM)).inks
    canvas = Canvas(_PX_PER_MM)
    margin = round(_MARGIN_MM * _PX_PER_MM)
    width = WIDTH_MM * _PX_PER_MM - 2 * margin
    left = (art.shape[1] - width) // 2
    canvas.inks[margin:-margin, margin:-margin] = art[:, left : left + width]
    return canvas


def percents(number: int) -> dict[Colour, float]:
    """Return each colour's share of the whole printed front, margin included."""
    inks = _canvas(number).inks
    return {colour: 100 * np.count_nonzero(inks == ink) / inks.size for ink, colour in enumerate(Colour, 1)}


def front(number: int) -> np.ndarray:
    """Return a front's picture without its bleed, which is bare paper."""
    return _canvas(number).coloured([WHITE, *_INKS.values()])


def back(number: int) -> list[VectorShape]:
    pen = Pen()
    for row, (colour, percent) in enumerate(percents(number).items()):
        y = HEIGHT_MM / 2 + (row - 1.5) * 19
        pen.spot(13.5, y, 7.5, 7.5, _INKS[colour])
        write(pen, colour, 13.5, y, 2, _DARK if colour == Colour.YELLOW else WHITE)
        write(pen, f"{round(percent)}%", 37.5, y, 8, _DARK, weight=0.16)
    return pen.shapes


def arrow(colour: Colour) -> list[VectorShape]:
    pen = Pen()
    pen.at(WIDTH_MM / 2, HEIGHT_MM / 2, 1, 90).patch(symmetrical("M0 -22 L26 0 10 0 10 22 0 22"), _INKS[colour])
    return pen.shapes


def arrow_back() -> list[VectorShape]:
    pen = Pen()
    inks = list(_INKS.values())
    pen.ground(SIZE_MM, _DARK)
    for index, (x, y) in enumerate(np.ndindex(3, 5)):
        pen.patch(MOTIFS["star"] * 6 + (12 + 16 * x, 11.5 + 16 * y), inks[index % 4])
    return pen.shapes


def printed_deck() -> PrintedDeck:
    def bitmap(number: int) -> Bitmap:
        return Bitmap(front(number), 0)

    cards = [
        (Side(f"card {number}", partial(bitmap, number)), Side(f"figures {number}", partial(back, number)))
        for number in range(CARDS)
    ]
    arrows = [(Side(f"{colour} arrow", partial(arrow, colour)), Side(BACK, arrow_back)) for colour in ARROWS]
    return PrintedDeck("Illusion", SIZE_MM, (*cards, *arrows))
