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
