"""Follows the light across a card: its strength and its tint, and the glare that lies over the inks."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.colours.linear_face import CHANNEL_SUM
from vision.colours.segmentation import PAPER, eroded
from vision.core.arrays import Colours, Mask, Planes, kernel, size_of, smallest

_LEAST_PAPER = 0.02  # of a face, to show the light's tint
# Weights for `spread_out`: lower is smoother. A shadow's edge is sharp, and tint and glare change slowly.
_TINT = 0.02
_VEIL = 0.2
_VEIL_PX = 5  # over which glare is taken to be even; higher leaves some of a small, bright patch
_VEIL_NOISE = 0.04  # of white; lower lets the noise on a dark ink deny the glare beside it
_OF_THE_PAPER = 0.55  # the most of its light that is glare; higher takes a coloured shadow for glare on an ink
_DOUBLING = 2 * np.eye(2, 3)
_COARSER = 0.02  # the weight of the next coarser scale; higher is smoother


@dataclass(frozen=True, eq=False)
class Illumination:
    """The light on each pixel of a face."""

    gain: Planes
    """(h, w, 3)."""
    veil: np.ndarray
    """(h, w): light that is added to every ink alike, as a share of the paper's."""

    @classmethod
    def over(cls, colours: Colours, inks: Colours, labels: np.ndarray, pure: Mask) -> "Illumination":
        """Estimate it from the `pure` pixels of a face, each of the kind that `labels` names."""
        size = size_of(colours)
        colours = colours[::2, ::2]
        labels = labels[::2, ::2]
        pure = pure[::2, ::2]
        paper = pure & (labels == PAPER)
        tint = np.ones_like(colours)
        if paper.mean() > _LEAST_PAPER:
            tint = spread_out(colours / (colours @ CHANNEL_SUM / 3 + 1e-4)[..., None], paper * np.float32(_TINT)) + 1e-3
        colours = colours / tint
        own = inks[labels]
        hues = inks - inks.mean(axis=1, keepdims=True)  # glare is white, so it leaves these alone
        strength = (colours * (hues / ((hues**2).sum(axis=1, keepdims=True) + 1e-4))[labels]) @ CHANNEL_SUM
        left_over = (colours - own * strength[..., None]) @ CHANNEL_SUM / 3
        veil = spread_out(left_over[..., None], (eroded(pure) & ~paper) * np.float32(_VEIL))
        veil = np.minimum(veil, _most_veil(colours, labels == PAPER)[..., None])
        strength = ((colours - veil) * own) @ CHANNEL_SUM / (own**2 @ CHANNEL_SUM)
        strength = spread_out(strength[..., None], pure.astype(np.float32)).clip(0.02)
        fields = strength * tint, veil / strength
        return cls(*(cv2.warpAffine(field, _DOUBLING, size, borderMode=cv2.BORDER_REPLICATE) for field in fields))

    def removed(self, colours: Colours) -> Colours:
        return np.asarray(colours / self.gain - self.veil[..., None])

    def added(self, colours: Colours) -> Colours:
        return np.asarray((colours + self.veil[..., None]) * self.gain)


def _most_veil(colours: Colours, paper: Mask) -> np.ndarray:
    """Return how much glare each pixel can have: no more than the darkest near it, since glare changes slowly."""
    darkest = smallest(colours) * np.where(paper, np.float32(_OF_THE_PAPER), np.float32(1))
    return cv2.blur(cv2.erode(darkest, kernel(_VEIL_PX)), (_VEIL_PX, _VEIL_PX)) + _VEIL_NOISE


def spread_out(values: Planes, weight: np.ndarray) -> Planes:
    """(h, w, c) values where they have (h, w) weight, and elsewhere those of the nearest places that do."""
    return _filled(np.dstack([values * weight[..., None], weight]))


def _filled(weighted: Planes) -> Planes:
    """Push and pull: each scale trusts itself as far as it has weight, and the next coarser for the rest."""
    sums = weighted[..., :-1]
    weight = weighted[..., -1:]
    if max(weighted.shape[:2]) <= 2:
        return np.broadcast_to(sums.sum(axis=(0, 1)) / (weight.sum() + 1e-9), sums.shape).astype(np.float32)
    coarse = cv2.resize(_filled(cv2.pyrDown(weighted)), size_of(weighted)).reshape(sums.shape)
    return np.asarray((sums + _COARSER * coarse) / (weight + _COARSER))
