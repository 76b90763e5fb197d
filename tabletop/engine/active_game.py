"""What the referee keeps while one source shows one game."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from referee.core.game import Game, Illegal, Move
from referee.core.observer import Observer, StandingMove
from referee.core.seats import Seat
from referee.games.registry import rulebook
from referee.observation.table import TableState
from tabletop.engine.observer_memory import StoredMemory
from tabletop.engine.photo_check import PhotoCheck
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.seating import Seating
from tabletop.storage.entries import move_from

_KEPT = 100  # moves; more lets older cards be renamed


@dataclass(eq=False)
class ActiveGame:
    """One game under one source, or with no `game_id` a spell of free play. Rulings and seats outlast the source."""

    game_id: str | None
    observer: Observer
    rulings: RulingLog
    seating: Seating | None = None
    """For an observer that is `seated`."""
    memory: StoredMemory | None = None
    photo: PhotoCheck = field(default_factory=PhotoCheck)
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

    def standing_moves(self, scorekeeper: Scorekeeper, game: Game) -> Iterator[StandingMove]:
        """Yield the moves that stand, newest first."""
        booked = {entry: move for move, entry in self.booked}
        for played in scorekeeper.standing:
            with suppress(Illegal):  # today's rules have no such move
                move = move_from(played.move, rulebook(game.setup.game))
                yield StandingMove(played.number, move, booked.get(played.first))

    def note_length(self, time_s: float, entries: int) -> None:
        """Note how many entries the game on the table has at this time."""
        length = entries if self.game_id else 0
        if not self.lengths or self.lengths[-1][1] != length:
            self.lengths.append((time_s, length))

    def update_claimable(self, table: TableState, game: Game | None) -> None:
        groups = {
            (table.designs[each[0]], len(each)): each for each in self.observer.claimable(table, game, self.seats)
        }
        self.claimable = {
            key: (group, self.claimable.get(key, (group, table.time_s))[1]) for key, group in groups.items()
        }
