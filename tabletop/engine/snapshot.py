"""What the engine publishes. It is all that screens read."""

from dataclasses import dataclass
from typing import Any, Literal

from referee.core.game import Game
from referee.core.observer import Hint
from referee.core.seats import Seat
from referee.observation.hands import HandsState
from referee.observation.layout import Layout
from referee.observation.observation import Need
from referee.observation.table import TableState
from tabletop.engine.ruling_log import OpenRuling
from tabletop.evidence.replays.replay import Replay
from tabletop.marks import GroupMark
from tabletop.storage.history import Position
from tabletop.storage.table_settings import TableSettings


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """The game and the camera's referee at one moment."""

    game_id: str | None
    position: Position | None
    scoresheet: dict[str, Any] | None
    """The game on the table, as JSON."""
    journal_problem: str | None
    mode: Literal["free", "slaps", "seating", "game"]
    """What the camera does: match cards, only settle slaps, wait for the seats, or referee the game."""
    withholds: bool
    """Whether flagging every match would spoil a game or a drill."""
    source: int
    """The generation with which the source began."""
    needs: Need
    table: TableState | None
    hands: HandsState
    layout: Layout
    """The table as it may be shown."""
    marks: tuple[GroupMark, ...]
    seats: tuple[Seat, ...]
    calling: str | None
    """Who is to reach in."""
    claimable: tuple[tuple[tuple[int, ...], float], ...]
    """Each group that could be claimed, and for how many seconds it has been there."""
    panel: dict[str, object] | None
    hint: Hint | None
    unnamed: tuple[int, ...]
    settings: TableSettings
    rulings: tuple[OpenRuling, ...]
    """All that can still be answered or overruled."""
    latest: OpenRuling | None
    waiting: tuple[OpenRuling, ...]
    replays: tuple[Replay, ...]
    asked: tuple[str, int] | None
    """See `ReplayCache.asked`."""
    problem: str | None
    notice: str | None

    @property
    def game(self) -> Game | None:
        return self.position.game if self.position else None
