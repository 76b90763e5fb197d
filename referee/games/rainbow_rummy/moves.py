"""What can happen in Rainbow Rummy."""

from collections.abc import Sequence
from enum import StrEnum

from referee.core.game import Move
from referee.core.messages import Message
from referee.games.rainbow_rummy.cards import RainbowCard


class Guess(StrEnum):
    """What a player can call."""

    HIGHER_NUMBER = "higher number"
    LOWER_NUMBER = "lower number"
    HIGHER_COLOUR = "higher colour"
    LOWER_COLOUR = "lower colour"

    @property
    def spoken(self) -> Message:
        if self.by_number:
            return Message("higher number") if self.upward else Message("lower number")
        return Message("higher colour") if self.upward else Message("lower colour")

    @property
    def by_number(self) -> bool:
        return self in (Guess.HIGHER_NUMBER, Guess.LOWER_NUMBER)

    @property
    def upward(self) -> bool:
        return self in (Guess.HIGHER_NUMBER, Guess.HIGHER_COLOUR)

    def rise(self, last: RainbowCard, card: RainbowCard, colours: Sequence[str]) -> int:
        """Return how far the card goes the way that was called. The call is right if that is above 0."""
        up = card.number - last.number if self.by_number else colours.index(last.colour) - colours.index(card.colour)
        return up if self.upward else -up


class MakeCall(Move):
    """A player calls higher or lower."""

    kind = "call"
    by: str
    guess: Guess


class Turn(Move):
    """The next card of the row is turned face up."""

    kind = "turn"
    by: str
    card: str
    """Its label."""


class ShowCard(Move):
    """The next card is turned after a call that was only spoken. `Settle` says how that went."""

    kind = "show"
    card: str


class Settle(Move):
    """The spoken call was right, and the card stays; or it was wrong, and the card goes to the next player."""

    kind = "settle"
    right: bool


class Missed(Move):
    """A card came and went before it was read: a wrong call, or a Brush."""

    kind = "missed"
    card: str | None = None


class TakeRow(Move):
    """The row was won, and its last cards were not seen. With nobody, its cards went back and were dealt again."""

    kind = "take-row"
    by: str | None = None


class ResumeTurn(Move):
    """Calls may have gone unseen. Wrong ones passed the turn on until it came to this player."""

    kind = "resume"
    by: str
    cards: tuple[str | None, ...] = ()
    """What each of those calls gave to the next player, as far as that is known."""


class SetRow(Move):
    """The players went on from this row, though a later correction had left another. Nobody gains or loses a card."""

    kind = "set-row"
    by: str
    face_up: tuple[str, ...]
    face_down: int
    guess: Guess | None = None
    against: str | None = None
    """The card that the next is compared with, if that is not the row's last."""
    given: int = 0
    """How many of the row's first cards the correction has given to a player."""
