"""The detector's maps of a picture at one scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.core import quads
from vision.core.network import sigmoid
from vision.detection.pyramid import COMFORTABLE_PX


@dataclass(frozen=True, eq=False)
class Level:
    """The maps of one scale. Each is (h, w), from 0 to 1."""

    shrink: int
    """Picture pixels to one of the network's. The maps are coarser by another two."""
    logits: np.ndarray
    warp: np.ndarray | None = None
    """From the camera's frame to the picture that was searched, if places are given in the frame."""

    @cached_property
    def card(self) -> np.ndarray:
        return sigmoid(self.logits[0])

    @cached_property
    def edge(self) -> np.ndarray:
        return sigmoid(self.logits[1])

    @cached_property
    def arm(self) -> np.ndarray:
        return sigmoid(self.logits[2])

    @cached_property
    def cover(self) -> np.ndarray:
        """Things that lie on a card."""
        return sigmoid(self.logits[3])

    @cached_property
    def surest_cover(self) -> float:
        return float(self.cover.max())

    def on_maps(self, points: np.ndarray) -> np.ndarray:
        return quads.rescaled(points if self.warp is None else quads.mapped(points, self.warp), 0.5 / self.shrink)


def level_for(quad: np.ndarray, levels: Sequence[Level], widest_px: float = COMFORTABLE_PX[1]) -> Level:
    """Return the level that best sees a card of this size, and the arms beside it. They come from the finest."""
    return next((level for level in levels if 2 * quads.width(level.on_maps(quad)) < widest_px), levels[-1])
