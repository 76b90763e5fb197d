"""A drill makes questions out of what is known of some cards, whether those are ours on a screen or lie on a table."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Protocol, TypeVar

from referee.core.messages import Message
from referee.observation.colours import Colour, Share
from referee.observation.layout import Point

_Item = TypeVar("_Item")
Answer = tuple[str, ...]
"""The ids of options, in the order in which they were picked."""


class RandomSource(Protocol):
    """What drills use of `random.Random`, which the rules may not import."""

    def uniform(self, a: float, b: float) -> float: ...
    def choice(self, seq: Sequence[_Item]) -> _Item: ...
    def shuffle(self, x: list[Any]) -> None: ...


@dataclass(frozen=True, eq=False)
class DrillCard:
    """A card that a question can show, with only those facts that are sure. With no `design`, it is a button."""

    id: str
    design: str = ""
    """The same for identical faces. In a game whose cards have names, the name."""
    likeness: Mapping[str, float] = field(default_factory=dict)
    """How much it looks like other designs, from 0 to 1."""
    shares: Mapping[Colour, Share] = field(default_factory=dict)
    at: Point | None = None
    """Its middle, on a table."""
    laid: bool = False
    """Whether a hand was seen to lay it there."""
    turn: int = 0
    """Quarter turns clockwise, on a screen."""
    sign: str = ""
    """What a button shows. See `DrillQuestion.cue`."""


@dataclass(frozen=True)
class CardPool:
    """The cards that there are to ask about."""

    cards: Sequence[DrillCard]
    on_table: bool = False
    """Whether these very cards lie on a table. If not, there is one of each design, to be shown as often as wanted."""
    deck: Sequence[str] = ()
    """The names of all the cards in the box."""
    colours: Sequence[str] = ()
    """From high to low."""
    spoken: Mapping[Any, Message] = field(default_factory=dict)
    """What to call a design, where that is not its name."""

    def copies(self, design: str, count: int = 1) -> list[DrillCard]:
        """Return so many cards of a design, or on a table all that there are."""
        found = [card for card in self.cards if card.design == design]
        return found if self.on_table else [replace(found[0], id=f"{design}#{copy}") for copy in range(count)]

    def one_of_each(self, designs: Sequence[str]) -> list[DrillCard]:
        return [self.copies(design)[0] for design in designs]

    def designs(self, copies: int = 1) -> list[str]:
        """Return the designs of which so many copies can be had."""
        names = [card.design for card in self.cards]
        return [name for name in dict.fromkeys(names) if not self.on_table or names.count(name) >= copies]


@dataclass(frozen=True)
class Difficulty:
    """What the next question should be like."""

    level: float
    """From 0 for the easiest to 1."""
    rng: RandomSource
    due: Sequence[str] = ()
    """Designs that were missed, and should come back."""
    done: Set[str] = frozenset()
    """Designs that this round has had right, or that a hunt has shown."""

    def between(self, easiest: float, hardest: float) -> float:
        return easiest + (hardest - easiest) * self.level

    def count(self, fewest: int, most: int) -> int:
        """Return a number that suits the level. It is rounded by chance, so that on average it rises smoothly."""
        return min(int(self.between(fewest, most) + self.rng.uniform(0, 1)), most)

    def shuffled(self, things: Iterable[_Item]) -> list[_Item]:
        self.rng.shuffle(mixed := list(things))
        return mixed

    def topics(self, designs: Sequence[str]) -> list[str]:
        """Return one design that is due, or else all that this round has not had, or else all."""
        fresh = [design for design in designs if design not in self.done]
        return [design for design in self.due if design in designs][:1] or self.shuffled(fresh or designs)


@dataclass(frozen=True)
class Lesson:
    """What is said and shown after a wrong answer. The JSON calls each kind by its class's name."""

    say: Message


@dataclass(frozen=True)
class Faces(Lesson):
    """Two faces, turned to line up, with their difference glowing."""

    first: DrillCard
    second: DrillCard
    twins: tuple[DrillCard, DrillCard] | None = None
    """The right pair, to be shown beside these two."""


@dataclass(frozen=True)
class Bars(Lesson):
    """A colour's pieces, gathered into one bar for each card."""

    colour: Colour
    cards: Sequence[DrillCard]


@dataclass(frozen=True, kw_only=True)
class DrillQuestion:
    """What to ask, what may be picked, and which picks are right."""

    say: Message
    cue: str
    """The question for a child who cannot read: the names of signs, such as "more red" or "higher number"."""
    given: Sequence[Sequence[DrillCard]] = ()
    """Groups of cards that are shown, and cannot be picked."""
    options: Sequence[DrillCard]
    accepted: Set[Answer]
    """Every right answer. All are of one length."""
    topic: str
    """The design that should come back after a miss."""
    closeness: float
    """How fine the judgement turned out to be, from 0 to 1. Only the simulated learners go by it."""
    tip: Message
    teach: Callable[..., Lesson]
    """It is called with each option of a wrong answer."""
    aid: bool = False
    """Whether the game's own reminder is shown: the order of the colours, or the circle."""
    ink: Colour | None = None
    """The colour whose share of the cards is asked about."""
    columns: int | None = None
    """Where the options are rows of cards that were turned together, a column at a time."""
    glimpse_s: float | None = None
    """The `given` cards are hidden after so long."""
    laid: Set[str] | None = None
    """The designs that are right when laid on the table. None where laying a card is no answer."""

    @property
    def answer(self) -> Answer:
        return min(self.accepted)

    @property
    def cards(self) -> list[DrillCard]:
        return [card for card in chain(*self.given, self.options) if card.design]

    @property
    def option_by_id(self) -> dict[str, DrillCard]:
        return {option.id: option for option in self.options}


@dataclass(frozen=True)
class Drill:
    """One kind of question, as a game's rulebook lists it."""

    name: str
    title: Message
    sign: str
    """See `DrillQuestion.cue`."""
    ask: Callable[[CardPool, Difficulty], DrillQuestion | None]
    """It returns None when these cards allow no question."""
    needs: Message
    """What to lay on a table."""
    seconds: int | None = None
    """A round lasts so long, and not a number of questions."""
    rival: bool = False
    """A practice opponent answers if the child is not quicker."""

    @property
    def is_hunt(self) -> bool:
        """Whether any twins are the answer, as fast as can be. Those that were found are out of play."""
        return bool(self.seconds or self.rival)


def one_of(cards: Sequence[DrillCard]) -> set[Answer]:
    """Return the answers that pick any one of these cards."""
    return {(card.id,) for card in cards}
