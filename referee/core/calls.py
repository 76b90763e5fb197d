"""What the camera's referee says of what it saw, and the interface of a game that it can watch."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from referee.core.game import Game, Move
from referee.core.seats import Seat
from referee.observation.hands import Contact, SlapEvent, TableState
from referee.observation.layout import Card

UNKNOWN_S = 1.0  # before a card is asked about, since the next look may name it


class Verdict(StrEnum):
    WON = "won"
    SPLIT = "split"
    MISTAKE = "mistake"
    TOO_CLOSE = "too-close"


@dataclass(frozen=True)
class Choice:
    """Something that the players can say with one tap."""

    label: str
    move: Move | None = None
    """None says that nothing happened."""
    parted: tuple[int, ...] = ()
    """Cards that it says are no twins."""


@dataclass(frozen=True)
class Race:
    """The hands on one card, each with its player, from the lowest up."""

    card: Card
    hands: tuple[tuple[str, Contact], ...]
    sure: bool = True
    """Whether the evidence shows which is lowest."""

    @property
    def rival(self) -> Contact | None:
        """The lowest hand of another player than the first."""
        return next((contact for name, contact in self.hands if name != self.hands[0][0]), None)


@dataclass(frozen=True)
class Call:
    """A ruling on a scramble."""

    verdict: Verdict | None
    """None where no claim was noticed, and the players ask who was first."""
    player: str | None
    """Who won or erred."""
    time_s: float
    """When the first hand landed."""
    headline: str
    reason: str
    races: tuple[Race, ...]
    choices: tuple[Choice, ...]
    """The answers, if it has no `moves`, and else what may overrule them."""
    moves: tuple[Move, ...] = ()
    """To be played at once. The last is the claim."""
    topic: str = ""
    """What it is about. See `Question`."""

    @property
    def contacts(self) -> list[Contact]:
        return [contact for race in self.races for _, contact in race.hands]


@dataclass(frozen=True)
class Question:
    """The table is not as the game has it."""

    topic: str
    """The same whenever it is asked again, and the same as that of an open call which it answers."""
    text: str
    choices: tuple[Choice, ...]
    """The first is what the table suggests."""
    needs_a_tap: bool = False
    """It costs a set, or no hands bear it out. Only a player, or an open call on the same topic, can settle it."""


@dataclass(frozen=True)
class Findings:
    moves: tuple[Move, ...] = ()
    """To be played at once."""
    calls: tuple[Call, ...] = ()
    questions: tuple[Question, ...] | None = None
    """All that stand. None when the table cannot be seen well enough to say."""


@dataclass(frozen=True)
class Hint:
    words: str
    cards: tuple[int, ...] = ()
    """To be shown with them."""


class Observer(ABC):
    """Turns what is seen into moves."""

    seated: ClassVar[bool] = False
    """Whether the players must say where they sit before it can begin."""

    @abstractmethod
    def look(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings: ...

    def panel(self, game: Game) -> dict[str, object] | None:
        """For the screens, with nothing in it that the players should not yet know."""
        return None

    def hint(self, game: Game) -> Hint | None:
        """For the eyes of whoever's turn it is."""
        return None


class ColourWatch(Observer):
    """Its sights have `measures`. It needs no seats, though it may be given some."""

    @abstractmethod
    def new_game(self) -> None:
        """One watch serves every game and source, so that it knows the last game's cards if they still lie there."""


class NameWatch(Observer):
    """Its cards have labels, and get a new id whenever they are laid."""

    @property
    @abstractmethod
    def playing(self) -> list[int]:
        """The cards that are in play."""

    @property
    @abstractmethod
    def unnamed(self) -> Sequence[int]:
        """The cards whose names the players are asked for."""

    @abstractmethod
    def ignore(self, card_ids: Collection[int]) -> None:
        """These are left over from the last game."""

    @abstractmethod
    def correction(self, card_id: int, label: str) -> tuple[Move, Move | None] | None:
        """The very move that a card was booked with, and what that would be by this name."""

    @abstractmethod
    def named(self, card_id: int, label: str) -> None:
        """A player says what a card is."""


class SlapWatch(Observer):
    """It is told of hands and twins, once the players are seated. With no game, it only settles slaps."""

    seated = True

    @abstractmethod
    def rule(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call | None: ...

    @abstractmethod
    def amend(self, call: Call, slap: SlapEvent, seats: Sequence[Seat]) -> Call | None:
        """The same ruling with the hands that came after it, if these did."""

    @abstractmethod
    def recall(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call:
        """What can be said of hands in which no claim was noticed."""

    @abstractmethod
    def claimable(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> list[tuple[int, ...]]:
        """The groups that are worth a hint."""
