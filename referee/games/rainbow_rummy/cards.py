"""The cards, and their labels: "red 3 across", "blue 0 both", "brush"."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from referee.core.game import Illegal
from referee.core.messages import Message
from referee.core.vocabulary import BACK, Trait, Vocabulary, colour_name

USUAL_COLOURS = ("red", "orange", "yellow", "green", "blue", "indigo", "violet")
NUMBERS = range(5)
BRUSH = "brush"
STRIPE = "stripe"


class Direction(StrEnum):
    """Which way a card's band of colour runs."""

    ACROSS = "across"
    DOWN = "down"
    BOTH = "both"


WAYS = (Direction.ACROSS, Direction.DOWN)
"""The directions in which a rainbow can be built."""


@dataclass(frozen=True)
class RainbowCard:
    """A card that has a colour and a number."""

    colour: str
    number: int
    direction: Direction | None = None
    """Only the simplest mode can do without."""

    @classmethod
    def labelled(cls, label: str, colours: Sequence[str]) -> "RainbowCard":
        match label.lower().split():
            case [colour, number, *ways] if colour in colours and number in map(str, NUMBERS):
                if not ways:
                    return cls(colour, int(number))
                if len(ways) == 1 and ways[0] in list(Direction):
                    return cls(colour, int(number), Direction(ways[0]))
        raise Illegal(
            Message(
                'This deck has no card "{label}". A card is named like "{colour} 3 across", or "{brush}".',
                label=label,
                colour=colours[0],
                brush=BRUSH,
            )
        )

    @property
    def label(self) -> str:
        return f"{self} {self.direction}" if self.direction else str(self)

    @property
    def spoken(self) -> Message:
        return Message("{colour} {number}", colour=colour_name(self.colour), number=self.number)

    def __str__(self) -> str:
        return f"{self.colour} {self.number}"

    def serves(self, way: Direction) -> bool:
        return self.direction in (way, Direction.BOTH)


@dataclass(frozen=True)
class Collection:
    """What one player has won."""

    cards: tuple[RainbowCard, ...] = ()
    brushes: int = 0

    def colours(self, way: Direction | None) -> set[str]:
        """Return the colours held for a rainbow built that way, or any way for None."""
        return {card.colour for card in self.cards if way is None or card.serves(way)}


VOCABULARY = Vocabulary(
    (Trait("colour", USUAL_COLOURS), Trait("number", tuple(map(str, NUMBERS))), Trait("direction", tuple(Direction))),
    usual_names=46,
    others=(BRUSH, STRIPE, BACK),
    bands={(True, False): Direction.DOWN, (False, True): Direction.ACROSS, (True, True): Direction.BOTH},
)
