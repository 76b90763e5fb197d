"""A guided first game: things to say in turn, each checked against the moves that the camera or a tap has made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from referee.core.game import Game


@dataclass(frozen=True)
class Step:
    say: str
    done: bool | None = None
    """None where no move can show it, and a tap says so."""


Coach = Callable[[Game, Mapping[str, int]], Sequence[Step]]
"""From the game, and how many moves of each kind stand (0 for none)."""
