"""A guided first game: things to say in turn, each checked against the moves that the camera or a tap has made."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from referee.core.messages import Message


@dataclass(frozen=True)
class CoachStep:
    """One thing that the players are asked to do."""

    say: Message
    done: bool | None = None
    """None where no move can show it, and a tap says so."""


Coach = Callable[[Any, Counter[str]], list[CoachStep]]
"""Returns the steps, from its own game and a count of the moves that stand, by kind and by their ruling's clause."""


def set_up_step(say: Message, made: Counter[str]) -> CoachStep:
    """Return a step that a tap ends, or else the first move."""
    return CoachStep(say, bool(made) or None)


def current_step(steps: Sequence[CoachStep], passed: int) -> int | None:
    """Return the index of the step to show, or None when the game is over. The first `passed` were tapped away.

    Play overtakes a step that waits for a move, but never one that explains a rule.
    """
    if steps[-1].done:
        return None
    reached = max((index + 1 for index, step in enumerate(steps) if step.done), default=0)
    due = (index for index, step in enumerate(steps) if index >= passed and (step.done is None or index >= reached))
    return next(due, None)
