"""What can happen in the Smurf card game."""

from referee.core.game import Move
from referee.games.smurf.cards import Character


class Hand(Move):
    """Two players turn their top cards together."""

    kind = "hand"
    players: tuple[str, str]
    cards: tuple[Character, Character]


class Skip(Move):
    """A hand went unseen, and the next two are playing."""

    kind = "skip"


class Recount(Move):
    """The players have counted their piles, with any battle's cards taken back."""

    kind = "recount"
    piles: tuple[int, ...]


class ResumeDuel(Move):
    """Hands went unseen, and these two play next."""

    kind = "resume"
    players: tuple[str, str]
    battle: bool = False
    """Whether their battle is still on."""
