"""Finds the top card of an untidy heap, where the finder may outline the whole heap."""

from collections.abc import Iterator, Sequence

import numpy as np

from vision import quads
from vision.faces import Face
from vision.naming.fitting import mended
from vision.naming.namer import Namer

_TRUE_OUTLINE = 0.045  # of a card's width: a picture that had to move less confirms the outline
_GOOD_SCORE = 0.0
_NEIGHBOURS = 5


def pinned(
    image: np.ndarray, quad: np.ndarray, face: Face, namer: Namer, shapes: Sequence[np.ndarray]
) -> tuple[str | None, np.ndarray]:
    """A card's name, and `quad` itself or a better outline. `shapes` are outlines of other cards."""
    best, outline = namer.name(face), quad
    if best.label and (best.corners is None or (abs(best.corners).max() < _TRUE_OUTLINE and best.score > _GOOD_SCORE)):
        return best.label, quad
    for guess in (quad, *_within(quad, shapes)):
        naming = best if guess is quad else namer.name(Face.cut(image, guess))
        if naming.corners is not None:
            guess = mended(guess, naming.corners)
            naming = namer.name(Face.cut(image, guess))
            if naming.label and naming.score > (best.score if best.label else -np.inf):
                best, outline = naming, guess
            if best.label and best.score > _GOOD_SCORE:
                break
    return best.label, outline


def _within(heap: np.ndarray, shapes: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """Outlines of a card's size, in each corner of the heap and along either side of it."""
    if not shapes:
        return
    near = sorted(shapes, key=lambda shape: np.linalg.norm((shape - heap).mean(axis=0)))[:_NEIGHBOURS]
    short_px = float(np.median([quads.width(shape) for shape in near]))
    long_px = float(np.median([quads.area(shape) for shape in near])) / short_px
    for corner in range(4):
        start, ahead, _, behind = np.roll(heap, -corner, axis=0)
        for side, other, turn in ((ahead, behind, 1), (behind, ahead, -1)):
            side_px = float(np.linalg.norm(side - start))
            along = (side - start) / side_px
            sizes = (long_px, short_px) if side_px > np.linalg.norm(other - start) else (short_px, long_px)
            one, two = along * sizes[0], np.array([-along[1], along[0]]) * turn * sizes[1]
            guess = (start + np.array([0 * one, one, one + two, two]))[::turn]
            if quads.overlap(guess, heap) < 0.88:
                yield guess
