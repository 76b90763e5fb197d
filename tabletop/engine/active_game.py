"""What the referee keeps while one source shows one game."""

from collections import deque
from dataclasses import dataclass, field

from referee.core.game import Game, Move
from referee.core.observer import Observer
from referee.core.seats import Seat
from referee.observation.table import TableState
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.seating import Seating

_KEPT = 100  # more lets older cards be renamed


@dataclass(eq=False)
class ActiveGame:
    """One game under one source, or with no `game_id` a spell of free play. Rulings and seats outlast the source."""

    game_id: str | None
    observer: Observer
    rulings: RulingLog
    seating: Seating | None = None
    """For an observer that is `seated`."""
    claimable: dict[tuple[str, int], tuple[tuple[int, ...], float]] = field(default_factory=dict)
    """By its design and number of copies, each group and when it could first be claimed."""
    booked: deque[tuple[Move, int]] = field(default_factory=lambda: deque(maxlen=_KEPT))
    """The camera's last moves, each with its number in the journal."""
    lengths: deque[tuple[float, int]] = field(default_factory=lambda: deque(maxlen=_KEPT))
    """See `RulingClip.lengths`."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seating.seats if self.seating else ()

    @property
    def ready(self) -> bool:
        return self.seating is None or self.seating.ready

    def update_claimable(self, table: TableState, game: Game | None) -> None:
        groups = {
            (table.designs[each[0]], len(each)): each for each in self.observer.claimable(table, game, self.seats)
        }
        self.claimable = {
            key: (group, self.claimable.get(key, (group, table.time_s))[1]) for key, group in groups.items()
        }
