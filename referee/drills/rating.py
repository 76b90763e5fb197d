"""A child's skill at one drill: the level at which four answers in five are right."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from referee.drills.drill import Dice, Difficulty
from referee.drills.hints import STEPS

AIM = 0.8
_WOBBLE = 0.06  # of the level, from one question to the next
_FIRST_STEP, _LAST_STEP = 0.5, 0.13  # larger finds a child's level sooner, and then wanders further from it


@dataclass(frozen=True)
class Rating:
    level: float = 0.1
    misses: int = 0

    def after(self, *, right: bool, hints: int = 0) -> "Rating":
        """A staircase whose steps down are four times its steps up, and shrink as misses show where the level lies.

        It needs no model of the child, and settles wherever the share of right answers is the `AIM`.
        """
        credit = max(1 - hints / STEPS, 0) if right else 0
        step = max(_FIRST_STEP / (1 + self.misses / 1.5), _LAST_STEP)
        return Rating(min(max(self.level + step * (credit - AIM), 0), 1), self.misses + (not right))

    def difficulty(self, dice: Dice, due: Sequence[str] = (), done: Set[str] = frozenset()) -> Difficulty:
        return Difficulty(min(max(self.level + dice.uniform(-_WOBBLE, _WOBBLE), 0), 1), dice, due, done)

    @property
    def rival_s(self) -> float:
        """How long the practice opponent waits before it calls a match."""
        return float(15 * (2.5 / 15) ** self.level)
