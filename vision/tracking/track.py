"""One card, as it is followed from frame to frame."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Colours, Picture, Points, Quad, largest
from vision.matching.faces import Face, shrunk
from vision.reader import DetectedCard

_JITTER = 0.012  # of a card's width: an outline that moved less stays as drawn
_SAME_LEVELS = 18  # of its broad colours; higher takes another card for this one, blurred
_BLURRED = 0.5  # of its detail
_BETTER_BY = 0.15  # in `Reading.flaw`; less re-judges pairs more often for no gain
_RING = 1.35  # times a card's outline: where the table round it is sampled
_VACATED = 1.15  # times the outline of a card that has left, with its shadow
_EXPOSURE_GAINS = (0.85, 1.15)  # wider takes a sleeve of the table's hue for a change of exposure
_DISTURBED_LEVELS = 20  # lower takes a shadow for something that hides the card


@dataclass(eq=False)
class CardTrack:
    """One card's best sighting so far, and why it is out of sight if it is."""

    id: int
    seen: DetectedCard
    under_arm: bool = False
    """Out of sight under an arm, which may stay as long as it likes."""
    missing_since_s: float | None = None
    """Out of sight with no arm to explain it."""
    may_be: "CardTrack | None" = None
    """A card with this face whose place an arm still hides: this one is its twin, or is that card, moved."""
    _surroundings: list[Colours] = field(default_factory=list, init=False)
    """As first seen and as last seen: either may hold the shadow of an arm."""

    @property
    def quad(self) -> Quad:
        return self.seen.quad

    @property
    def face(self) -> Face:
        return self.seen.reading.face

    @property
    def is_missing(self) -> bool:
        return self.missing_since_s is not None

    def missing_s(self, now_s: float) -> float:
        return 0 if self.missing_since_s is None else now_s - self.missing_since_s

    def refresh(self, seen: DetectedCard, *, arm_near: bool) -> None:
        """Take another sighting of this card, keeping the better reading and a steady outline."""
        old = self.seen.reading
        new = seen.reading
        if new.flaw < old.flaw - _BETTER_BY or (new.comparable and not old.comparable):
            self.seen = seen
        elif not arm_near:
            quad = quads.turned_like(seen.quad[None], self.quad)[0]
            if np.linalg.norm(quad - self.quad, axis=1).mean() > _JITTER * quads.width(quad):
                self.seen = replace(self.seen, quad=quad)

    def note_surroundings(self, image: Picture) -> None:
        self._surroundings[1:] = [_colours(image, self._ring())]

    def disturbance(self, image: Picture, vacated: Sequence[Quad] = ()) -> float:
        """The share of the table round it that looks different, apart from places that other cards have `vacated`.

        A card that was taken leaves that as it was. Whatever hides a card hides some of that too.
        """
        ring = self._ring()
        outlines = [quads.grown(quad, _VACATED).astype(np.float32) for quad in vacated]
        on_table = [all(cv2.pointPolygonTest(each, tuple(point), False) < 0 for each in outlines) for point in ring]
        if not any(on_table):
            return 0
        now = _colours(image, ring)[on_table]
        then = np.array(self._surroundings)[:, on_table]
        exposure = np.median((now + 4) / (then + 4), axis=(1, 2), keepdims=True).clip(*_EXPOSURE_GAINS)
        return float((largest(abs(now - then * exposure)) > _DISTURBED_LEVELS).all(axis=0).mean())

    def is_out_of_focus(self, image: Picture) -> bool:
        """Return whether its broad colours show, but blurred, as while a camera hunts for its focus."""
        then = self.face.picture
        now = Face.cut(image, self.quad).picture
        broad_change = cv2.absdiff(shrunk(then, 4), shrunk(now, 4))[1:-1, 1:-1].max()
        detail_then, detail_now = (cv2.absdiff(each, cv2.blur(each, (5, 5)))[6:-6, 6:-6].mean() for each in (then, now))
        return bool(broad_change < _SAME_LEVELS and detail_now < _BLURRED * detail_then)

    def _ring(self) -> Points:
        corners = quads.grown(self.quad, _RING)
        return np.linspace(corners, corners[[1, 2, 3, 0]], 10, endpoint=False).reshape(-1, 2)


def _colours(image: Picture, points: Points) -> Colours:
    return np.array([cv2.mean(cv2.getRectSubPix(image, (7, 7), tuple(point)))[:3] for point in points])
