"""What the referee tells of as it happens. `review` prints these."""

from dataclasses import dataclass

from referee.core.calls import Call, Question
from referee.core.game import Ruling
from referee.observation.gaps import Gap


@dataclass(frozen=True)
class Match:
    """A group of identical faces appeared or grew."""

    time_s: float
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Booked:
    """A move that the camera made, in a game without slaps."""

    kind: str
    ruling: Ruling


Event = Match | Call | Question | Booked | Gap
