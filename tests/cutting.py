"""Prints a deck, cuts it out badly along the PDF's own cut marks, and lays the cards on a table."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product

import cv2
import numpy as np
import pypdfium2

from samples.art import paint
from samples.art.printing.decks import printed_deck
from samples.art.printing.pdf import deck_pdf
from samples.simulator.table import arrange, surfaces
from samples.simulator.table.camera import View, random_exposure
from samples.simulator.table.rooms import random_table
from samples.simulator.table.scene import Scene
from samples.simulator.table.things import Thing

PX_PER_MM = 5
POINTS_PER_MM = 72 / 25.4
OFF_MM = 2
_SPARE_MM = 3
_SURFACES = (surfaces.wood, surfaces.plain, surfaces.cloth, surfaces.planks, *surfaces.HELD_OUT_SURFACES)


@cache
def document(game, paper):
    return pypdfium2.PdfDocument(deck_pdf(game, paper))


@lru_cache(maxsize=32)
def page(game, paper, number, px_per_mm=PX_PER_MM):
    """BGR, and exactly to scale, although the renderer rounds a page up to whole pixels."""
    sheet = document(game, paper)[number]
    size = np.array(sheet.get_size()) / POINTS_PER_MM * px_per_mm
    pixels = sheet.render(scale=px_per_mm / POINTS_PER_MM).to_numpy()[..., :3]
    scale = size / pixels.shape[1::-1]
    matrix = np.c_[np.diag(scale), (scale - 1) / 2]
    return cv2.warpAffine(pixels, matrix, pixels.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


@cache
def cut_lines(game, paper, number=0):
    """The x of each upright cut and the y of each level one, in millimetres, as the outermost ink shows them."""
    ink, px_per_mm = page(game, paper, number, 10).min(axis=2) < 160, 10

    def marks(ink):
        across = ink[np.flatnonzero(ink.any(axis=1))[0] + px_per_mm]
        return np.flatnonzero(np.diff(across, prepend=False)).reshape(-1, 2).mean(axis=1) / px_per_mm

    return marks(ink), marks(ink.T)


def uncut(game, paper, index, *, back=False, spare_mm=_SPARE_MM):
    """A card of the deck with the paper round it, upright. Its back is whatever lies behind it on the sheet."""
    columns, rows = (lines.reshape(-1, 2) for lines in cut_lines(game, paper))
    places = list(product(rows, columns))
    sheet, place = divmod(index, len(places))
    (top, bottom), (left, right) = places[place]
    size = np.rint((np.array([right - left, bottom - top]).round() + 2 * spare_mm) * PX_PER_MM).astype(int)
    x = (left + right) / 2
    if back:
        x = document(game, paper)[0].get_width() / POINTS_PER_MM - x
    middle = x * PX_PER_MM - 0.5, (top + bottom) / 2 * PX_PER_MM - 0.5
    piece = cv2.getRectSubPix(page(game, paper, 2 * sheet + back), size.tolist(), middle)
    # A card on its side has its top to the left of the front, which from behind is the right.
    return np.rot90(piece, 1 if back else -1).copy() if size[0] > size[1] else piece


@dataclass(frozen=True, eq=False)
class Cutting:
    label: str
    thing: Thing
    outline_mm: np.ndarray
    """(4, 2) from the thing's middle, clockwise from the card's top left."""


def cut(rng, game, index, *, paper="a4", back=False, off_mm=OFF_MM):
    """Shifted, turned and out of square, with its worst corner a full `off_mm` from where it should be."""
    deck, piece = printed_deck(game), uncut(game, paper, index, back=back)
    true = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * deck.size_mm / 2
    slips = rng.normal(0, 1, 2) + true @ paint.rotation(rng.normal(0, 0.02)) - true + rng.normal(0, 0.5, (4, 2))
    outline = true + slips * off_mm / np.linalg.norm(slips, axis=1).max()
    size_px = np.array(piece.shape[1::-1])
    inside = np.zeros(size_px[::-1] * 4, np.uint8)
    cv2.fillPoly(inside, [np.rint((outline * PX_PER_MM + size_px / 2) * 4 - 0.5).astype(np.int32)], 255)
    picture = np.dstack([piece, cv2.resize(inside, size_px.tolist(), interpolation=cv2.INTER_AREA)])
    return Cutting(deck.cards[index][back].label, Thing(picture, tuple(size_px / PX_PER_MM), "card"), outline)


@dataclass(frozen=True, eq=False)
class Laid:
    label: str
    corners: np.ndarray
    """(4, 2) pixels, clockwise from the card's top left."""

    def among(self, outlines):
        """The index of the outline that lies on this card, or None."""
        reach = np.linalg.norm(self.corners[1] - self.corners[0]) / 4
        near = (np.linalg.norm(np.mean(outline, axis=0) - self.corners.mean(axis=0)) < reach for outline in outlines)
        return next((index for index, found in enumerate(near) if found), None)


@dataclass(frozen=True, eq=False)
class Photo:
    image: np.ndarray
    cards: tuple[Laid, ...]


def photograph(rng, cuttings, *, card_px=90, columns=6, harshness=0.5):
    """In untidy rows, any way up, on a random table under random light."""
    things = arrange.grid(rng, [each.thing for each in cuttings], columns, 8, angle_rad=rng.normal(0, 0.05))
    px_per_mm = card_px / (cuttings[0].thing.size_mm[0] - 2 * _SPARE_MM)
    half_mm = abs(np.concatenate([thing.corners_mm for thing in things])).max(axis=0) * 1.15 + 10
    width, height = (half_mm * px_per_mm // 8 * 16).astype(int).tolist()
    view = View(width, height, px_per_mm, rng.uniform(0, 20), 0, 1.3 * max(height / width, 1))
    scene = Scene(replace(random_table(rng, view, _SURFACES), linear=True))
    scene.lay(*things)
    laid = (
        Laid(each.label, view.to_pixels(each.outline_mm @ paint.rotation(thing.angle_rad).T + thing.at_mm))
        for each, thing in zip(cuttings, things, strict=True)
    )
    return Photo(scene.shoot(rng, random_exposure(rng, view, harshness)).image, tuple(laid))


def table_photos(game, *, seed=0, paper="a4", per_table=14, backs=1, card_px=90, off_mm=OFF_MM, harshness=0.5):
    """Yields `Photo`s that together show every card of the deck face up, each with so many `backs` besides."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(printed_deck(game).cards)).tolist()
    for first in range(0, len(order), per_table):
        sides = [(index, False) for index in order[first : first + per_table]]
        sides += [(index, True) for index in rng.choice(order, backs).tolist()]
        cuttings = [cut(rng, game, index, paper=paper, back=back, off_mm=off_mm) for index, back in sides]
        yield photograph(rng, cuttings, card_px=card_px, columns=5, harshness=harshness)
