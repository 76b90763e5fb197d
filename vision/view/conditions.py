"""How well a camera sees a table, measured on the cards that lie there."""

import math
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from referee.observation.layout import Doubt, Layout
from vision.core import quads
from vision.core.arrays import Picture, Quad, largest, smallest
from vision.core.frame import Frame
from vision.detection.plane import fit_plane
from vision.matching.faces import FACE_PX, Face
from vision.matching.legibility import Reading

LEAST_CARDS = 3
_LEAST_FOR_SLOPE = 5  # cards; with fewer, any mix of sizes fits a tilt
_MOST_CARDS = 40  # more takes longer
_CLIPPED = 250  # lower takes white paper for glare
_LARGEST_GLARE = 0.2  # of the picture; more is a white table
_MIXED_SIZES = 0.2  # of the variance in the cards' sizes that a tilt leaves; higher invents a tilt


@dataclass(frozen=True)
class Conditions:
    """The light, sharpness and angle of a view. A field is None where the cards cannot show it."""

    cards: int
    brightness: float
    """The level of the cards' brighter parts, or of the picture's if there are no cards."""
    glare: bool
    camouflaged: bool
    card_px: float | None
    blur_px: float | None
    """In a face of `FACE_PX`, or in the picture for a card that is smaller than that."""
    tilt_deg: float | None
    """From straight down."""


def measure_conditions(frame: Frame, layout: Layout) -> Conditions:
    outlines = [np.array(card.corners) for card in layout.cards if card.unsure != Doubt.COVERED][:_MOST_CARDS]
    readings = [Reading(Face.cut(frame.image, quad)) for quad in outlines]
    thumbnail = frame.blanked(frame.thumbnail_shrink)
    faces = np.array([each.face.picture for each in readings])
    blurs = [each.blur_px * min(each.face.width_px / FACE_PX, 1) for each in readings if not each.plain]
    small = [quad / frame.thumbnail_shrink for quad in outlines]
    return Conditions(
        cards=len(outlines),
        brightness=float(np.quantile(largest(faces), 0.9) if readings else np.quantile(largest(thumbnail), 0.98)),
        glare=any(each.doubt == Doubt.GLARE for each in readings) or _shines(thumbnail, small),
        camouflaged=layout.camouflaged,
        card_px=median(map(quads.width, outlines)) if outlines else None,
        blur_px=median(blurs) if blurs else None,
        tilt_deg=_tilt_deg(outlines, layout) if len(outlines) >= LEAST_CARDS else None,
    )


def _shines(thumbnail: Picture, outlines: list[Quad]) -> bool:
    """Return whether there is a burnt-out patch of half a card or more, in which any card would be lost."""
    clipped = (smallest(thumbnail) >= _CLIPPED).astype(np.uint8)
    for quad in outlines:
        cv2.fillConvexPoly(clipped, quads.grown(quad, 1.15).astype(np.int32), (0,))
    card_area = median(map(quads.area, outlines)) if outlines else clipped.size / 100
    areas = cv2.connectedComponentsWithStats(clipped)[2][1:, cv2.CC_STAT_AREA]
    return bool(card_area / 2 < areas.max(initial=0) < _LARGEST_GLARE * clipped.size)


def _tilt_deg(outlines: list[Quad], layout: Layout) -> float | None:
    if plane := fit_plane(outlines):
        return plane.tilt_deg((layout.width / 2, layout.height / 2))
    # In a very low view no plane fits. A card's area there falls with the cube of its distance.
    places = np.c_[[quad.mean(axis=0) for quad in outlines], np.ones(len(outlines))]
    nearness = np.log([max(quads.area(quad), 1) for quad in outlines]) / 3
    slope = np.linalg.lstsq(places, nearness, rcond=None)[0]
    if len(outlines) < _LEAST_FOR_SLOPE or np.var(nearness - places @ slope) > _MIXED_SIZES * np.var(nearness):
        return None  # cards of mixed sizes
    return math.degrees(math.atan(math.hypot(*slope[:2]) * max(layout.width, layout.height)))
