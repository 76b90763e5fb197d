"""Which of two overlapping hands lies on top: their occlusion order. `models/stacking.md` describes the network."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.core.arrays import Picture, Planes, Vector
from vision.core.network import Network

SIDE_PX = 96
HAND_PX = 30
"""A hand's width in the network's picture."""
_FINGERS = 0.7  # hand widths from a hand's middle to where its guide begins
_GUIDE_BLUR_PX = 15
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 16)


@dataclass(frozen=True, eq=False)
class HandPlace:
    """Roughly where a hand lies in a picture."""

    at: Vector
    axis: Vector
    """A unit vector towards its elbow."""
    width_px: float


def crop_matrix(one: HandPlace, other: HandPlace) -> np.ndarray:
    """Return the (2, 3) map from the picture to the square between two hands, in which the first comes from below."""
    x, y = one.axis
    turn = np.array([[y, -x], [x, y]]) * HAND_PX / np.sqrt(one.width_px * other.width_px)
    return np.column_stack([turn, (SIDE_PX - 1) / 2 - turn @ (one.at + other.at) / 2])


def stacked(image: Picture, one: HandPlace, other: HandPlace) -> Planes:
    """(5, side, side): the square between two hands in logs about their mean, and a guide along each arm."""
    matrix = crop_matrix(one, other)
    finer = max(round(one.width_px / HAND_PX), 1)  # sampled finely and then averaged, or fingers' edges would alias
    fine = finer * matrix + [[0, 0, (finer - 1) / 2]] * 2
    crop = cv2.warpAffine(image, fine, (finer * SIDE_PX,) * 2, borderMode=cv2.BORDER_REPLICATE)
    logs = cv2.LUT(cv2.resize(crop, (SIDE_PX,) * 2, interpolation=cv2.INTER_AREA), _LOG_LEVELS)
    logs = 2 * (logs - logs.mean())
    guides = np.zeros((2, SIDE_PX, SIDE_PX), np.float32)
    for guide, hand in zip(guides, (one, other), strict=True):
        ends = hand.at + np.outer((-_FINGERS, 5), hand.axis) * hand.width_px
        start, end = (ends @ matrix[:, :2].T + matrix[:, 2]).round().astype(int).tolist()
        cv2.line(guide, start, end, (1,), HAND_PX // 2)
        cv2.blur(guide, (_GUIDE_BLUR_PX,) * 2, guide)
    return np.concatenate([logs.transpose(2, 0, 1), guides])


class StackingReader:
    """The network that tells which of two hands is the lower."""

    def __init__(self, weights: Path) -> None:
        self._network = Network(weights, threads=1)

    def odds_under(self, image: Picture, one: HandPlace, other: HandPlace) -> float:
        """Return the log odds that the first lies under the second. They are near zero if neither covers the other."""
        under, over = self._network(np.stack([stacked(image, one, other), stacked(image, other, one)]))[0].ravel()
        return float(under - over) / 2
