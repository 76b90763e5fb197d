"""The table's own surface, learnt wherever it shows, so that a card is known from the cloth that it lies on."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.core.arrays import Colours, Mask, Picture
from vision.core.changes import MOVED_SLACK, changes_since, exposed_like
from vision.core.frame import Frame
from vision.core.poses import Pose, reframed

_BINS = 20  # for each channel; more tell closer colours apart, and need a more even light
_USUAL = 0.002  # share of the surface that has a colour; lower takes the things that lie about for a part of it
_SHADE = 0.75  # of the light, beside an arm
_OUTDATED = 0.5  # with so much of it changed, the light or the cloth is another


@dataclass(frozen=True, eq=False)
class SurfaceMasks:
    """One frame against the bare table, as bool masks of its thumbnail. A pixel may be in both."""

    bare: Mask
    """It looks as the surface did there, or has one of the surface's colours."""
    brought: Mask
    """It does not look as the surface did there, or that was never seen: a card may have one of its colours."""
    learnable: Mask
    """It has one of those colours in full light, so that no sleeve is learnt by way of its shadow. At first, all is."""


class BareTable:
    """A thumbnail of the table with no cards or arms, as far as it has been seen so."""

    def __init__(self, first: Frame, pose: Pose) -> None:
        self._shrink = first.thumbnail_shrink
        self._picture = first.thumbnail
        self._known = np.zeros(self._picture.shape[:2], np.uint8)
        self._pose = pose

    def compare(self, now: Picture, pose: Pose) -> SurfaceMasks:
        picture, known = self._seen_from(pose)
        differs = changes_since(picture, now, slack=MOVED_SLACK, shadows=False)
        if np.count_nonzero(differs & known) >= _OUTDATED * np.count_nonzero(known):
            self._known[:] = 0
            surface = now[::2, ::2].reshape(-1, 3)
            known[:] = False
        else:
            surface = exposed_like(picture, now)[::2, ::2][known[::2, ::2]]
        bins = _bins(now)
        usual, shaded = (_is_usual(surface * np.float32(light)).take(bins) for light in (1, _SHADE))
        if not known.any():
            return SurfaceMasks(usual | shaded, ~known, ~known)
        return SurfaceMasks((known & ~differs) | usual | shaded, differs | ~known, usual)

    def learn(self, now: Picture, pose: Pose, shows: Mask) -> None:
        """Take in the surface where it `shows`."""
        picture, known = self._seen_from(pose)
        self._picture = cv2.copyTo(now, shows.view(np.uint8), exposed_like(picture, now))
        self._known = (known | shows).view(np.uint8)
        self._pose = pose

    def _seen_from(self, pose: Pose) -> tuple[Picture, Mask]:
        picture, known = (reframed(each, self._shrink, self._pose, pose) for each in (self._picture, self._known))
        return picture, known > 0


def _is_usual(surface: Colours) -> np.ndarray:
    """Return for each bin whether it is common among the surface's colours."""
    return np.asarray(np.bincount(_bins(surface), minlength=_BINS**3) > _USUAL * len(surface))


def _bins(colours: Colours) -> np.ndarray:
    steps = np.floor(colours * np.float32(_BINS / 256))
    return np.asarray(steps @ np.array([1, _BINS, _BINS**2], np.float32), np.int32)
