"""A child's skill at one drill: the level at which four answers in five are right."""

from dataclasses import dataclass

from referee.core.shares import clamped
from referee.drills.drill import RandomSource
from referee.drills.hints import HINT_STEPS

_AIM = 0.8  # the share of right answers; higher asks easier questions
_WOBBLE = 0.06  # of the level, from one question to the next
_FIRST_STEP = 0.5  # larger finds a child's level sooner
_LAST_STEP = 0.13  # larger follows a child who improves, and wanders further from their level
_HALVING_MISSES = 1.5  # after which the step is half the first; lower settles sooner, perhaps at a wrong level
_SLOWEST_RIVAL_S = 15  # at the easiest level
_QUICKEST_RIVAL_S = 2.5  # and at the hardest


@dataclass(frozen=True)
class Rating:
    """A staircase whose steps down are four times its steps up, and shrink as misses show where the level lies.

    It needs no model of the child, and settles wherever the share of right answers is the aim.
    """

    level: float = 0.1
    misses: int = 0

    def after(self, *, right: bool, hints: int = 0) -> "Rating":
        credit = max(1 - hints / HINT_STEPS, 0) if right else 0
        step = max(_FIRST_STEP / (1 + self.misses / _HALVING_MISSES), _LAST_STEP)
        return Rating(clamped(self.level + step * (credit - _AIM)), self.misses + (not right))

    def next_level(self, rng: RandomSource) -> float:
        """Return the level of the next question."""
        return clamped(self.level + rng.uniform(-_WOBBLE, _WOBBLE))

    @property
    def rival_s(self) -> float:
        """How long the practice opponent waits before it calls a match."""
        return float(_SLOWEST_RIVAL_S * (_QUICKEST_RIVAL_S / _SLOWEST_RIVAL_S) ** self.level)
