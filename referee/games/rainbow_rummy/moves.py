"""What can happen in Rainbow Rummy."""

from referee.core.game import Move
from referee.games.rainbow_rummy.guesses import Guess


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
