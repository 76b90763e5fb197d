"""Which hands rest on what, as plain data. Times are the source's own seconds, and places are pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.observation.layout import Point

SLAP_SPEED = 8.0
"""Hand widths a second. Lower takes more tidying and hovering for slaps."""

LogColour = tuple[float, ...]
"""Logarithms of blue, green and red."""


@dataclass(frozen=True)
class Contact:
    """A hand that came to rest."""

    hand: int
    """The same for as long as that hand is followed."""
    at: Point
    width_px: float
    clock: float
    """Where its arm comes from, as a clock position in the picture."""
    landed_s: float
    error_s: float
    """The landing is most likely within this of `landed_s`."""
    speed: float
    """How fast it came, in hand widths a second."""
    outward: bool = True
    """False if it was drawn back towards its player."""
    axis: Point = (0, 1)
    """A unit vector towards its elbow."""
    appearance: tuple[LogColour | None, ...] = ()
    """Its skin and its sleeve, where they were seen."""
    lifted_s: float | None = None
    under: frozenset[int] = frozenset()
    """The hands that plainly lie on it."""
    cards: Mapping[int, float] = field(default_factory=dict)
    """How squarely it covers each card, from 0 at a fingertip to 1."""
    hidden: bool = False
    """It never showed plainly where it lies, so it may reach further than `at`."""
    blind: bool = False
    """Its place was hidden just before it landed, so it may hold a card that was never seen."""

    @property
    def is_slap(self) -> bool:
        return self.speed > SLAP_SPEED and self.outward


@dataclass(frozen=True)
class HandPosition:
    """A hand over the table in one frame."""

    at: Point
    clock: float
    """Where its arm comes from, as a clock position in the picture."""


@dataclass(frozen=True)
class TrackedHand:
    """A hand in one frame, in the frame's pixels."""

    hand: int
    at: Point
    axis: Point
    width_px: float
    clock: float
    speed: float
    """In hand widths a second."""
    outward: bool
    """Whether it moves away from its player."""


@dataclass(frozen=True)
class HandsState:
    """The hands in one frame, and those that came to rest in the last few seconds."""

    time_s: float
    hands: tuple[TrackedHand, ...] = ()
    contacts: tuple[Contact, ...] = ()
    stirring: bool = False
    """Something the size of a hand moves, whether or not it was taken for one."""
    frame_s: float = 0
    """The usual time between frames, lately."""
    blind_since_s: float | None = None
    """If this frame shows nothing of the table, the time of the last that did."""

    def contacts_between(self, start_s: float, end_s: float) -> list[Contact]:
        return [contact for contact in self.contacts if start_s <= contact.landed_s <= end_s]
