"""A place where a card was seen, and whether it still lies there just so."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.core import quads
from vision.matching.faces import Face, shrunk
from vision.recognition.fitting import UNMOVED, FaceAligner, corrected_quad
from vision.recognition.ink_map import InkMap, plain_colour

_ALIKE_SHARE, _ALIKE = 0.5, 0.75  # a face shows still if so much of its design correlates so well
_EXACT_SHARE = 0.4
_EXACTLY = 0.975
_LEAST_SHIFT = 0.014  # of a card's width; lower takes a wobble for a twin that has landed on it
_BARE_LEVELS = 22
_PLAIN_LOGS = 0.3


@dataclass(frozen=True, eq=False)
class CardTemplate:
    quad: np.ndarray
    face: Face
    table: np.ndarray
    """The colour round it."""

    @classmethod
    def of(cls, image: np.ndarray, quad: np.ndarray, hidden: np.ndarray | None = None) -> "CardTemplate":
        wider = quads.rectify(image, quads.grown(quad, 1.5), 16)
        rim = np.concatenate([wider[0], wider[-1], wider[:, 0], wider[:, -1]])
        usual = np.median(image[::32, ::32], axis=(0, 1))
        between_cards = rim[np.argsort(abs(rim - usual).sum(axis=1))[: len(rim) // 2]]
        return cls(quad, Face.cut(image, quad, hidden), np.median(between_cards, axis=0))

    def shows_in(self, image: np.ndarray) -> bool:
        """A card that lands on a part of it leaves the rest as it was."""
        return alike(self.face, Face.cut(image, self.quad, self.face.hidden))

    def has_shifted_in(self, image: np.ndarray) -> bool:
        """By as little as a pixel, as a whole. That is all there is to see when a twin lands squarely on it."""
        if plain_colour(self.face) is not None:
            return False
        now = Face.cut(image, self.quad)
        if _agreeing(self.face, now, _EXACTLY) > _EXACT_SHARE:  # what covers the rest would pull the fit
            return False
        corners = self._aligner.align(InkMap.of(now).coarse, UNMOVED)
        inner = quads.grown(corrected_quad(self.quad, corners), 0.7) - quads.grown(self.quad, 0.7)
        return bool(np.median(np.linalg.norm(inner, axis=1)) > _LEAST_SHIFT * quads.width(self.quad))

    def is_bare_in(self, image: np.ndarray) -> bool:
        def like_table(face: Face) -> float:
            return float((abs(shrunk(face.picture, 8) - self.table).max(axis=2) < _BARE_LEVELS).mean())

        return like_table(Face.cut(image, self.quad)) > max(0.8, like_table(self.face) + 0.15)

    @cached_property
    def _aligner(self) -> FaceAligner:
        return FaceAligner(InkMap.of(self.face).coarse)


def alike(then: Face, now: Face) -> bool:
    """Of two looks at one outline."""
    if (plain := plain_colour(then)) is not None:
        return (colour := plain_colour(now)) is not None and bool(abs(colour - plain).max() < _PLAIN_LOGS)
    return _agreeing(then, now, _ALIKE) > _ALIKE_SHARE


def _agreeing(then: Face, now: Face, correlation: float) -> float:
    """The share of their design that does."""
    one, other = then.relief[4:-4, 4:-4], now.relief[4:-4, 4:-4]
    both, ours, theirs = (shrunk(each, 8).sum(axis=2) for each in (one * other, one**2, other**2))
    design = np.maximum(ours, theirs) > 0.5
    return float((2 * both > correlation * (ours + theirs))[design].sum() / max(design.sum(), 1))
