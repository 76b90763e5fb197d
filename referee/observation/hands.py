"""Which hands rest on what, as plain data. Times are the source's own seconds, and places are pixels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from referee.observation.layout import Card, Point

SLAP_SPEED = 8.0
"""Hand widths a second. Lower takes more tidying and hovering for slaps."""

# In hand widths from a hand's middle to a card's nearest edge. More counts the cards beside it as held.
_HEEL = 0.85
_FINGERTIPS = 1.35
_SIDE = 0.6
_UNDER_FINGERS = 0.65  # `Contact.cover` of a card one hand width ahead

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
    seen_s: float = 0
    """When it was last seen to lie there."""
    under: Mapping[int, float] = field(default_factory=dict)
    """For each hand that it touches, the log odds that it looks to be the lower of the two."""
    cards: Mapping[int, float] = field(default_factory=dict)
    """Its `cover` of each card of a `SlapEvent` that it touches."""
    blind: bool = False
    """Its place was hidden just before it landed, so it may hold a card that was never seen."""

    @property
    def key(self) -> tuple[int, float]:
        """The same for this landing whenever it is told of."""
        return self.hand, self.landed_s

    @property
    def is_slap(self) -> bool:
        return self.speed > SLAP_SPEED and self.outward

    @property
    def is_firm(self) -> bool:
        """Whether it slapped too fast for a hand that only straightens a card."""
        return self.speed > 2 * SLAP_SPEED and self.outward

    def offset_to(self, card: Card) -> complex:
        """Return the way to a card in hand widths. Its fingers point along the real axis."""
        return (complex(*card.middle) - complex(*self.at)) / self.width_px * -complex(*self.axis).conjugate()

    def cover(self, card: Card) -> float:
        """Return how squarely it lies on a card: 1 with the palm, less with the fingers, and 0 if not at all."""
        offset = self.offset_to(card)
        ahead = offset.real
        half = card.width_px / self.width_px / 2
        if ahead < 0:
            along = 1 + ahead / (_HEEL + half)
        else:
            along = min(1 - (1 - _UNDER_FINGERS) * ahead, (_FINGERTIPS + half - ahead) / (_FINGERTIPS + half - 1))
        return max(along, 0) * max(1 - abs(offset.imag) / (_SIDE + half), 0)

    def holding(self, cards: Iterable[Card]) -> "Contact":
        """Return it with its `cards` among these."""
        return replace(self, cards={card.id: cover for card in cards if (cover := self.cover(card))})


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
