"""What lies where on the table, as plain data."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

Point = tuple[float, float]


class Doubt(StrEnum):
    """Why a face could not be read, or measured well. The last three trouble only the measuring."""

    SMALL = "small"
    BLURRED = "blurred"
    GLARE = "glare"
    COVERED = "covered"
    SHADOW = "shadow"
    EDGES = "edges"
    BACK = "back"


@dataclass(frozen=True)
class Card:
    """One card in the picture."""

    id: int
    corners: tuple[Point, ...]
    """Four (x, y) pixels, clockwise round the whole card, covered parts too. A pixel's centre is a whole number."""
    label: str | None = None
    unsure: Doubt | None = None

    @cached_property
    def middle(self) -> Point:
        (x1, y1), (x2, y2), (x3, y3), (x4, y4) = self.corners
        return (x1 + x2 + x3 + x4) / 4, (y1 + y2 + y3 + y4) / 4

    @cached_property
    def width_px(self) -> float:
        """The side of a square with the same diagonals."""
        one, two, three, four = self.corners
        return (math.dist(one, three) + math.dist(two, four)) / 2 / math.sqrt(2)

    def distance_px(self, other: "Card") -> float:
        """Return how far apart their middles are."""
        return math.dist(self.middle, other.middle)

    def is_within(self, widths: float, other: "Card") -> bool:
        """Return whether their middles are closer than so many of this card's widths."""
        return self.distance_px(other) < widths * self.width_px


@dataclass(frozen=True)
class Layout:
    """The cards in one picture, and which of them are identical."""

    width: int
    height: int
    cards: tuple[Card, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()
    """The ids of each set of identical faces."""
    maybe: tuple[tuple[int, int], ...] = ()
    """Pairs of ids that may be identical, where the picture cannot settle it."""
    camouflaged: bool = False
    """Several things may be cards, but cannot be told from the surface."""

    def group_of(self, card_ids: Collection[int]) -> tuple[int, ...] | None:
        """Return the group that holds all of these two or more cards."""
        return next((group for group in self.groups if len(set(card_ids)) > 1 and set(card_ids) <= set(group)), None)
