"""Whether a face can be read at all, and if not, why."""

from dataclasses import dataclass
from functools import cached_property, reduce

import cv2
import numpy as np

from referee.observation.layout import Doubt
from vision.core.arrays import kernel
from vision.matching.faces import Face

# Each limit trades pairs missed for pairs wrongly flagged, where the difference lay in what could not be seen.
_LEAST_WIDTH_PX = 28
_MOST_OBLONG = 1.8  # a narrower card is foreshortened, and keeps its detail along its length
_MOST_HIDDEN = 0.33
_MOST_BLUR_PX = 2.0  # of the face's 64
_SHARP_PX = 1.3  # a face this sharp in grey is seldom sharper in colour, which takes three times as long to measure
_MOST_GLARE = 0.08  # share of the face
_LEAST_DESIGN = 0.12  # relief below which a face is plain, and pairs with nothing
_WASHED_OUT = 235  # in every channel
_PALEST_INK = 215  # a face with nothing darker is veiled all over
_INK = 150  # in some channel: ink this dark is not under glare
_PROBE_BLUR_PX = 2.0


@dataclass(frozen=True, eq=False)
class Reading:
    """A face, with what stands in the way of reading it."""

    face: Face

    @cached_property
    def doubt(self) -> Doubt | None:
        return next((doubt for doubt, strain in self._strains.items() if strain > 1), None)

    @cached_property
    def flaw(self) -> float:
        """Of two readings of one card, the one with less is the better."""
        return sum(self._strains.values())

    @cached_property
    def comparable(self) -> bool:
        return self.doubt is None and not self.plain

    @cached_property
    def plain(self) -> bool:
        return float(self.face.coarse[4:-4, 4:-4].std()) < _LEAST_DESIGN

    @property
    def blur_px(self) -> float:
        """JPEG softens colour more than brightness, and two inks may be equally bright: the sharper counts."""
        grey_px = _edge_width_px(cv2.cvtColor(self.face.picture, cv2.COLOR_BGR2GRAY))
        return grey_px if grey_px < _SHARP_PX else min(grey_px, _edge_width_px(self.face.picture))

    @cached_property
    def _strains(self) -> dict[Doubt, float]:
        """Each fault as a share of its limit."""
        return {
            Doubt.COVERED: self.face.hidden_share / _MOST_HIDDEN,
            Doubt.SMALL: _LEAST_WIDTH_PX / max(self.face.width_px, self.face.length_px / _MOST_OBLONG),
            Doubt.GLARE: _glare_share(self.face.picture) / _MOST_GLARE,
            Doubt.BLURRED: 0 if self.plain else self.blur_px / _MOST_BLUR_PX,
        }


def _edge_width_px(picture: np.ndarray) -> float:
    """Return the blur, from how little a known further blur flattens the steepest edges."""

    def steepness(sigma_px: float) -> float:
        soft = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), sigma_px)
        slopes = cv2.magnitude(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1))
        return _ranked(slopes, 0.99) + 1e-3

    return float(_PROBE_BLUR_PX / np.sqrt(max((steepness(0.5) / steepness(_PROBE_BLUR_PX)) ** 2 - 1, 0.01)))


def _glare_share(picture: np.ndarray) -> float:
    """Return the share under a broad white patch that fades out. White paper ends sharply, at ink."""
    darkest = reduce(np.minimum, cv2.split(picture))
    if darkest.max() <= _PALEST_INK:
        return 0
    if _ranked(darkest[4:-4, 4:-4], 0.01) > _PALEST_INK:
        return 1
    washed = cv2.morphologyEx((darkest > _WASHED_OUT).astype(np.uint8), cv2.MORPH_OPEN, kernel(9))
    count, patches = cv2.connectedComponents(washed)
    share = 0.0
    for label in range(1, count):
        patch = (patches == label).astype(np.uint8)
        hull = cv2.fillConvexPoly(patch.copy(), cv2.convexHull(cv2.findNonZero(patch)), (1,))
        if (darkest[cv2.dilate(hull, kernel(5)) > 0] < _INK).mean() < 0.005:
            share += float(patch.mean())
    return share


def _ranked(values: np.ndarray, share: float) -> float:
    """Return a quantile, in a fifth of NumPy's time."""
    rank = round(share * (values.size - 1))
    return float(np.partition(values, rank, axis=None)[rank])
