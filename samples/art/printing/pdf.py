"""A deck as a PDF: each sheet's fronts, then its backs."""

from functools import cache
from io import BytesIO
from itertools import pairwise

import cv2
from PIL import Image
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from samples.art.printing.decks import Bitmap, Side, printed_deck
from samples.art.printing.drawing import VectorShape
from samples.art.printing.layout import BLEED_MM, MARGIN_MM, PAPERS, SheetLayout

__all__ = ["PAPERS", "deck_pdf"]

_MARK_MM = 3.5
_MARK_WIDTH_MM = 0.2
_TICK_MM = 0.7  # each side of the line where two bleeds meet; more would show on a card cut 2 mm off
_RULER_MM = 50

rl_config.useA85 = 0  # binary streams are a fifth smaller, and far quicker to write


@cache
def deck_pdf(game: str, paper: str = "a4") -> bytes:
    """Return the PDF of a game's deck. Raises ValueError for an unknown game or paper."""
    if paper not in PAPERS:
        raise ValueError(f"no paper {paper!r}; choose from {', '.join(PAPERS)}")
    deck = printed_deck(game)
    file = BytesIO()
    layout = SheetLayout(PAPERS[paper], deck.size_mm)
    width, height = layout.paper_mm
    pdf = Canvas(file, pagesize=(width * mm, height * mm), invariant=True, pdfVersion=(1, 7))
    pdf.setTitle(f"tableref: {deck.title}")
    pdf.setAuthor("tableref")
    pdf.setViewerPreference("PrintScaling", "None")
    pdf.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    count = len(layout.middles())
    sheets = [deck.cards[first : first + count] for first in range(0, len(deck.cards), count)]
    for number, cards in enumerate(sheets, 1):
        for back in (False, True):
            pdf.transform(mm, 0, 0, -mm, 0, height * mm)  # millimetres, from the top left
            for card, middle in zip(cards, layout.middles(back=back), strict=False):
                _place(pdf, layout, card[back], middle, back=back)
            if not back:  # a printer's two sides never quite agree, so only one says where to cut
                _cut_marks(pdf, layout)
            _footer(pdf, layout, f"{deck.title}, sheet {number} of {len(sheets)}, {'back' if back else 'front'}.")
            pdf.showPage()
    pdf.save()
    return file.getvalue()


def _place(pdf: Canvas, layout: SheetLayout, side: Side, middle: tuple[float, float], *, back: bool) -> None:
    width, height = layout.card_mm
    name = side.label.replace(" ", "-")
    if not pdf.hasForm(name):
        pdf.beginForm(name, -BLEED_MM, -BLEED_MM, width + BLEED_MM, height + BLEED_MM)
        art = side.draw()
        if isinstance(art, Bitmap):
            _bitmap(pdf, art, width, height)
        else:
            _line_art(pdf, art)
        pdf.endForm()
    pdf.saveState()
    pdf.translate(*middle)
    if layout.sideways:
        pdf.rotate(90 if back else -90)  # opposite ways, so that both sides have their top at one end of the card
    pdf.translate(-width / 2, -height / 2)
    pdf.doForm(name)
    pdf.restoreState()


def _bitmap(pdf: Canvas, art: Bitmap, width: float, height: float) -> None:
    image = ImageReader(Image.fromarray(cv2.cvtColor(art.pixels, cv2.COLOR_BGR2RGB)))
    pdf.transform(1, 0, 0, -1, 0, height)
    pdf.drawImage(image, -art.bleed_mm, -art.bleed_mm, width + 2 * art.bleed_mm, height + 2 * art.bleed_mm)


def _line_art(pdf: Canvas, shapes: list[VectorShape]) -> None:
    pdf.setLineCap(1)
    pdf.setLineJoin(1)
    for shape in shapes:
        if shape.fill:
            pdf.setFillColorRGB(*(level / 255 for level in shape.fill[::-1]))
        if shape.line:
            pdf.setStrokeColorRGB(*(level / 255 for level in shape.line[::-1]))
            pdf.setLineWidth(shape.width_mm)
        # PDF's own operators, since a call for each point would take several times as long.
        path = "%.2f %.2f m " + "%.2f %.2f l " * (len(shape.points) - 1)
        finish = "S" if not shape.fill else "b" if shape.line else "f"
        pdf.addLiteral(path % tuple(shape.points.ravel().tolist()) + finish)


def _cut_marks(pdf: Canvas, layout: SheetLayout) -> None:
    """Mark both ends of every cut, and between the cards, for when the sheet's margins have been cut away."""
    lines = []
    for axis in (0, 1):
        crossed = layout.cuts(1 - axis)
        start, end = crossed[0][0] - BLEED_MM, crossed[-1][1] + BLEED_MM
        spans = [(start - _MARK_MM, start + _TICK_MM), (end - _TICK_MM, end + _MARK_MM)]
        spans += [(edge + BLEED_MM - _TICK_MM, edge + BLEED_MM + _TICK_MM) for (_, edge), _ in pairwise(crossed)]
        for at in (edge for edges in layout.cuts(axis) for edge in edges):
            lines += [(low, at, high, at) if axis else (at, low, at, high) for low, high in spans]
    for grey, width in ((1, 3 * _MARK_WIDTH_MM), (0, _MARK_WIDTH_MM)):  # white beneath, to show on dark ink
        pdf.setStrokeGray(grey)
        pdf.setLineWidth(width)
        pdf.lines(lines)


def _footer(pdf: Canvas, layout: SheetLayout, sheet: str) -> None:
    left, right = layout.cuts(0)[0][0], layout.cuts(0)[-1][1]
    pdf.translate(0, layout.paper_mm[1] - MARGIN_MM - 1.2)
    pdf.scale(1, -1)
    pdf.setFillGray(0)
    pdf.setStrokeGray(0)
    pdf.setLineWidth(_MARK_WIDTH_MM)
    pdf.setFont("Helvetica", 2.2)
    pdf.drawString(left, 0, f"{sheet} Print at 100%, two-sided, flip on long edge.")
    pdf.drawRightString(right - _RULER_MM - 2, 0, f"{_RULER_MM} mm:")
    ticks = [(right - along, 0, right - along, 1 if along % 10 else 2) for along in range(0, _RULER_MM + 1, 5)]
    pdf.lines([(right - _RULER_MM, 0, right, 0), *ticks])
