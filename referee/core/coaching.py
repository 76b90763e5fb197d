"""A guided first game: things to say in turn, each checked against the moves that the camera or a tap has made."""

from collections import Counter
from collections.abc import Callable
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
"""Returns the steps, from its own game and how many moves of each kind stand."""
