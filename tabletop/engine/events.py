"""What the referee tells of as it happens. `review` prints these."""

from dataclasses import dataclass

from referee.core.calls import Call, Confirmation, Question
from referee.observation.gaps import Gap
from tabletop.storage.position import Played


@dataclass(frozen=True)
class Match:
    """A group of identical faces appeared or grew."""

    time_s: float
    cards: tuple[int, ...]


EngineEvent = Match | Call | Confirmation | Question | Played | Gap
"""A `Played` is a move that the camera made, in a game without slaps."""
