"""A second look, close up, for cards that the detector's map shows but that its votes missed.

A card that is small, has the table's colour or is made of a few large motifs often shows plainly at another scale.
The table's other cards give its size, so only the places that are left on the map need that look.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from vision.core import quads
from vision.detection.edges import FULL_SUPPORT, EdgeFit, EdgeRefiner
from vision.detection.maps import Level
from vision.detection.plane import Plane
from vision.detection.proposals import ProposalNetwork
from vision.detection.pyramid import Pyramid

_FAINT = 0.08  # the card map's mean over a place; lower finds fainter cards, and spends time on clutter
_MOST_ARM = 0.25  # on the arm map; higher spends time on sleeves
_MOST_PLACES = 12
_LEAST_SCORE = 0.5  # of the votes, close up; lower takes more of a cloth's print for cards
_MOST_MISFIT = 0.1  # an ink of the table's colour draws a side inward; higher takes things of another size for cards
_MOST_SHARED_AT_FIRST = 0.3  # before it is fitted; higher spends time on pieces of known cards
_MOST_SHARED = 0.05  # of a stray, with other cards; higher finds one that is overlapped, and invents more


def find_strays(
    network: ProposalNetwork,
    refiner: EdgeRefiner,
    pyramid: Pyramid,
    level: Level,
    plane: Plane,
    known: Sequence[np.ndarray],
    wanted: Callable[[np.ndarray], bool] | None = None,
) -> list[EdgeFit]:
    """Return outlines of the deck's shape that show four sides, and lie clear of the `known` ones."""
    places = (place for place in _places(level, plane, known, pyramid) if not wanted or wanted(place))
    proposals = [each for place in islice(places, _MOST_PLACES) for each in network.close_up(pyramid, place)]
    rough = [each.quad for each in sorted(proposals, key=lambda each: -each.score) if each.score > _LEAST_SCORE]
    rough = [quad for quad in rough if quads.covered_share(quad, known) < _MOST_SHARED_AT_FIRST]
    strays: list[EdgeFit] = []
    for fit in refiner.mend(pyramid, refiner.fit(pyramid, rough), rough, plane):
        is_clear = quads.covered_share(fit.quad, [*known, *(each.quad for each in strays)]) < _MOST_SHARED
        if is_clear and fit.support > FULL_SUPPORT and plane.misfit(fit.quad) < _MOST_MISFIT:
            strays.append(fit)
    return strays


def _places(level: Level, plane: Plane, known: Sequence[np.ndarray], pyramid: Pyramid) -> Iterator[np.ndarray]:
    """Yield a card's outline round each peak of the card map that nothing accounts for, from the highest."""
    left = level.card * (level.arm < _MOST_ARM)
    for quad in known:
        cv2.fillConvexPoly(left, level.on_maps(quads.grown(quad, 1.15)).round().astype(np.int32), (0,))
    side_px = round(np.clip(quads.width(level.on_maps(plane.card_at(np.array(pyramid.size) / 2))), 2, len(left)))
    means = cv2.blur(left, (side_px, side_px), borderType=cv2.BORDER_CONSTANT)
    while True:
        _, strength, _, peak = cv2.minMaxLoc(means)
        if strength < _FAINT:
            return
        cv2.circle(means, peak, side_px, (0,), cv2.FILLED)
        yield plane.card_at(quads.rescaled(np.array(peak, float), 2 * level.shrink))
