"""Tries a deck's pictures on one face, from the likeliest, until none that is left could matter."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot, inf, log

import numpy as np

from vision.core.arrays import Planes, Points
from vision.core.quads import turned
from vision.matching.alignment import UNMOVED, warped
from vision.matching.faces import FACE_PX, Face, shrunk
from vision.recognition.ink_map import SEARCH_PX, InkMap, search_patch, sketch_of, window
from vision.recognition.mismatch import InkFeatures, Mismatch

_LEAST_LIKENESS = 0.3  # of two sketches
_MOST_SEARCHED = 120  # pictures; a search among more would take too long
_SHORTLIST = 40  # pictures and turns; more is slower
_MOST_FITS = 12
# For a best cost so far, how many times as unlike as its sketch another may be, and still be tried.
_COSTS = (-0.5, 1, 3)
_UNLIKENESS = (1.5, 1.8, 3)
_FIRST_RIVALS = 1.7  # times as far again, since a sketch does not see a small pip
_GOOD_COST = 0.5  # no other picture of the same name is needed
_USUAL_TINT = 0.35  # by which lamps tint paper, in logs; on a card with no white, more is another ink
_USUAL_HUE_RAD = 0.14  # by which one ink may look different; red is about 0.3 from orange
_LEAST_INK = 0.18  # of a picture's; lower names a blank card, and higher refuses a true one under glare
_WINDOW = np.dstack([np.ones((FACE_PX, FACE_PX, 3), np.float32), window(FACE_PX)])


@dataclass(frozen=True, eq=False)
class LabelledFace:
    """One picture of a deck, with its name."""

    label: str
    face: Face

    @cached_property
    def inks(self) -> InkMap:
        return InkMap.of(self.face)

    @cached_property
    def windowed(self) -> Planes:
        return np.asarray(self.inks.layers * _WINDOW)

    @cached_property
    def sketch(self) -> np.ndarray:
        return sketch_of(self.inks.layers).ravel()


@dataclass(frozen=True, eq=False)
class FaceFit:
    """One picture of a deck, aligned with a face and compared with it."""

    label: str
    corners: Points
    """See `warped`."""
    laid: InkMap
    """The deck's picture, laid over the face."""
    cost: float
    """Roughly, less the log odds that it is the same card."""


class FaceIndex:
    """A deck's pictures, with the thumbnails by which they are shortlisted."""

    def __init__(self, examples: Sequence[LabelledFace]) -> None:
        self.examples = tuple(examples)
        self._labels = np.array([each.label for each in examples])
        self._sketches = np.array([each.sketch for each in examples])

    def match(self, face: InkMap, without: str | None = None) -> list[FaceFit]:
        """Return the fits of the likeliest pictures, cheapest first, leaving out those named `without`."""
        if not self.examples or (likeness := self._likeness(face.layers, without)).max() < _LEAST_LIKENESS:
            return []
        aligner = face.aligner
        ours = InkFeatures(face.layers)
        first = int(likeness.argmax())
        start = aligner.align(turned(self.examples[first // 4].inks.coarse, first % 4), UNMOVED, steps=20)
        realigned = self._likeness(warped(face.layers, start, back=True), without)  # without its outline's error
        unlikeness = 1.05 - np.maximum(likeness, realigned).ravel()
        fits: list[FaceFit] = []
        best: FaceFit | None = None
        reach = inf
        for place in np.argsort(unlikeness)[:_SHORTLIST].tolist():
            example = self.examples[place // 4]
            turn = place % 4
            if len(fits) == _MOST_FITS or unlikeness[place] > reach * (_FIRST_RIVALS if len(fits) < 3 else 1):
                break
            if best and example.label == best.label and best.cost < _GOOD_COST:
                continue
            corners = start if place == first else aligner.align(turned(example.inks.coarse, turn), start)
            laid = InkMap(warped(turned(example.windowed, turn), corners), example.inks.tint)
            mismatch = Mismatch.between(ours, InkFeatures(laid.layers))
            fit = FaceFit(example.label, corners, laid, _cost(mismatch, corners, face.tint - laid.tint))
            fits.append(fit)
            if best is None or fit.cost < best.cost:
                best = fit
                reach = unlikeness[place] * np.interp(fit.cost, _COSTS, _UNLIKENESS)
        return sorted(fits, key=lambda fit: fit.cost)

    @property
    def searchable(self) -> bool:
        return 0 < len(set(self._labels)) <= _MOST_SEARCHED

    def best_likeness(self, windows: np.ndarray) -> np.ndarray:
        """Return, for the flattened middle of each `search_patch`, its correlation with the nearest picture."""
        return np.asarray((windows @ self._search_patches.T).max(axis=1) / (np.linalg.norm(windows, axis=1) + 1e-6))

    @cached_property
    def _search_patches(self) -> np.ndarray:
        few = self.examples if len(self.examples) <= _MOST_SEARCHED else {e.label: e for e in self.examples}.values()
        middles = [search_patch(shrunk(each.face.picture, SEARCH_PX))[2:-2, 2:-2] for each in few]
        turns = np.array([np.rot90(middle, turn).ravel() for middle in middles for turn in range(4)])
        return np.asarray(turns / (np.linalg.norm(turns, axis=1, keepdims=True) + 1e-6))

    def _likeness(self, layers: Planes, without: str | None) -> np.ndarray:
        """Return (pictures, 4) correlations, by each picture's turn."""
        sketch = sketch_of(layers)
        likeness: np.ndarray = self._sketches @ np.stack([turned(sketch, -turn).ravel() for turn in range(4)]).T
        if without is not None:
            likeness[self._labels == without] = -1
        return likeness


def _cost(mismatch: Mismatch, corners: Points, tint: np.ndarray) -> float:
    """Return `FaceFit.cost`. A higher weight refuses more look-alikes, and more true cards in poor light."""
    if mismatch.ink_share < _LEAST_INK:  # the other measures are of shape alone, and a shadow has one
        return inf
    shapes = 1.3 * log(mismatch.worst + 0.2) + 12 * max(mismatch.band - 0.15, 0) + 15 * float(abs(corners).mean())
    colours = 0.6 * log(mismatch.tones + 0.01) + 8 * mismatch.hue_rad + 3 * max(hypot(*tint) - _USUAL_TINT, 0)
    return shapes + colours + 30 * max(mismatch.hue_rad - _USUAL_HUE_RAD, 0) * min(mismatch.vividness, 1) ** 2 + 2.4
