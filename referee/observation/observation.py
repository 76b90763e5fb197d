"""The one type that perception hands to the engine."""

import math
from dataclasses import dataclass
from enum import Flag, auto

from referee.observation.gaps import Gap
from referee.observation.hands import HandsState
from referee.observation.layout import Point
from referee.observation.table import SlapEvent, TableState


class Need(Flag):
    """What a game can ask of perception, in any mix."""

    TWINS = auto()
    """Which faces are identical: `Layout.groups` and `TableState.designs`."""
    NAMES = auto()
    """Each card's `label`. A card gets a new id whenever it is laid."""
    COLOURS = auto()
    """Each card's `Measure`."""
    SLAPS = auto()
    """A `SlapEvent` whenever hands land together. With no other need, only the cards under those hands are read."""
    BACKS = auto()
    """With `TWINS`: the face that most cards share is labelled `BACK`, and is in no group and no doubt."""


@dataclass(frozen=True)
class CameraMotion:
    """A lasting move of the camera."""

    matrix: tuple[tuple[float, float, float], ...]
    """(2, 3): from pixels before it to pixels since."""
    size: tuple[int, int]
    is_knock: bool = True
    """Whether the camera had stood still before it. One that is held in a hand only drifts."""

    @property
    def turn_deg(self) -> float:
        """Clockwise."""
        return math.degrees(math.atan2(self.matrix[1][0], self.matrix[0][0]))

    def place(self, shares: Point) -> Point:
        """Return where a place on the table is now. Both are in shares of the picture."""
        width, height = self.size
        x, y = (a * shares[0] * width + b * shares[1] * height + shift for a, b, shift in self.matrix)
        return x / width, y / height


@dataclass(frozen=True)
class Observation:
    """What perception learnt from one frame. Its hands come first, and its cards in another if they were read."""

    time_s: float
    generation: int
    """Of the source and settings under which it was made, so that a late one is known."""
    hands: HandsState | None = None
    slap: SlapEvent | None = None
    gap: Gap | None = None
    """One that has just ended."""
    table: TableState | None = None
    motion: CameraMotion | None = None
