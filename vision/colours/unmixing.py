"""How much of each pixel is paper, and how much each ink."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.colours.lighting import Illumination
from vision.colours.linear_face import CHANNEL_SUM, LUMA
from vision.colours.palette import Palette
from vision.colours.segmentation import OTHER, PAPER, Segmentation, eroded
from vision.core.arrays import Colours, Planes

_ONE_OF = np.eye(5, dtype=np.float32)
_FIRST, _SECOND = np.array(list(combinations(range(5), 2))).T
# Cameras keep brightness sharper than colour, so colour counts for less at an edge.
_METRIC = np.linalg.cholesky(3 * np.outer(LUMA, LUMA) + 0.4 * (np.eye(3) - 1 / 3)).astype(np.float32)
_NOISE = 0.08  # higher lets a mix that fits worse count too
_NEAR_PX = 1.5  # within which an ink shows nearby; wider finds thinner lines, and invents fringes
_HALO_PX = 2.5  # what sharpening and JPEG do to an edge cancels out within this
_UNSEEN = 1e-6  # the odds of an ink that shows nowhere near; higher finds thinner lines, and invents fringes
_NEARNESS = 0.65  # the power of how much of it shows; higher counts thin lines as the ink beside them
_TRACE = 0.03  # of a pixel: the network leaves so much of an ink where there is none


@dataclass(frozen=True, eq=False)
class InkCoverage:
    """A face as a mix of paper and inks."""

    cover: Planes
    """(h, w, 5): the paper's and each ink's share of each pixel."""
    guess: Planes
    """The same, by the network alone."""
    misfit: np.ndarray
    """(h, w): how far each pixel is from what its cover would look like."""
    light: Illumination


def unmix(parts: Segmentation, palette: Palette) -> InkCoverage:
    """Measure the mix in each pixel on an edge. The network says which inks meet there, but not exactly how much.

    The light is divided out, and the colour that the camera blurred is put back. What is of no ink counts as paper.
    """
    face = parts.face
    labels = np.where(parts.labels == OTHER, PAPER, parts.labels)
    within = parts.solid | (eroded(face.flat) & (parts.labels != OTHER))
    light = Illumination.over(face.smooth / palette.white, palette.inks, labels, within & face.flat)
    whole = within | (parts.labels == OTHER)
    guess = parts.cover[..., :OTHER] / (1 + 1e-4 - parts.cover[..., OTHER:])
    guess[whole] = _ONE_OF[labels[whole]]
    even = light.removed(face.sharpened_like(light.added(guess @ palette.inks) * palette.white) / palette.white)
    places = np.flatnonzero(~whole)
    near = cv2.GaussianBlur((guess - _TRACE).clip(0), (0, 0), _NEAR_PX).reshape(-1, 5)[places] + _UNSEEN
    cover = guess.copy()
    mixes = _unmixed(even.reshape(-1, 3)[places] @ _METRIC, palette.inks @ _METRIC, near**_NEARNESS)
    cover.reshape(-1, 5)[places] = mixes
    residue = cv2.GaussianBlur(even - cover @ palette.inks, (0, 0), _HALO_PX)
    return InkCoverage(cover, guess, np.sqrt(residue**2 @ CHANNEL_SUM), light)


def _unmixed(colours: Colours, inks: Colours, near: np.ndarray) -> np.ndarray:
    """(n, 5) from (n, 3) colours: the mix of each pair of inks, weighted by its fit and by how `near` both are."""
    starts = inks[_FIRST]
    spans = inks[_SECOND] - inks[_FIRST]
    lengths = spans**2 @ CHANNEL_SUM + 1e-6
    along = (colours @ spans.T - (starts * spans) @ CHANNEL_SUM) / lengths
    mix = along.clip(0, 1)
    from_start = (colours**2 @ CHANNEL_SUM)[:, None] - 2 * colours @ starts.T + starts**2 @ CHANNEL_SUM
    off = np.maximum(from_start - (2 * along - mix) * mix * lengths, 0)
    firsts = _ONE_OF[_FIRST]
    seconds = _ONE_OF[_SECOND]
    odds = (near @ firsts.T) * (near @ seconds.T) / (1 + off / _NOISE**2) ** 3
    odds /= odds @ np.ones((len(_FIRST), 1), np.float32) + 1e-30
    return np.asarray(odds @ firsts + (odds * mix) @ (seconds - firsts))
