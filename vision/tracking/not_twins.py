"""A player's word that two faces differ, though the matcher pairs them. It goes by faces, and not by card ids."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Self
from weakref import WeakKeyDictionary

import cv2

from vision.matching.alignment import shifted_likeness
from vision.matching.faces import Face
from vision.matching.matcher import DIFFERENT, Matcher
from vision.matching.pairs import DIFFERENCE, pair_up

_UNSURE = 0.0  # log odds at which two faces are neither grouped nor told apart
_CLEARLY = 0.5  # log of a ratio of distances; higher asks about more pairs, and lower parts true twins
_PATCH_PX = 7
_RIM_PX = 6  # where the table may show


@dataclass(frozen=True, eq=False)
class NotTwins:
    """One face that differs from some `others`, and a way to tell later readings of them apart."""

    stranger: Face
    others: tuple[Face, ...]
    _sides: WeakKeyDictionary[Face, int | None] = field(default_factory=WeakKeyDictionary, repr=False)

    @classmethod
    def among(cls, group: Mapping[int, Face], suspects: Collection[int]) -> Self:
        """Return it for the one of the `suspects` that is least like the rest of its group."""

        def others(card: int) -> tuple[Face, ...]:
            return tuple(face for each, face in group.items() if each != card)

        stranger = max(suspects, key=lambda card: sum(_distance(other, group[card]) for other in others(card)))
        return cls(group[stranger], others(stranger))

    def side(self, face: Face, matcher: Matcher) -> int | None:
        """Return -1 for the stranger's design, 1 for the others', 0 if it may be either, and None if it is neither."""
        if face not in self._sides:
            side = None
            if any(matcher.odds(each, face) > DIFFERENT for each in (self.stranger, *self.others)):
                lean = math.log(_distance(self.stranger, face) / min(_distance(each, face) for each in self.others))
                side = (lean > _CLEARLY) - (lean < -_CLEARLY)
            self._sides[face] = side
        return self._sides[face]

    def most_odds(self, first: Face, second: Face, matcher: Matcher) -> float:
        """Return the highest log odds that this leaves two faces of being twins."""
        if (first is self.stranger and second in self.others) or (second is self.stranger and first in self.others):
            return -math.inf
        one = self.side(first, matcher)
        other = self.side(second, matcher)
        if one is None or other is None or one * other > 0:
            return math.inf
        return -math.inf if one * other < 0 else _UNSURE


def _distance(first: Face, second: Face) -> float:
    """Return how unlike two faces are, which is never quite 0.

    The matcher's odds will not do, since it takes them all for one design. The worst patch finds a stroke that differs,
    and the plain likeness knows a card that has not moved.
    """
    likeness, turn = max((shifted_likeness(first, second, turn), turn) for turn in range(4))
    squares = (pair_up(first, second, turn)[DIFFERENCE] ** 2).sum(axis=0)
    worst = cv2.blur(squares, (_PATCH_PX, _PATCH_PX))[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX].max()
    return max(float(worst) * (1 - likeness), 1e-9)
