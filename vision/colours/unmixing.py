"""How much of each pixel is paper, and how much each ink."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.colours.lighting import Illumination, solid
from vision.colours.linear_face import CHANNEL_SUM, LUMA, LinearFace, levels
from vision.colours.palette import Palette, by_hue
from vision.core.arrays import Colours, Mask, Planes, largest, smallest

_ONE_OF = np.eye(5, dtype=np.float32)
_FIRST, _SECOND = np.array(list(combinations(range(5), 2))).T
_PURE_RAD = 0.16  # from its ink; a flat part that is further off may be fine lines, and says nothing of the light
_FOREIGN_RAD = 0.21  # lower takes a coloured shadow for a finger
# Cameras keep brightness sharper than colour, so colour counts for less at an edge.
_METRIC = np.linalg.cholesky(3 * np.outer(LUMA, LUMA) + 0.4 * (np.eye(3) - 1 / 3)).astype(np.float32)
_NOISE = 0.08  # higher lets a mix that fits worse count too
_NEAR_PX = 1.5  # within which an ink shows nearby; wider finds thinner lines, and invents fringes
_HALO_PX = 2.5  # what sharpening and JPEG do to an edge cancels out within this
_UNSEEN = 1e-6  # the odds of an ink that shows nowhere near; higher finds thinner lines, and invents fringes
_NEARNESS = 0.65  # the power of how much of it shows; higher counts thin lines as the ink beside them
_DEEPER = 0.8  # of its ink's paleness; higher overlooks more fingers


@dataclass(frozen=True, eq=False)
class InkCoverage:
    """A face as a mix of paper and inks."""

    cover: Planes
    """(h, w, 5): the paper's and each ink's share of each pixel."""
    first_cover: Planes
    """The same, at the first try."""
    misfit: np.ndarray
    """(h, w): how far each pixel is from what its cover would look like."""
    light: Illumination
    foreign: float
    """The share of the face that is flat, and of no ink's colour: a finger, say."""


def separate(face: LinearFace, palette: Palette) -> InkCoverage:
    """Unmix a face. A flat part is wholly the ink of its hue, and any other pixel a mix of two that show nearby.

    A first answer says which inks are near, and where the camera blurred their colour. The second allows for both.
    """
    colours = face.smooth / palette.white
    labels = by_hue(colours)
    within = solid(face.flat)
    pure = within | (face.flat & (_cosine(levels(colours), levels(palette.inks)[labels]) > np.cos(_PURE_RAD)))
    light = Illumination.over(colours, palette.inks, labels, pure)
    first = _unmixed_at(~within, light.removed(face.sharpened / palette.white), palette.inks, _ONE_OF[labels])
    even = light.removed(face.sharpened_like(light.added(first @ palette.inks) * palette.white) / palette.white)
    cover = _unmixed_at(~within, even, palette.inks, first)
    residue = cv2.GaussianBlur(even - cover @ palette.inks, (0, 0), _HALO_PX)
    some = np.s_[::2, ::2]
    unlike = _is_foreign(levels((colours / light.gain)[some]), levels(palette.table_inks)[labels[some]])
    foreign = float(solid(unlike & face.flat[some]).mean())
    return InkCoverage(cover, first, np.sqrt(residue**2 @ CHANNEL_SUM), light, foreign)


def _unmixed_at(mixed: Mask, colours: Colours, inks: Colours, guess: Planes) -> Planes:
    """Return a guess at the cover with its `mixed` pixels unmixed, among the inks that it has near them."""
    places = np.flatnonzero(mixed)
    near = cv2.GaussianBlur(guess, (0, 0), _NEAR_PX).reshape(-1, 5)[places] + _UNSEEN
    cover = guess.copy()
    cover.reshape(-1, 5)[places] = _unmixed(colours.reshape(-1, 3)[places] @ _METRIC, inks @ _METRIC, near**_NEARNESS)
    return cover


def _is_foreign(tones: Colours, inks: Colours) -> Mask:
    """Return what is of no ink's colour. One that is deeper only shows that its ink was first seen through glare."""
    deeper = smallest(tones) * largest(inks) < _DEEPER * smallest(inks) * largest(tones)
    return np.asarray((_cosine(tones, inks) < np.cos(_FOREIGN_RAD)) & ~(deeper & (smallest(inks) < 0.99)))


def _cosine(one: Colours, other: Colours) -> np.ndarray:
    return np.asarray((one * other) @ CHANNEL_SUM / np.sqrt((one**2 @ CHANNEL_SUM) * (other**2 @ CHANNEL_SUM) + 1e-9))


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
