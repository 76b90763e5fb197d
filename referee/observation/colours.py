"""How much of a card each ink covers, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias

from referee.observation.layout import Doubt, Point


class Colour(StrEnum):
    """One of Illusion's four inks."""

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"


FaceStyle: TypeAlias = Colour | Literal["hatched"] | None
"""How a face is pictured: with one colour alone, with a pattern on each, or as it is."""


@dataclass(frozen=True)
class Share:
    """How much of a card's whole front is one colour, give or take the error."""

    percent: float
    error_percent: float
    shared_percent: float | None = None
    """The part of that error which is the same for every card in the picture. With None, it may be any amount more."""


@dataclass(frozen=True)
class Arrow:
    """The arrow that is printed on a card."""

    colour: Colour
    heading: Point
    """A unit vector in the picture."""


@dataclass(frozen=True, eq=False)
class PictureKey:
    """The name under which perception's evidence holds the picture of a measured face."""


@dataclass(frozen=True)
class Measure:
    """The colours of one face."""

    shares: Mapping[Colour, Share]
    doubt: Doubt | None = None
    """What widens the errors most, if they are wide."""
    arrow: Arrow | None = None
    """If the face is one arrow on a plain ground."""
    sketch: tuple[tuple[float, ...], ...] = ()
    """The four percents in each cell of a coarse grid. Turning the card round reverses the cells."""
    offsets: Mapping[Colour, float] = field(default_factory=dict)
    """The points that were taken off each share, for a steady bias."""
    picture_key: PictureKey = field(default_factory=PictureKey, compare=False, repr=False)
