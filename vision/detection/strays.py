"""A second look for cards that the detector's map shows, but that its votes missed or turned the wrong way.

A few large motifs can do that. The table's other cards give the shape, so only the place and the turn are sought.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from vision.core import quads
from vision.detection.edges import ALL_PLAIN, FULL_SUPPORT, EdgeFit, EdgeRefiner
from vision.detection.maps import Level
from vision.detection.plane import FITS, Plane
from vision.detection.pyramid import Pyramid

# On the card map: where a patch ends, the least mean that is looked at, and the mean that excuses a faint side.
# Lower finds fainter cards, and spends time on clutter.
_RIM = 0.05
_FAINT = 0.08
_CLEAR = 0.5
_SIZES = (0.55, 1.3)  # of a patch, against a card
_MOST_ARM = 0.25
_MOST_PATCHES = 8
_TURN_STEP = np.pi / 10  # the edge refiner mends what is left
_MOST_SHARED = 0.05
_MOST_SHARED_AT_FIRST = 0.2  # by a guess, before it is fitted


@dataclass(frozen=True, eq=False)
class _Patch:
    """A piece of the card map that no outline accounts for."""

    centre_px: np.ndarray
    strength: float


def find_strays(
    refiner: EdgeRefiner,
    pyramid: Pyramid,
    level: Level,
    plane: Plane,
    known: Sequence[np.ndarray],
    wanted: Callable[[np.ndarray], bool] | None = None,
) -> list[EdgeFit]:
    """Return outlines of the deck's shape that show four sides, and lie clear of the `known` ones."""
    turns = np.arange(0, np.pi if plane.oblong else np.pi / 2, _TURN_STEP)
    patches = [each for each in _patches(level, plane, known) if not wanted or wanted(plane.card_at(each.centre_px))]
    strays: list[EdgeFit] = []
    for patch in sorted(patches, key=lambda each: -each.strength)[:_MOST_PATCHES]:
        others = [*known, *(each.quad for each in strays)]
        guesses = [plane.card_at(patch.centre_px, turn) for turn in turns]
        if not (guesses := list(compress(guesses, quads.covered_shares(guesses, others) < _MOST_SHARED_AT_FIRST))):
            continue
        (fit,) = refiner.mend(pyramid, [refiner.fit_best(pyramid, guesses)], plane)
        if _is_card(fit, patch, plane) and quads.covered_share(fit.quad, others) < _MOST_SHARED:
            strays.append(fit)
    return strays


def _patches(level: Level, plane: Plane, known: Sequence[np.ndarray]) -> list[_Patch]:
    """Return what is left on the card map, where it is about a card's size and no arm."""
    left = (level.card > _RIM).astype(np.uint8)
    for quad in known:
        cv2.fillConvexPoly(left, level.on_maps(quads.grown(quad, 1.15)).round().astype(np.int32), (0,))
    patches = []
    for contour in cv2.findContours(left, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = quads.rescaled(cv2.boxPoints(cv2.minAreaRect(contour)), 2 * level.shrink)
        if len(contour) > 3 and _SIZES[0] < plane.size(box) < _SIZES[1]:
            inside = level.on_maps(quads.grown(plane.card_at(box.mean(axis=0)), 0.8))
            strength, arm = (float(quads.rectify(each, inside, 12).mean()) for each in (level.card, level.arm))
            if strength > _FAINT and arm < _MOST_ARM:
                patches.append(_Patch(box.mean(axis=0), strength))
    return patches


def _is_card(fit: EdgeFit, patch: _Patch, plane: Plane) -> bool:
    return fit.support > (FULL_SUPPORT if patch.strength > _CLEAR else ALL_PLAIN) and plane.misfit(fit.quad) < FITS
