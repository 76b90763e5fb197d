"""A game at one point of its history: its state, and the moves that led there."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from referee.core.game import Countdown, Game, Outcome, Ruling
from tabletop.storage.entries import MoveData, MoveSource


class Score(NamedTuple):
    """The scores, and the outcome once there is one."""

    scores: dict[str, int]
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class Played:
    """A move that stands."""

    number: int
    time: datetime
    source: MoveSource
    move: MoveData
    ruling: Ruling
    """As it was given at the time."""
    first: int
    """The entry that it overruled, through any number of overrules, or else its own."""
    lead_in: tuple[MoveData, ...] = ()
    """Played just before it, so that it still fits after a correction. See `Game.restated`."""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Position:
    """A state and how it came about. Positions share their past."""

    game: Game
    played: Played | None = None
    before: "Position | None" = None
    played_on: Game | None = None
    """The state in which the move was made: the one before, after any lead-in."""
    lapsed: int = 0
    """How many of the moves today's rules refuse."""
    result: Score | None = None
    """As it was stored, if the game ended here. It outranks what today's rules make of the moves."""

    @property
    def score(self) -> Score:
        return self.result or Score(self.game.scores, self.game.outcome)

    @property
    def countdown(self) -> Countdown | None:
        """The one that is running."""
        return None if self.result else self.game.countdown

    def lineage(self) -> Iterator["Position"]:
        """Yield this position and each before it, back to the deal."""
        position: Position | None = self
        while position:
            yield position
            position = position.before

    def moves(self) -> Iterator[Played]:
        """Yield the moves that stand, newest first."""
        return (position.played for position in self.lineage() if position.played)
