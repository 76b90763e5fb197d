"""The detector's network: a picture at one scale to its maps, and to rough outlines of what may be cards."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.core import quads
from vision.core.network import Network
from vision.detection.maps import Level
from vision.detection.pyramid import COMFORTABLE_PX, Pyramid
from vision.detection.surface import BEYOND_THE_FRAME, GREY_BEYOND_THE_FRAME
from vision.detection.votes import count_votes

_LEAST_SCORE = 0.2  # lower gives the verifier fainter cards to judge, which costs time
_OFF_SCALE_COST = 0.3  # in score, for each octave outside the comfortable widths
_TINY_PX = 128  # in a smaller picture every card lies against the border, so it is given a rim
_RIM_PX = 16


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
        planes = np.empty((5, *(side + -side % 32 + 2 * rim for side in (height, width))), np.float32)
        planes[:3] = GREY_BEYOND_THE_FRAME
        planes[3:] = BEYOND_THE_FRAME
        inside = planes[:, rim : rim + height, rim : rim + width]
        inside[:3] = picture.transpose(2, 0, 1)
        inside[3:] = cv2.resize(pyramid.surface(shrink), (width, height)).transpose(2, 0, 1)
        maps, votes = self._network(planes[None])
        maps = maps[0, :, rim // 2 :, rim // 2 :]
        votes = votes[0, :, rim // 8 :, rim // 8 :]
        proposals = []
        for quad, score in count_votes(votes[:, : (height + 7) // 8, : (width + 7) // 8], _LEAST_SCORE):
            width_px = quads.width(quad)
            score *= 1 - _OFF_SCALE_COST * abs(np.log2(width_px / np.clip(width_px, *COMFORTABLE_PX)))
            if score > _LEAST_SCORE:
                proposals.append(Proposal(quads.rescaled(quad, shrink), float(score), shrink))
        return Level(shrink, maps[:, : (height + 1) // 2, : (width + 1) // 2]), proposals
