"""The detector's network: a picture at one scale to its maps, and to rough outlines of what may be cards."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.core import quads
from vision.core.network import Network
from vision.detection.maps import Level
from vision.detection.plane import Plane
from vision.detection.pyramid import COMFORTABLE_PX, Pyramid
from vision.detection.surface import BEYOND_THE_FRAME, GREY_BEYOND_THE_FRAME
from vision.detection.votes import count_votes

_LEAST_SCORE = 0.2  # lower gives the verifier fainter cards to judge, which costs time
_OFF_SCALE_COST = 0.3  # in score, for each octave outside the comfortable widths
_TINY_PX = 128  # in a smaller picture every card lies against the border, so it is given a rim
_RIM_PX = 16
_CLOSE_UP_CARDS = 2.45  # across a close-up, at least; more shows more of a card's surroundings, which costs time


@dataclass(frozen=True, eq=False)
class Proposal:
    """A rough outline of what may be a card."""

    quad: np.ndarray
    score: float
    shrink: int
    """Of the scale that proposed it."""


class ProposalNetwork:
    """The detector's network, run on one scale of a picture at a time."""

    def __init__(self, weights: Path) -> None:
        self._network = Network(weights)

    def search(self, pyramid: Pyramid, shrink: int) -> tuple[Level, list[Proposal]]:
        picture = pyramid.picture(shrink)
        height, width = picture.shape[:2]
        rim = _RIM_PX if min(height, width) < _TINY_PX else 0
        pads = rim, rim + -height % 32, rim, rim + -width % 32
        surface = cv2.resize(pyramid.surface(shrink), (width, height))
        planes = [
            cv2.copyMakeBorder(each, *pads, cv2.BORDER_CONSTANT, value=(beyond,) * 3)
            for each, beyond in ((picture, GREY_BEYOND_THE_FRAME), (surface, BEYOND_THE_FRAME))
        ]
        maps, votes = self._network(cv2.merge(planes)[None])
        maps = maps[0, :, rim // 2 :, rim // 2 :]
        votes = votes[0, :, rim // 8 :, rim // 8 :]
        outlines, scores = count_votes(votes[:, : (height + 7) // 8, : (width + 7) // 8], _LEAST_SCORE)
        widths_px = quads.widths(outlines)
        scores *= 1 - _OFF_SCALE_COST * abs(np.log2(widths_px / widths_px.clip(*COMFORTABLE_PX)))
        scored = zip(quads.rescaled(outlines, shrink), scores.tolist(), strict=True)
        proposals = [Proposal(quad, score, shrink) for quad, score in scored if score > _LEAST_SCORE]
        return Level(shrink, maps[:, : (height + 1) // 2, : (width + 1) // 2]), proposals

    def close_up(self, pyramid: Pyramid, plane: Plane, centre: np.ndarray, card_px: int, turn: float) -> list[Proposal]:
        """Return the proposals round a place, seen from above, turned, and with a card so many pixels wide."""
        side_px = 32 * math.ceil(_CLOSE_UP_CARDS * plane.aspect**0.5 * card_px / 32)
        view = plane.rectangle_at(centre, (side_px / card_px,) * 2, turn)
        shrink = min(1 << int(np.log2(max(1.3 * quads.width(view) / side_px, 1))), pyramid.coarsest)
        planes = [
            quads.rectify(picture, quads.rescaled(view, scale / shrink), side_px, outside=beyond)
            for picture, scale, beyond in (
                (pyramid.picture(shrink), 1, GREY_BEYOND_THE_FRAME),
                (pyramid.surface(shrink), 0.5, BEYOND_THE_FRAME),
            )
        ]
        outlines, scores = count_votes(self._network(cv2.merge(planes)[None])[1][0], _LEAST_SCORE)
        back = np.linalg.inv(quads.to_square(view, side_px))
        return [Proposal(quads.mapped(quad, back), score, shrink) for quad, score in zip(outlines, scores, strict=True)]
