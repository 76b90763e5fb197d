"""Finds the top card of an untidy heap, where the detector may outline the whole heap, or a card beneath."""

import math
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.core import quads
from vision.core.arrays import Picture, Quad, Vector
from vision.matching.alignment import corrected_quad
from vision.matching.faces import Face, shrunk
from vision.recognition.bands import with_bands
from vision.recognition.ink_map import SEARCH_PX, search_patch
from vision.recognition.namer import Namer

FAIR_SCORE = -0.5  # enough to name a card that only a search found; lower invents cards
_GOOD_SCORE = 1.0  # no other outline is tried; higher is slower
_TRUE_OUTLINE = 0.045  # of a card's width: a picture that had to move less confirms the outline
_NEIGHBOURS = 5
_TURNS_RAD = np.radians(range(0, 180, 10))
_ROUND_PX = 9  # of a search patch, each way
_GUESSES = 3  # outlines that are tried in full
_LEAST_LIKENESS = 0.45


def identify_top_card(
    image: Picture, quad: Quad, face: Face, namer: Namer, shapes: Sequence[Quad]
) -> tuple[str | None, Quad]:
    """Return a card's name, and `quad` itself or the outline of a card that shows whole. `shapes` are others'."""
    best = namer.identify(face)
    outline = quad
    if (banded := with_bands(image, quad)) is not quad:
        whole = Face.cut(image, banded)
        if (identified := namer.identify(whole)).score > best.score or not best.label:
            best = identified
            outline = banded
            face = whole
    start = outline
    if best.label and best.corners is None:
        return best.label, start
    confirmed = best.corners is not None and abs(best.corners).max() < _TRUE_OUTLINE
    if confirmed and best.score > _GOOD_SCORE and not face.hidden.any():
        return best.label, start

    def guesses() -> Iterator[Quad]:
        if (corners := (namer.identify(Face.cut(image, start)) if face.hidden.any() else best).corners) is not None:
            yield corrected_quad(start, corners)
        yield from search_outlines(image, start.mean(axis=0), namer, shapes)

    for guess in guesses():
        identified = namer.identify(Face.cut(image, guess))
        if identified.label and identified.score > (min(best.score, _GOOD_SCORE) if best.label else -np.inf):
            best = identified
            outline = guess
        if best.label and best.score > _GOOD_SCORE and (outline is not start or not face.hidden.any()):
            break
    return best.label, outline


def search_outlines(image: Picture, at: Vector, namer: Namer, shapes: Sequence[Quad]) -> Iterator[Quad]:
    """Yield the outlines of a card's size, shifted and turned round a place, that are most like the deck's cards."""
    if not shapes or not namer.gallery.searchable:
        return
    near = sorted(shapes, key=lambda shape: math.dist(shape.mean(axis=0), at))[:_NEIGHBOURS]
    short_px = median(map(quads.width, near))
    half = np.array([median(map(quads.area, near)) / short_px, short_px]) / 2
    side_px = SEARCH_PX + 2 * _ROUND_PX
    shifts = 2 * _ROUND_PX + 1
    found = []
    for angle in _TURNS_RAD:
        axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * half[:, None]
        around = quads.rectify(image, at + quads.SQUARE * side_px / SEARCH_PX @ axes, 4 * side_px)
        windows = sliding_window_view(search_patch(shrunk(around, side_px)), (SEARCH_PX - 4, SEARCH_PX - 4, 3))
        likeness = namer.gallery.best_likeness(windows[2:-2, 2:-2].reshape(shifts**2, -1))
        shift = np.array(divmod(int(likeness.argmax()), shifts)[::-1]) - _ROUND_PX
        found.append((float(likeness.max()), at + (quads.SQUARE + 2 * shift / SEARCH_PX) @ axes))
    for _, guess in sorted((each for each in found if each[0] > _LEAST_LIKENESS), key=lambda e: -e[0])[:_GUESSES]:
        if (corners := namer.identify(Face.cut(image, guess)).corners) is not None:
            yield corrected_quad(guess, corners)
