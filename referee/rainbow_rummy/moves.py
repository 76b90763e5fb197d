"""What can happen in Rainbow Rummy."""

from dataclasses import dataclass
from enum import StrEnum

from referee.game import Move


class Guess(StrEnum):
    HIGHER_NUMBER = "higher number"
    LOWER_NUMBER = "lower number"
    HIGHER_COLOUR = "higher colour"
    LOWER_COLOUR = "lower colour"


@dataclass(frozen=True)
class Call(Move):
    kind = "call"
    by: str
    guess: Guess


@dataclass(frozen=True)
class Turn(Move):
    """The next card of the row is turned face up."""

    kind = "turn"
    by: str
    card: str
    """Its label."""


@dataclass(frozen=True)
class Show(Move):
    """The next card is turned after a call that was only spoken. `Settle` says how that went."""

    kind = "show"
    card: str


@dataclass(frozen=True)
class Settle(Move):
    """The spoken call was right, and the card stays; or it was wrong, and the card goes to the next player."""

    kind = "settle"
    right: bool


@dataclass(frozen=True)
class Missed(Move):
    """A card came and went before it was read: a wrong call, or a Brush."""

    kind = "missed"
    card: str | None = None


@dataclass(frozen=True)
class TakeRow(Move):
    """The row was won, and its last cards were not seen. With nobody, its cards went back and were dealt again."""

    kind = "take-row"
    by: str | None = None
