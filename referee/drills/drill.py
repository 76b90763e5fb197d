"""A drill makes questions out of plain facts about cards, whether those are ours on a screen or lie on a table."""

from collections.abc import Callable, Mapping, MutableSequence, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Protocol, TypeVar

from referee.observation.colours import Colour, Share
from referee.observation.layout import Point

_Item = TypeVar("_Item")
Answer = tuple[str, ...]
"""The ids of options, in the order in which they were picked."""


class Dice(Protocol):
    """As `random.Random`."""

    def uniform(self, a: float, b: float) -> float: ...
    def choice(self, seq: Sequence[_Item]) -> _Item: ...
    def shuffle(self, x: MutableSequence[_Item]) -> None: ...


@dataclass(frozen=True)
class Fact:
    """One card, of which all this is sure."""

    id: str
    design: str
    """The same for identical faces. In a game whose cards have names, the name."""
    like: Mapping[str, float] = field(default_factory=dict, compare=False)
    """How much it looks like other designs, from 0 to 1."""
    shares: Mapping[Colour, Share] = field(default_factory=dict, compare=False)
    at: Point | None = None
    """Where it lies, on a table."""
    laid: bool = field(default=False, compare=False)
    """Whether a hand was seen to lay it there."""
    turn: int = 0
    """Quarter turns clockwise, on a screen."""


@dataclass(frozen=True)
class Stock:
    """What there is to ask about."""

    cards: tuple[Fact, ...]
    lying: bool = False
    """These very cards are on a table. Else there is one of each design, to be shown as often as is wanted."""
    deck: tuple[str, ...] = ()
    """The names of all the cards in the box."""
    colours: tuple[str, ...] = ()
    """From high to low."""
    spoken: Mapping[str, str] = field(default_factory=dict)
    """What to call a design, where that is not its name."""

    def copies(self, design: str, count: int = 1) -> list[Fact]:
        """On a table, all that there are."""
        found = [card for card in self.cards if card.design == design]
        return found if self.lying else [replace(found[0], id=f"{design}#{copy}") for copy in range(count)]

    def designs(self, copies: int = 1) -> list[str]:
        """Those of which so many can be had."""
        names = [card.design for card in self.cards]
        return [name for name in dict.fromkeys(names) if not self.lying or names.count(name) >= copies]


@dataclass(frozen=True)
class Difficulty:
    """What the next question should be like."""

    level: float
    """From 0 for the easiest to 1."""
    dice: Dice
    due: Sequence[str] = ()
    """Designs that were missed, and should come back."""
    done: Set[str] = frozenset()
    """Designs that this round has had right."""

    def between(self, easiest: float, hardest: float) -> float:
        return easiest + (hardest - easiest) * self.level

    def count(self, fewest: int, most: int) -> int:
        """Rounded up or down by chance, so that on average it rises smoothly."""
        return min(int(self.between(fewest, most) + self.dice.uniform(0, 1)), most)

    def shuffled(self, things: Sequence[_Item]) -> list[_Item]:
        self.dice.shuffle(mixed := list(things))
        return mixed

    def topics(self, designs: Sequence[str]) -> list[str]:
        """One that is due, or else all that this round has not had, or else all."""
        fresh = [design for design in designs if design not in self.done]
        return [design for design in self.due if design in designs][:1] or self.shuffled(fresh or designs)


@dataclass(frozen=True)
class Option:
    """A card, or a button with a `sign` that needs no reading."""

    id: str
    card: Fact | None = None
    sign: str = ""


@dataclass(frozen=True)
class Faces:
    """Two faces, turned to line up, with their difference glowing."""

    say: str
    first: Fact
    second: Fact


@dataclass(frozen=True)
class Bars:
    """A colour's pieces, gathered into one bar for each card."""

    say: str
    colour: Colour
    cards: tuple[Fact, ...]


@dataclass(frozen=True)
class Heaps:
    """The unseen cards by name, sorted into those that would win and lose, for one or two `cues`."""

    say: str
    cues: tuple[str, ...]
    winning: tuple[tuple[str, ...], ...]
    losing: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Circle:
    """Who takes whom, with some characters `lit`."""

    say: str
    lit: tuple[str, ...]


Lesson = Faces | Bars | Heaps | Circle


@dataclass(frozen=True, kw_only=True)
class Question:
    say: str
    cue: str
    """The same in signs, such as "more red" or "higher number"."""
    given: tuple[tuple[Fact, ...], ...] = ()
    """Groups of cards that are shown, and cannot be picked."""
    options: tuple[Option, ...]
    accepted: frozenset[Answer]
    """Every right answer. All are of one length."""
    topic: str
    """The design that should come back after a miss."""
    closeness: float
    """How fine the judgement turned out to be, from 0 to 1."""
    tip: str
    teach: Callable[[Sequence[Option]], Lesson] = field(compare=False)
    """From a wrong answer."""
    aid: bool = False
    """Whether the game's own reminder is shown: the order of the colours, or the circle."""
    columns: int | None = None
    """Where the options are rows of cards that were turned together, a column at a time."""
    glimpse_s: float | None = None
    """The `given` cards are hidden after so long."""
    laid: frozenset[str] | None = None
    """The designs that are right when laid on the table. None where laying a card is no answer."""

    @property
    def picks(self) -> int:
        return len(self.answer)

    @property
    def answer(self) -> Answer:
        return min(self.accepted)

    @property
    def cards(self) -> list[Fact]:
        return [*(card for group in self.given for card in group), *(each.card for each in self.options if each.card)]

    def option(self, option_id: str) -> Option | None:
        return next((each for each in self.options if each.id == option_id), None)


@dataclass(frozen=True)
class Drill:
    name: str
    title: str
    sign: str
    """See `Question.cue`."""
    ask: Callable[[Stock, Difficulty], Question | None]
    """None when these cards allow no question."""
    needs: str
    """What to lay on a table."""
    seconds: int | None = None
    """A round lasts so long, and not a number of questions."""
    rival: bool = False
    """A practice opponent answers if the child is not quicker."""

    @property
    def hunt(self) -> bool:
        """Any twins are the answer, as fast as can be, and those that were found are out of play."""
        return bool(self.seconds or self.rival)


def options_of(cards: Sequence[Fact]) -> tuple[Option, ...]:
    return tuple(Option(card.id, card) for card in cards)


def any_of(cards: Sequence[Fact], count: int = 1) -> frozenset[Answer]:
    """So many of them, in any order."""
    return frozenset(permutations([card.id for card in cards], count))


def cards_of(options: Sequence[Option]) -> list[Fact]:
    return [option.card for option in options if option.card]
