"""What the camera's referee says: calls on slaps, and questions about the table."""

from dataclasses import dataclass
from enum import StrEnum

from referee.core.game import Move
from referee.core.messages import Message
from referee.observation.hands import Contact
from referee.observation.layout import Card


class Verdict(StrEnum):
    """How a slap was called."""

    WON = "won"
    SPLIT = "split"
    MISTAKE = "mistake"
    TOO_CLOSE = "too-close"
    OVERRULED = "overruled"
    """What a win, a split or a mistake becomes once its move has been changed or undone."""


@dataclass(frozen=True)
class Choice:
    """Something that the players can say with one tap."""

    label: Message
    move: Move | None = None
    """None says that nothing happened."""
    parted: tuple[int, ...] = ()
    """The ids of cards that it declares not to be twins."""


NO = Choice(Message("No"))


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
    """The camera's ruling on a slap."""

    verdict: Verdict | None
    """None where no claim was noticed, and the players ask who was first."""
    player: str | None
    """Who won or erred."""
    time_s: float
    """When the first hand landed."""
    headline: Message
    reason: Message
    races: tuple[Race, ...]
    choices: tuple[Choice, ...]
    """With no `moves`, the answers that settle it. With `moves`, those that overrule it."""
    moves: tuple[Move, ...] = ()
    """To be played at once. The last is the claim."""
    topic: str = ""
    """What it is about. See `Question`."""

    @property
    def is_dispute(self) -> bool:
        """Whether it is worth keeping with the game."""
        contested = any(len(race.hands) > 1 for race in self.races)
        return self.verdict is not None and (self.verdict != Verdict.WON or contested)

    @property
    def contacts(self) -> list[Contact]:
        return [contact for race in self.races for _, contact in race.hands]


@dataclass(frozen=True)
class Question:
    """What the players are asked when the table is not as the game has it."""

    topic: str
    """The same whenever it is asked again, and the same as that of an open call which it answers."""
    text: Message
    choices: tuple[Choice, ...]
    """The first is what the table suggests."""
    needs_a_tap: bool = False
    """Whether it is too costly or too unsure to take the first choice unasked, even where nobody can tap."""


@dataclass(frozen=True)
class Confirmation:
    """A move that the table has shown to be missing or wrong, which is put right without a tap."""

    text: Message
    choice: Choice
    call_s: float | None = None
    """The `time_s` of the call that it settles or overrules, unless the players have decided that."""
    topic: str | None = None
    """With no such call, it settles an open one on this."""
