"""What the umpire keeps for one game, and what it tells of."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.core.calls import Call, Observer, Question
from referee.core.game import Move, Ruling
from referee.core.seats import Seat
from referee.observation.gaps import Gap
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.seating import Seating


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


@dataclass(eq=False)
class ActiveGame:
    """What lasts for one game, or for a spell with none."""

    game_id: str | None
    observer: Observer
    docket: RulingLog
    seating: Seating | None = None
    """For a watch that is `seated`."""
    since_s: dict[tuple[str, int], float] = field(default_factory=dict)
    """When each design could first be claimed, by its name and number of copies."""
    claimable: Sequence[tuple[tuple[int, ...], float]] = ()
    """Each group, and for how long it has been there."""
    entries: deque[tuple[Move, int]] = field(default_factory=lambda: deque(maxlen=100))
    """The last moves that were `Booked`, each with its number in the journal."""
    lengths: deque[tuple[float, int]] = field(default_factory=lambda: deque(maxlen=100))
    """See `RulingClip.lengths`."""
    namings: int = 0
    """How often a player has said what a card is."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seating.seats if self.seating else ()

    @property
    def ready(self) -> bool:
        return self.seating is None or self.seating.ready
