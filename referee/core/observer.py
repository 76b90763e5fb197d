"""The interface between a game and the camera."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from referee.core.calls import Call, Confirmation, Question
from referee.core.game import Game, Move
from referee.core.messages import Message
from referee.core.seats import Seat
from referee.core.vocabulary import BACK
from referee.observation.layout import Layout
from referee.observation.observation import Need
from referee.observation.table import SlapEvent, TableState

UNKNOWN_S = 1.0  # before a card with no name is asked about; lower asks about cards that the next reading would name
REREAD_S = 1.0  # after a gap, cards that show within this were laid during it; lower books them as new moves


@dataclass(frozen=True)
class Findings:
    """What an observer makes of the table."""

    moves: Sequence[Move] = ()
    """To be played at once."""
    questions: tuple[Question, ...] | None = ()
    """All that are still open. None when the table cannot be seen well enough to say."""
    calls: tuple[Call, ...] = ()
    names: Mapping[int, str] = field(default_factory=dict)
    """By card id, names that the players gave under an earlier source, and that this one has not read."""
    confirmations: tuple[Confirmation, ...] = ()


UNSURE = Findings(questions=None)
"""The table cannot be seen well enough: nothing is played, and the open questions stay."""


@dataclass(frozen=True)
class Hint:
    """Advice for one player."""

    words: Message
    cards: tuple[int, ...] = ()
    """To be shown with them."""


@dataclass(frozen=True)
class StandingMove:
    """A move of the game, as it stands in the journal."""

    number: int
    move: Move
    booked: Move | None = None
    """The very object that this observer made, before any correction."""


@dataclass(frozen=True)
class Correction:
    """What a move would be if one of its cards had another name."""

    standing: StandingMove
    instead: Move | None


NO_SUCH_MOVE = Message(
    "I cannot tell which move that card belongs to, so nothing has changed. Change the move on the Play page."
)


class Observer(ABC):
    """Turns what is seen into a game's moves. Besides `update`, a game writes the methods that its `needs` call for.

    To book a card is to make its move. Each is booked once, so that an undo stands while the card still lies there.
    """

    needs: ClassVar[Need]
    seated: ClassVar[bool] = False
    """Whether the players must say where they sit before it can begin."""
    lasting: ClassVar[bool] = False
    """Whether one instance outlasts a new game or source. If not, it may keep its source's times and card ids."""

    memory: Any = None
    """A dataclass of what it has booked that may still lie there.

    It is stored with the game and given to the next observer, so it holds no card ids, places or times.
    """
    table = TableState(-math.inf, Layout(0, 0))
    seats: Sequence[Seat] = ()
    """The latest, like the `table`, as kept by `_remember`."""

    @abstractmethod
    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        """Return what follows from the cards as they now lie."""

    def _remember(self, table: TableState, seats: Sequence[Seat]) -> bool:
        """Keep the table and the seats, and return whether a turn may have been played unseen since the last."""
        last_s = self.table.time_s if self.table.time_s <= table.time_s else -math.inf  # a new source starts at 0
        self.table = table
        self.seats = seats
        return table.follows_a_gap(last_s)

    def take_over(self, last: Self) -> None:  # noqa: B027
        """Begin a game on a table where the cards of the last one may still lie."""

    def on_undo(self) -> None:  # noqa: B027
        """Note that Undo or Redo has changed the game. What already lies there must not be booked for that."""

    def on_correction(self, was: Game, game: Game) -> None:  # noqa: B027
        """Note that an earlier move has been changed, which is no new play and answers no question."""

    def accepts_photo(self, table: TableState, game: Game) -> bool:
        """Return whether a photo plainly shows this game. Any other comes to `update` only once the players say so.

        Before the first move, one that shows mostly the game's own cards does.
        """
        named = sum(card.label is not None for card in table.cards)
        return game == type(game).deal(game.setup) and 2 * named > len(table.cards)

    def panel(self, game: Game) -> dict[str, object] | None:
        """Return what the screens show of it, with nothing that the players should not yet know."""
        return None

    def hint(self, game: Game) -> Hint | None:
        """Return advice for the eyes of whoever's turn it is."""
        return None

    # With `Need.NAMES`

    @property
    def unnamed(self) -> Sequence[int]:
        """The cards whose names the players are asked for."""
        return ()

    def correction(self, card_id: int, label: str, game: Game, moves: Iterable[StandingMove]) -> Correction | None:
        """Return which of the `moves`, newest first, this name changes. None if the game does not rest on that card.

        Raises `Illegal` if it may, and the move cannot be told.
        """
        return None

    def rename(self, card_id: int, label: str) -> None:  # noqa: B027
        """Take a player's word for what a card is."""

    def unname(self, card_id: int, game: Game) -> None:  # noqa: B027
        """Take a card for unknown again, and book it when it is next named. Undo has led back to this `game`."""

    def label_of(self, card_id: int) -> str | None:
        """Return the name that a card goes by, if it lies there."""
        return next((card.label for card in self.table.cards if card.id == card_id), None)

    def _labels_of(self, card_ids: Sequence[int]) -> list[str]:
        """Return the names of those cards that lie face up."""
        return [card.label for card in self.table.cards if card.id in card_ids and card.label and card.label != BACK]

    def _still_lying(self, labels: Sequence[str]) -> set[int]:
        """Return the ids of the cards with these names, if all of them lie there."""
        if Counter[str | None](labels) - Counter(card.label for card in self.table.cards):
            return set()
        return {card.id for card in self.table.cards if card.label in labels}

    # With `Need.SLAPS`. With no game, these only say who was first.

    def rule_on(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call | None:
        """Return the ruling on hands that have just landed, if they make a claim."""
        return None

    def release(self, game: Game | None, seats: Sequence[Seat]) -> Call | None:
        """Return the next of the calls that it has held back, now that no more will be seen."""
        return None

    def describe(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call | None:
        """Return what can be said of hands in which no claim was noticed."""
        return None

    def claimable(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> list[tuple[int, ...]]:
        """Return the groups that are worth a hint."""
        return []
