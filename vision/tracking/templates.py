"""A place where a card was seen, and whether it still lies there just so."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.core import quads
from vision.core.arrays import Colours, Mask, Picture, Quad, border, largest
from vision.matching.alignment import UNMOVED, FaceAligner, corrected_quad
from vision.matching.faces import Face, shrunk
from vision.recognition.ink_map import InkMap, plain_colour

_ALIKE_SHARE = 0.5  # of its design that must correlate; higher loses a card that is partly covered
_ALIKE = 0.75  # so well; lower takes a look-alike for it
_EXACT_SHARE = 0.4  # with so much correlating almost perfectly, it has not shifted
_EXACTLY = 0.975
_LEAST_SHIFT = 0.014  # of a card's width; lower takes a wobble for a twin that has landed on it
_BARE_LEVELS = 22  # from the table's colour; higher takes a pale card for a pale table
_PLAIN_LOGS = 0.3  # by which a plain face may change; higher takes one plain back for another
_BARE_SHARE = 0.8
_BARER_BY = 0.15  # than its own face was


@dataclass(frozen=True, eq=False)
class CardTemplate:
    """A card's outline and face as they were seen, to compare later frames with."""

    quad: Quad
    face: Face
    table: Colours
    """The colour round it."""

    @classmethod
    def of(cls, image: Picture, quad: Quad, hidden: Mask | None = None) -> "CardTemplate":
        rim = border(quads.rectify(image, quads.grown(quad, 1.5), 16))
        usual = np.median(image[::32, ::32], axis=(0, 1))
        between_cards = rim[np.argsort(abs(rim - usual).sum(axis=1))[: len(rim) // 2]]
        return cls(quad, Face.cut(image, quad, hidden), np.median(between_cards, axis=0))

    def shows_in(self, image: Picture) -> bool:
        """Return whether it is there yet. A card that lands on a part of it leaves the remainder as it was."""
        return alike(self.face, Face.cut(image, self.quad, self.face.hidden))

    def has_shifted_in(self, image: Picture) -> bool:
        """Return whether it moved by as little as a pixel, which is all that shows when a twin lands on it."""
        if plain_colour(self.face) is not None:
            return False
        now = Face.cut(image, self.quad)
        if _agreeing(self.face, now, _EXACTLY) > _EXACT_SHARE:  # what covers the rest would pull the fit
            return False
        corners = self._aligner.align(InkMap.of(now).coarse, UNMOVED)
        inner = quads.grown(corrected_quad(self.quad, corners), 0.7) - quads.grown(self.quad, 0.7)
        return bool(np.median(np.linalg.norm(inner, axis=1)) > _LEAST_SHIFT * quads.width(self.quad))

    def is_bare_in(self, image: Picture) -> bool:
        def like_table(face: Face) -> float:
            return float((largest(abs(shrunk(face.picture, 8) - self.table)) < _BARE_LEVELS).mean())

        return like_table(Face.cut(image, self.quad)) > max(_BARE_SHARE, like_table(self.face) + _BARER_BY)

    @cached_property
    def _aligner(self) -> FaceAligner:
        return InkMap.of(self.face).aligner


def alike(then: Face, now: Face) -> bool:
    """Return whether two faces that were cut at one outline show the same card."""
    if (plain := plain_colour(then)) is not None:
        return (colour := plain_colour(now)) is not None and bool(abs(colour - plain).max() < _PLAIN_LOGS)
    return _agreeing(then, now, _ALIKE) > _ALIKE_SHARE


def _agreeing(then: Face, now: Face, correlation: float) -> float:
    """Return the share of their design that correlates so well."""
    one, other = then.relief[4:-4, 4:-4], now.relief[4:-4, 4:-4]
    both, ours, theirs = (shrunk(each, 8).sum(axis=2) for each in (one * other, one**2, other**2))
    design = np.maximum(ours, theirs) > 0.5
    return float((2 * both > correlation * (ours + theirs))[design].sum() / max(design.sum(), 1))
