"""Draws a layout on its photo."""

import numpy as np

from referee.games.illusion.reading import RowReading
from referee.observation.colours import Colour
from referee.observation.layout import Layout
from referee.observation.table import TableState
from samples.art import paint
from samples.art.illusion.deck import OUR_INKS
from samples.art.motifs import MOTIFS
from tabletop.marks import GroupMark, bgr
from vision.core import quads

_DARK = 30, 24, 28
_WHITE = 255, 255, 255
_MOST_JOINED = 6  # groups; the lines of more hide the cards, and cannot be followed
_INKS = dict(zip(Colour, OUR_INKS[1:], strict=False))


def annotate(image: np.ndarray, layout: Layout) -> np.ndarray:
    """Return a copy with each card outlined and tagged: its group's symbol, its number, and a ? if it is unsure."""
    picture = image.copy()
    outlines = {card.id: np.array(card.corners) for card in layout.cards}
    if not outlines:
        return picture
    unit_px = max(min(float(np.median([quads.width(quad) for quad in outlines.values()])), max(image.shape) / 8), 50)

    def line(points: np.ndarray, colour: paint.Colour, weight: float, *, closed: bool = False) -> None:
        paint.stroke(picture, points, _DARK, unit_px * weight + 2, closed=closed)
        paint.stroke(picture, points, colour, unit_px * weight, closed=closed)

    marks = {card: GroupMark(index) for index, group in enumerate(layout.groups) for card in group}
    for group in layout.groups if len(layout.groups) <= _MOST_JOINED else ():
        line(np.array([_tag_place(outlines[card]) for card in group]), bgr(marks[group[0]].colour), 0.02)
    for number, quad in outlines.items():
        mark = marks.get(number)
        line(quad, bgr(mark.colour) if mark else _WHITE, 0.045 if mark else 0.015, closed=True)
    undecided = {number for pair in layout.maybe for number in pair}
    for card in layout.cards:
        text = f"{card.id}?" if card.unsure or card.id in undecided else str(card.id)
        _tag(picture, _tag_place(outlines[card.id]), marks.get(card.id), text, unit_px * 0.15)
        if card.label:
            height_px = min(unit_px * 0.14, card.width_px * 0.9 / len(card.label))
            half = 0.45 * len(card.label) + 0.4
            paint.fill(picture, paint.box(-half, -0.9, half, 0.9, 0.5) * height_px + card.middle, _WHITE)
            paint.write(picture, card.label, card.middle, height_px, _DARK)
    return picture


def _tag_place(quad: np.ndarray) -> np.ndarray:
    """Return a place just within a card's upper side, where no neighbour's tag can lie."""
    sides = (quad + np.roll(quad, 1, axis=0)) / 2
    return np.asarray(0.85 * sides[sides[:, 1].argmin()] + 0.15 * quad.mean(axis=0))


def _tag(picture: np.ndarray, at: np.ndarray, mark: GroupMark | None, text: str, height_px: float) -> None:
    """Draw a group's symbol and a text side by side, on the group's colour."""
    symbol = 1.6 if mark else 0
    half = (symbol + len(text)) / 2 + 0.3
    outline = paint.box(-half, -0.95, half, 0.95, 0.7) * height_px + at
    paint.fill(picture, outline, bgr(mark.colour) if mark else _WHITE)
    paint.stroke(picture, outline, _DARK, height_px * 0.1, closed=True)
    if mark:
        paint.fill(picture, (MOTIFS[mark.symbol] * 0.75 + (1 - half, 0)) * height_px + at, _DARK)
    paint.write(picture, text, at + (symbol / 2 * height_px, 0), height_px * 1.1, _DARK)


def annotate_row(image: np.ndarray, table: TableState, reading: RowReading | None) -> np.ndarray:
    """Return a copy with each card's share of the row's colour, or with no row all four. A falling step is marked."""
    picture = image.copy()
    shown = {card: list(Colour) for card in table.layout.cards}
    if reading:
        shown = {card: [reading.colour] for card in reading.row.cards}
        for card in (reading.row.arrow, *shown):
            paint.stroke(picture, np.array(card.corners), _INKS[reading.colour], card.width_px * 0.07, closed=True)
        if drop := reading.drop:
            ends = np.array([reading.row.cards[place].middle for place in drop])
            paint.stroke(picture, ends, _DARK, reading.row.arrow.width_px * 0.08)
    picture = annotate(picture, table.layout)
    for card, colours in shown.items():
        for line, colour in enumerate(colours):
            share = table.measures[card.id].shares[colour]
            unit_px = card.width_px * 0.11
            at = np.array(card.middle) + (0, (line - (len(colours) - 1) / 2) * unit_px * 1.9)
            label = paint.box(-3.5, -0.85, 3.5, 0.85, 0.4) * unit_px + at
            paint.fill(picture, label, _WHITE)
            paint.stroke(picture, label, _INKS[colour], unit_px * 0.2, closed=True)
            paint.write(picture, f"{share.percent:.1f} +-{share.error_percent:.1f}", at, unit_px * 1.1, _DARK)
    return picture
