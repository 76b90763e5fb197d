"""One card, and the evidence that has been gathered for it."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from referee.observation.colours import Measure
from referee.observation.layout import Doubt, Point
from vision.colours.linear_face import LinearFace
from vision.core.arrays import Mask, Quad
from vision.core.changes import UNMOVED_SLACK, changes_since
from vision.detection.one_size import Outline
from vision.matching.faces import COARSE_PX, Face, shrunk
from vision.matching.legibility import Reading
from vision.reader import DetectedCard
from vision.recognition.ink_map import plain_colour

READ_AFTER = (4, 10)
"""So many frames have been averaged when a face is read again. More are steadier, and later."""
_UNCHANGED = 0.005  # of a face; higher takes a look-alike in its place for the card
_CORRELATION = 0.75  # lower takes another design for this one
_SHOWING = 0.5  # of its design; higher loses a card that is partly covered
_PLAIN_LOGS = 0.3  # by which a plain face may change; higher takes one plain back for another
_BETTER_BY = 0.15  # in `Reading.flaw`; less judges pairs again for no gain
_NOISE_LEVELS = 1.5  # an average that differs less from the face as read says nothing new


@dataclass(eq=False)
class ColourEvidence:
    """A card's face in linear light, and what was last measured on it."""

    outline: Outline
    face: LinearFace
    measure: Measure
    relit_s: float | None = None
    """When the light on it last changed, if that is no longer as it was measured in."""


@dataclass(eq=False)
class CardTrack:
    """One card. A sighting is a track that has no id yet."""

    quad: Quad
    reading: Reading
    """The best so far, from wherever it lay."""
    template: Face = field(init=False)
    """Its face just as it now lies, averaged over `frames`."""
    frames: int = 1
    id: int = -1
    label: str | None = None
    laid_from: float | None = None
    colours: ColourEvidence | None = None
    covered: bool = False
    """By an arm, or by something that moves."""
    disturbed: bool = False
    """It has been covered since its face was last seen."""
    touched_at: Point | None = None
    """Where a hand was that stopped on it meanwhile."""
    suspect: bool = False
    """It is covered, and there are signs that it has been taken."""
    missing_since_s: float | None = None
    """Since when something that is no arm has shown in its place."""

    def __post_init__(self) -> None:
        self.template = self.reading.face

    @property
    def seen(self) -> DetectedCard:
        return DetectedCard(self.quad, self.reading)

    @property
    def is_missing(self) -> bool:
        return self.missing_since_s is not None

    @property
    def is_hidden(self) -> bool:
        return self.covered or self.is_missing

    def under(self, arms: Mask) -> "CardTrack":
        """Return a sighting with more of its face hidden."""
        face = replace(self.template, hidden=np.maximum(self.template.hidden, arms))
        return replace(self, reading=Reading(face)) if arms.any() else self

    def confirm(self) -> None:
        """Note that its face has been seen in its place."""
        self.disturbed = False
        self.touched_at = None
        self.suspect = False
        self.missing_since_s = None

    def is_unchanged(self, now: Face, *, shadows: bool = False) -> bool:
        """Return whether a face that was cut at its outline is just as the template, where that is not hidden."""
        pictures = (shrunk(each.picture, COARSE_PX) for each in (self.template, now))
        changed = changes_since(*pictures, slack=UNMOVED_SLACK, shadows=shadows)
        return bool(np.mean(changed & (shrunk(now.hidden, COARSE_PX) == 0)) < _UNCHANGED)

    def shows_in(self, now: Face, correlation: float = _CORRELATION, share: float = _SHOWING) -> bool:
        """Return whether a face that was cut at its outline has much of its design, where neither is hidden."""
        then = self.template
        if (plain := plain_colour(then)) is not None:
            return (colour := plain_colour(now)) is not None and bool(abs(colour - plain).max() < _PLAIN_LOGS)
        inner = np.s_[4:-4, 4:-4]
        shown = (then.hidden + now.hidden == 0)[inner][..., None]
        one, other = (each.relief[inner] * shown for each in (then, now))
        both, ours, theirs = (shrunk(each, 8).sum(axis=2) for each in (one * other, one**2, other**2))
        design = np.maximum(ours, theirs) > 0.5
        return bool((2 * both > correlation * (ours + theirs))[design].sum() > share * design.sum())

    def is_obscured_in(self, sighting: "CardTrack", *, shows: bool) -> bool:
        """Return whether a sighting in its place may differ only since something covers or blurs it."""
        new = sighting.reading
        if new.doubt in (Doubt.COVERED, Doubt.BLURRED) and self.reading.doubt is None:
            return True
        is_worse = new.face.hidden_share > self.template.hidden_share or new.flaw > self.reading.flaw + _BETTER_BY
        return shows and is_worse and not self.disturbed

    def refresh(self, sighting: "CardTrack", *, moved: bool) -> None:
        """Take another sighting of this card, and keep the better of the two outlines and of the two readings."""
        new = sighting.reading
        is_better = new.flaw < self.reading.flaw - _BETTER_BY or not self.reading.comparable
        if moved or is_better or sighting.colours or _outline_flaws(new.face) < _outline_flaws(self.template):
            self.quad = sighting.quad
            self.template = sighting.template
            self.colours = sighting.colours
            self.frames = 1
        if is_better:
            self.reading = new
        self.covered = False
        self.confirm()

    def average(self, now: Face) -> None:
        """Add a face that was cut at its outline. Noise and the marks of compression fade, and the design stays."""
        self.frames += 1
        if not self.shows_in(now):
            return
        share = 1 / self.frames
        picture = cv2.addWeighted(self.template.picture, 1 - share, now.picture, share, 0)
        self.template = replace(self.template, picture=picture)
        is_news = self.frames in READ_AFTER and cv2.absdiff(picture, self.reading.face.picture).mean() > _NOISE_LEVELS
        if is_news and (averaged := Reading(self.template)).flaw < self.reading.flaw + _BETTER_BY:
            self.reading = averaged if averaged.comparable >= self.reading.comparable else self.reading


def _outline_flaws(face: Face) -> tuple[float, float]:
    return round(face.hidden_share, 2), face.corner_error
