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
_APART = 0.4  # of `NotTwins.lean`, in opposite ways; higher asks about more pairs, and lower parts true twins
_TOGETHER = 1.0  # the same, in one way; higher asks about more pairs, and lower pairs those that were parted
_PATCH_PX = 7
_RIM_PX = 6  # where the table may show


@dataclass(frozen=True, eq=False)
class NotTwins:
    """One face that differs from some `others`, and a way to tell later readings of them apart."""

    stranger: Face
    others: tuple[Face, ...]
    _leans: WeakKeyDictionary[Face, float | None] = field(default_factory=WeakKeyDictionary, repr=False)

    def __post_init__(self) -> None:
        self._leans.update({self.stranger: -math.inf, **dict.fromkeys(self.others, math.inf)})

    @classmethod
    def among(cls, group: Mapping[int, Face], suspects: Collection[int]) -> Self:
        """Return it for the one of the `suspects` that is least like the rest of its group."""

        def others(card: int) -> tuple[Face, ...]:
            return tuple(face for each, face in group.items() if each != card)

        stranger = max(suspects, key=lambda card: sum(_distance(other, group[card]) for other in others(card)))
        return cls(group[stranger], others(stranger))

    def lean(self, face: Face, matcher: Matcher) -> float | None:
        """Return the log of how much nearer a face is to the others than to the stranger, if it is like either."""
        if face not in self._leans:
            lean = None
            if any(matcher.odds(each, face) > DIFFERENT for each in (self.stranger, *self.others)):
                lean = math.log(_distance(self.stranger, face) / min(_distance(each, face) for each in self.others))
            self._leans[face] = lean
        return self._leans[face]

    def is_stranger(self, face: Face, matcher: Matcher) -> bool:
        return (self.lean(face, matcher) or 0) < -_APART

    def follow(self, old: Face, new: Face, matcher: Matcher) -> None:
        """Keep a card on its side when it is read again, as after it was moved."""
        if abs(lean := self._leans.get(old) or 0) > _APART and self.lean(new, matcher) is not None:
            self._leans[new] = lean

    def most_odds(self, first: Face, second: Face, matcher: Matcher) -> float:
        """Return the highest log odds that this leaves two faces of being twins."""
        one = self.lean(first, matcher)
        other = self.lean(second, matcher)
        if one is None or other is None:
            return math.inf
        low, high = sorted((one, other))
        if low > _TOGETHER or high < -_TOGETHER:
            return math.inf
        return -math.inf if low < -_APART and high > _APART else _UNSURE


def _distance(first: Face, second: Face) -> float:
    """Return how unlike two faces are, which is never quite 0.

    The matcher's odds will not do, since it takes them all for one design. The worst patch finds a stroke that differs,
    and the plain likeness knows a card that has not moved.
    """
    likeness, turn = max((shifted_likeness(first, second, turn), turn) for turn in range(4))
    squares = (pair_up(first, second, turn)[DIFFERENCE] ** 2).sum(axis=0)
    worst = cv2.blur(squares, (_PATCH_PX, _PATCH_PX))[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX].max()
    return max(float(worst) * (1 - likeness), 1e-9)
