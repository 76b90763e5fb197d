"""Which hands rest on what, as plain data. Times are the source's own seconds, and places are pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.observation.colours import Measure
from referee.observation.gaps import Gap
from referee.observation.layout import Card, Layout, Point

SLAP_SPEED = 8.0
"""Hand widths a second. Lower takes more tidying and hovering for slaps."""

Colour = tuple[float, ...]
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
    look: tuple[Colour | None, ...] = ()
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
class TableState:
    """The cards at one moment."""

    time_s: float
    layout: Layout
    designs: Mapping[int, str] = field(default_factory=dict)
    """A lasting name for the face of each card that has ever had a twin in view."""
    clear: bool = True
    """No hand is over the table."""
    measures: Mapping[int, Measure] = field(default_factory=dict)
    """Of each card, for a watch that asks for them."""
    busy: tuple[Point, ...] = ()
    """With those, or with named cards: places that are hidden, or have changed since the cards were found."""
    laid_from: Mapping[int, float] = field(default_factory=dict)
    """With named cards: the clock position of the arm that laid each, where one was seen."""
    reaches: tuple[HandPosition, ...] = ()
    """With `measures`: the hands of every frame since the last sight, in order."""
    gaps: tuple[Gap, ...] = ()
    """The latest that ended at or before this moment."""

    def follows_a_gap(self, last_look_s: float) -> bool:
        """Return whether a turn may have been played unseen since an earlier look."""
        return any(gap.may_hide_a_turn and gap.end_s > last_look_s for gap in self.gaps)


@dataclass(frozen=True)
class SlapEvent:
    """Hands that rest at about the same time. In `table`, the cards under them are as they were last seen."""

    table: TableState
    contacts: tuple[Contact, ...]
    frame_s: float
    """The time between frames, as measured."""
    earlier: tuple[Contact, ...] = ()
    """Hands that came to rest before these, which show what each player's arms look like."""

    def card(self, card_id: int) -> Card:
        return next(card for card in self.table.layout.cards if card.id == card_id)
