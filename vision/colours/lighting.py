"""Follows the light across a card: its strength and its tint, and the glare that lies over the inks."""

from dataclasses import dataclass

import cv2
import numpy as np

_ONES = np.ones(3, np.float32)
_LEAST_PAPER = 0.02  # of a face, to show the light's tint
# Weights for `spread_out`: lower is smoother. A shadow's edge is sharp, and tint and glare change slowly.
_TINT = 0.02
_VEIL = 0.2
_HALVING = np.array([[0.5, 0, 0], [0, 0.5, 0]])


@dataclass(frozen=True, eq=False)
class Illumination:
    gain: np.ndarray
    """(h, w, 3)."""
    veil: np.ndarray
    """(h, w): light that is added to every ink alike, as a share of the paper's."""

    @classmethod
    def over(cls, colours: np.ndarray, inks: np.ndarray, labels: np.ndarray, pure: np.ndarray) -> "Illumination":
        """From the `pure` pixels of (h, w, 3) colours, each of the ink that `labels` names, or else paper at 0."""
        size = colours.shape[1::-1]
        colours = colours[::2, ::2]
        labels = labels[::2, ::2]
        pure = pure[::2, ::2]
        paper = pure & (labels == 0)
        tint = np.ones_like(colours)
        if paper.mean() > _LEAST_PAPER:
            tint = spread_out(colours / (colours @ _ONES / 3 + 1e-4)[..., None], paper * np.float32(_TINT)) + 1e-3
        colours = colours / tint
        own = inks[labels]
        hues = inks - inks.mean(axis=1, keepdims=True)  # glare is white, so it leaves these alone
        strength = (colours * (hues / ((hues**2).sum(axis=1, keepdims=True) + 1e-4))[labels]) @ _ONES
        left_over = (colours - own * strength[..., None]) @ _ONES / 3
        veil = spread_out(left_over[..., None], (solid(pure) & ~paper) * np.float32(_VEIL))
        strength = ((colours - veil) * own) @ _ONES / (own**2 @ _ONES)
        strength = spread_out(strength[..., None], pure.astype(np.float32)).clip(0.02)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        border = cv2.BORDER_REPLICATE
        fields = strength * tint, veil / strength
        return cls(*(cv2.warpAffine(field, _HALVING, size, flags=flags, borderMode=border) for field in fields))

    def removed(self, colours: np.ndarray) -> np.ndarray:
        return np.asarray(colours / self.gain - self.veil[..., None])


def solid(mask: np.ndarray) -> np.ndarray:
    return cv2.erode(mask.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0


def spread_out(values: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """(h, w, c) values where they have (h, w) weight, and elsewhere those of the nearest places that do."""
    return _filled(np.dstack([values * weight[..., None], weight]))


def _filled(weighted: np.ndarray) -> np.ndarray:
    """Push and pull: each scale trusts itself as far as it has weight, and the next coarser for the rest."""
    sums = weighted[..., :-1]
    weight = weighted[..., -1:]
    if max(weighted.shape[:2]) <= 2:
        return np.broadcast_to(sums.sum(axis=(0, 1)) / (weight.sum() + 1e-9), sums.shape).astype(np.float32)
    coarse = cv2.resize(_filled(cv2.pyrDown(weighted)), weighted.shape[1::-1]).reshape(sums.shape)
    doubt = np.float32(0.02)
    return np.asarray((sums + doubt * coarse) / (weight + doubt))
