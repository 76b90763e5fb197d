"""Reads the numeral on a card, by the directions of its edges, which most typefaces share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import cv2
import numpy as np

from vision.core.arrays import Picture

_BOX_PX = 32
_MARGIN_PX = 4
_DIRECTIONS = 8
_CELLS = 6  # each way; more tell shapes apart better, and typefaces too
_HEIGHTS = (0.07, 0.8)  # of a numeral, as shares of its card
_LEAST_HEIGHT_PX = 9
_SHAPES = (0.12, 1.15)  # its width over its height
_LEVELS = (0.35, 0.6)  # between the darkest ink and the paper, at which a card is cut into shapes
_FOR_SIZE = 0.1  # in likeness, for a shape of the card's height; higher prefers any big blot to a small numeral
_LEAST_LIKENESS = 0.87  # lower reads pictures as numerals
_PLAIN_LEAD = 0.05  # in likeness; lower lets a nearly symmetrical 0 or 1 turn its card over

# The middle lines of each numeral's usual forms, in a box of 100 by 100. A corner is a point that is given twice.
_FORMS = {
    "0": ["50,0 0,0 0,100 100,100 100,0 50,0", "50,0 0,0 0,50 0,100 50,100 100,100 100,50 100,0 50,0"],
    "1": ["50,0 50,100", "20,25 65,0 65,0 65,100", "15,22 52,0 52,0 52,100|10,100 90,100"],
    "2": ["3,25 10,0 95,0 95,45 0,100 0,100 100,100", "5,15 30,0 100,0 100,48 0,62 0,100 0,100 100,100"],
    "3": [
        "5,15 25,0 92,0 92,47 40,47 40,47 100,47 100,100 20,100 0,82",
        "5,0 92,0 92,0 42,42 42,42 100,42 100,100 20,100 0,85",
    ],
    "4": [
        "75,100 75,0 75,0 0,72 0,72 100,72",
        "35,0 0,68 0,68 100,68|75,25 75,100",
        "5,0 5,62 5,62 100,62|80,0 80,100",
    ],
}
_WIDTHS = (0.5, 0.75)  # as shares of the height, like those below
_WEIGHTS = (0.1, 0.2, 0.32)
_SLANTS = (0, 0.2)


@dataclass(frozen=True, eq=False)
class Glyph:
    """A shape on a card that may be its numeral."""

    edges: np.ndarray
    """A unit vector. The dot product of two is their likeness."""
    height: float
    """As a share of the card's."""
    upside_down: bool
    """Whether the card was turned round to see it so."""


@dataclass(frozen=True)
class Numeral:
    """A glyph, and how well it reads as a digit."""

    digit: str
    glyph: Glyph
    score: float


def find_glyphs(portrait: Picture) -> list[Glyph]:
    """Return the dark and the light shapes of an upright card that have a numeral's size, each both ways up."""
    darkest = cv2.GaussianBlur(portrait.min(axis=2), (3, 3), 0.6)
    ink, paper = np.quantile(darkest, (0.01, 0.9))
    glyphs = []
    for level in _LEVELS:
        dark = darkest < ink + level * (paper - ink)
        for shape in (*_shapes(dark), *_shapes(~dark)):
            edges = _edges(shape)
            turned = np.roll(edges[::-1, ::-1], _DIRECTIONS // 2, axis=2)
            height = len(shape) / len(portrait)
            glyphs += [Glyph(edges.ravel(), height, False), Glyph(turned.ravel(), height, True)]
    return glyphs


def read_numeral(
    glyphs: Sequence[Glyph], digits: Iterable[str], taught: Mapping[str, Sequence[Glyph]] | None = None
) -> Numeral | None:
    """Return the best reading as one of these digits. Those that were `taught` show the box's own typeface."""
    readings = []
    for digit in digits:
        forms = np.array([*_printed(digit), *(each.edges for each in (taught or {}).get(digit, ()))])
        for glyph in glyphs if len(forms) else ():
            likeness = float((forms @ glyph.edges).max())
            readings.append(Numeral(digit, glyph, likeness + _FOR_SIZE * glyph.height))
    return max((each for each in readings if each.score > _LEAST_LIKENESS), key=lambda each: each.score, default=None)


def numeral_of(glyphs: Sequence[Glyph], digit: str) -> list[Glyph]:
    """Return the glyph that shows the digit by which a card was named. If none reads so, take the likeliest."""
    numeral = read_numeral(glyphs, [digit]) or read_numeral(glyphs, _FORMS)
    glyph = numeral.glyph if numeral else max(glyphs, key=lambda each: each.height, default=None)
    return [glyph] if glyph else []


def upright_lead(glyphs: Sequence[Glyph]) -> float:
    """Return how much better a card's numeral reads as it lies than turned round, or 0 if that is not plain."""
    ways = ([each for each in glyphs if each.upside_down == turned] for turned in (False, True))
    upright, turned = (numeral.score if (numeral := read_numeral(way, _FORMS)) else _LEAST_LIKENESS for way in ways)
    return upright - turned if abs(upright - turned) > _PLAIN_LEAD else 0


def _shapes(mask: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the mask's pieces that have a numeral's size and are clear of the rim, each cut out."""
    _, pieces, boxes, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    card_height, card_width = mask.shape
    for piece, (left, top, width, height, _) in enumerate(boxes.tolist()[1:], 1):
        is_clear = 0 < left < card_width - width and 0 < top < card_height - height
        is_tall = max(_HEIGHTS[0] * card_height, _LEAST_HEIGHT_PX) < height < _HEIGHTS[1] * card_height
        if is_clear and is_tall and _SHAPES[0] < width / height < _SHAPES[1]:
            yield pieces[top : top + height, left : left + width] == piece


def _edges(shape: np.ndarray) -> np.ndarray:
    """Return how much edge of each direction lies in each cell, (_CELLS, _CELLS, _DIRECTIONS)."""
    height_px = _BOX_PX - 2 * _MARGIN_PX
    half_px = round(height_px / 2 * min(np.sqrt(shape.shape[1] / len(shape)), 1))  # a narrow one stays narrower
    small = cv2.resize(shape.astype(np.float32), (2 * half_px, height_px), interpolation=cv2.INTER_AREA)
    box = cv2.GaussianBlur(np.pad(small, ((_MARGIN_PX,), (_BOX_PX // 2 - half_px,))), (0, 0), 0.9)
    slopes = cv2.Sobel(box, -1, 1, 0) + 1j * cv2.Sobel(box, -1, 0, 1)
    along = (slopes[..., None] * np.exp(-2j * np.pi * np.arange(_DIRECTIONS) / _DIRECTIONS)).real.clip(0)
    planes = (along**4 / (abs(slopes[..., None]) ** 3 + 1e-6)).astype(np.float32)
    cells = cv2.resize(cv2.GaussianBlur(planes, (0, 0), 2), (_CELLS, _CELLS))
    return np.asarray(cells / np.linalg.norm(cells))


@cache
def _printed(digit: str) -> list[np.ndarray]:
    """Return `Glyph.edges` of a digit in each form, width, weight and slant."""
    printed = []
    for form, width, weight, slant in product(_FORMS.get(digit, ()), _WIDTHS, _WEIGHTS, _SLANTS):
        sheet = np.zeros((160, 160), np.uint8)
        for stroke in form.split("|"):
            line = _rounded(np.array([point.split(",") for point in stroke.split()], float))
            line = line @ np.array([[width, 0], [-slant, 1]]) + (50, 30)
            cv2.polylines(sheet, [line.round().astype(np.int32)], False, (1,), round(100 * weight))
        left, top, width_px, height_px = cv2.boundingRect(sheet)
        printed.append(_edges(sheet[top : top + height_px, left : left + width_px]).ravel())
    return printed


def _rounded(line: np.ndarray) -> np.ndarray:
    """Cut a line's corners, by Chaikin's rule."""
    for _ in range(3):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.vstack([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line
