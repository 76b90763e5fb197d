"""What can happen in Illusion. A challenge is settled by `ReadBacks`, `Printed` or `Measured`."""

from referee.core.game import Move
from referee.observation.colours import Colour, Share


class TurnArrow(Move):
    """The round's arrow is turned, and the first card laid next to it."""

    kind = "turn-arrow"
    colour: Colour
    card: str | None = None


class Insert(Move):
    """A player adds a card to the row."""

    kind = "insert"
    by: str
    place: int | None = None
    """How many cards lie between it and the arrow, if anyone said."""
    card: str | None = None


class Challenge(Move):
    """A player says that the row is out of order."""

    kind = "challenge"
    pictured = True
    by: str


class ReadBacks(Move):
    """The players looked at the backs."""

    kind = "verdict"
    in_order: bool


class Printed(Move):
    """The figures on the backs, from the arrow outward."""

    kind = "printed"
    percents: tuple[int, ...]


class Measured(Move):
    """The fronts as measured, from the arrow outward."""

    kind = "measured"
    shares: tuple[Share, ...]


class TakeArrow(Move):
    """The round ended unseen. With nobody, it does not count, and its arrow and cards go back."""

    kind = "take-arrow"
    by: str | None = None
