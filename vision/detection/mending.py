"""Mends outlines by the deck's shape, which places a hidden side and chooses between nested edges."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from vision.core import quads
from vision.detection.edges import EdgeFit, EdgeRefiner
from vision.detection.plane import FITS, Plane
from vision.detection.pyramid import Pyramid

_FIRM = 24  # an outline so firm is looked no further from; higher costs time
_FIRM_ERROR = 0.01  # of such an outline; higher lets the matcher slide a pattern onto its look-alike
_DOUBTFUL_ERROR = 0.025  # in `EdgeFit.corner_error`; lower mends more outlines that were right, which costs time
_FAINT_SIDE = 2  # the same, in `EdgeFit.weakest`
_MISFIT_COSTS = (2, 7)  # in support, of no misfit and of a plain one; higher forces the shape on cards of another size
# The fits that each round hands on. The refiner is only sure of an outline that it begins near, so it needs several.
_NEAR_BEAM = (2, 0)
_FAR_BEAM = (3, 1, 0)
_TURNS = (-0.66, -0.44, -0.22, 0.22, 0.44, 0.66)  # in radians; a rigid fit reaches about half way to the next
_GUESS_OVERLAP = 0.48  # with the outline that it mends; lower lets it jump to a neighbour
_SAME_GUESS = 0.9  # in overlap: a rigid fit from one reaches the other


def mend(
    refiner: EdgeRefiner, pyramid: Pyramid, plane: Plane, fits: Sequence[EdgeFit], rough: Sequence[np.ndarray]
) -> list[EdgeFit]:
    """Return the fits, the doubtful ones in the deck's shape. Their `rough` outlines are where they were begun."""
    misfits = plane.misfits(np.array([fit.quad for fit in fits])).tolist() if fits else []
    doubtful = [
        index
        for index, (fit, misfit) in enumerate(zip(fits, misfits, strict=True))
        if fit.support > 0 and (misfit >= FITS or fit.corner_error > _DOUBTFUL_ERROR or fit.weakest < _FAINT_SIDE)
    ]
    shaped = fit_in_shape(refiner, pyramid, plane, [(rough[index], fits[index].quad) for index in doubtful])
    mended = list(fits)
    for index, best in zip(doubtful, shaped, strict=True):
        if best.support > fits[index].support - np.interp(misfits[index], (FITS, 2 * FITS), _MISFIT_COSTS):
            mended[index] = replace(best, corner_error=_corner_error(best, fits[index], misfits[index]))
    return mended


def fit_in_shape(
    refiner: EdgeRefiner, pyramid: Pyramid, plane: Plane, cards: Sequence[Sequence[np.ndarray]], *, far: bool = True
) -> list[EdgeFit]:
    """Return the firmest outline of the deck's shape for each card, given some rough ones of it, the likeliest first.

    Where none about their middles is firm, it is sought `far`: from each corner too, and at other angles.
    """
    found: dict[int, EdgeFit] = {}

    def search(starts: dict[int, list[np.ndarray]], beam: Sequence[int]) -> None:
        for kept in beam:
            starts = {index: _distinct(own) for index, own in starts.items() if _is_loose(found.get(index))}
            tried = iter(refiner.fit_rigidly(pyramid, list(chain(*starts.values()))))
            for index, own in starts.items():
                fits = sorted(islice(tried, len(own)), key=lambda fit: -fit.firmness)
                found[index] = max(fits[0], found.get(index, fits[0]), key=lambda fit: fit.firmness)
                starts[index] = [_centred(plane, fit.quad) for fit in fits[:kept]]

    search({index: [_centred(plane, quad) for quad in card] for index, card in enumerate(cards)}, _NEAR_BEAM)
    if far:
        loose = {index: _centred(plane, fit.quad) for index, fit in found.items() if _is_loose(fit)}
        search({index: [best, *_further_guesses(plane, cards[index])] for index, best in loose.items()}, _FAR_BEAM)
    return list(found.values())


def _is_loose(fit: EdgeFit | None) -> bool:
    return fit is None or fit.firmness < _FIRM


def _corner_error(mended: EdgeFit, fit: EdgeFit, misfit: float) -> float:
    """Return how far a mended outline may be off: as far as the fit was, unless its sides show plainly."""
    doubt = max(misfit / 2, fit.corner_error)
    return min(doubt, _FIRM_ERROR) if mended.firmness >= _FIRM else doubt


def _centred(plane: Plane, quad: np.ndarray) -> np.ndarray:
    guesses = plane.guesses(quad, centred=True)
    return max(guesses, key=lambda guess: quads.overlap(guess, quad)) if plane.oblong else guesses[0]


def _further_guesses(plane: Plane, rough: Sequence[np.ndarray]) -> list[np.ndarray]:
    guesses = [plane.turned(_centred(plane, rough[0]), turn) for turn in _TURNS] + plane.guesses(rough[-1])
    return [guess for guess in guesses if quads.overlap(guess, rough[0]) > _GUESS_OVERLAP]


def _distinct(guesses: list[np.ndarray]) -> list[np.ndarray]:
    kept: list[np.ndarray] = []
    for guess in guesses:
        if all(quads.overlap(guess, each) < _SAME_GUESS for each in kept):
            kept.append(guess)
    return kept
