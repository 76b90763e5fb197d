"""Two cards cut large from their picture, the second laid exactly over the first."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from referee.observation.layout import Card
from tabletop.views.rings import Ring, rings_round
from vision.core import quads
from vision.core.arrays import Picture, Quad, fitted
from vision.matching.alignment import align
from vision.matching.difference import where_they_differ
from vision.matching.faces import FACE_PX, Face
from vision.matching.matcher import Matcher

_SIDE_PX = 640
_OBLONG = 1.2  # a card's length over its width, beyond which it cannot fit another that lies across it


@dataclass(frozen=True, eq=False)
class LinedUp:
    """Two cards' pictures of one size, with the first as nearly upright as it lay."""

    first: Picture
    second: Picture
    rings: list[Ring]

    @classmethod
    def of(cls, matcher: Matcher, image: Picture, cards: tuple[Card, Card], faces: Mapping[int, Face]) -> "LinedUp":
        """Return two cards of a picture, lined up. The `faces`, by id, must have been cut at the cards' corners."""
        one, other = (faces[card.id] for card in cards)
        first, second = (np.array(card.corners) for card in cards)
        clockwise, differs = where_they_differ(matcher, one, other)
        turn = -clockwise % 4
        upright = _top_left(first)
        rings = rings_round(quads.turned(differs, upright))
        aspects = _aspect(first), _aspect(np.roll(second, -turn, axis=0))
        if max(aspects) > _OBLONG and min(aspects) < 1 / _OBLONG:  # strangers, which no turn fits
            turn = (turn + 1) % 4
            rings = []
        over = quads.turned(_square(image, second, _SIDE_PX), turn)
        if rings or not differs.any():  # what differs all over would only be bent
            flow = cv2.resize(align(one, other, turn)[0] * (_SIDE_PX / FACE_PX), (_SIDE_PX, _SIDE_PX))
            over = quads.sampled(over, np.dstack(np.meshgrid(*[np.arange(_SIDE_PX, dtype=np.float32)] * 2)) + flow)
        under = upright_face(image, first, _SIDE_PX)
        return cls(under, cv2.resize(quads.turned(over, upright), under.shape[1::-1]), rings)

    @property
    def aspect(self) -> float:
        """Their width over their height."""
        return float(self.first.shape[1] / self.first.shape[0])


def upright_face(image: Picture, quad: Quad, longest_px: int) -> Picture:
    """Return a card's face in its own proportions, straightened by the least turn."""
    quad = np.roll(quad, -_top_left(quad), axis=0)
    aspect = _aspect(quad)
    size = round(longest_px * min(aspect, 1)), round(longest_px / max(aspect, 1))
    return cv2.resize(_square(image, quad, longest_px), size, interpolation=cv2.INTER_AREA)


def _square(image: Picture, quad: Quad, side_px: int) -> Picture:
    """Return what a quad holds. A large one is cut at its own size first, or fine patterns would shimmer."""
    return fitted(quads.rectify(image, quad, max(round(quads.side_lengths(quad).max()), side_px)), side_px)


def _top_left(quad: Quad) -> int:
    """Return the index of the corner from which a side runs most nearly to the right."""
    sides = np.roll(quad, -1, axis=0) - quad
    return int((sides[:, 0] / np.linalg.norm(sides, axis=1)).argmax())


def _aspect(quad: Quad) -> float:
    top, right, bottom, left = quads.side_lengths(quad)
    return float((top + bottom) / (left + right))
