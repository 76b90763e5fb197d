"""The cards at one moment, and hands that hold some of them. All that is said of a card goes by its one id."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from referee.observation.colours import Measure
from referee.observation.gaps import Gap
from referee.observation.hands import Contact, HandPosition
from referee.observation.layout import Card, Layout, Point


@dataclass(frozen=True)
class TableState:
    """The cards at one moment."""

    time_s: float
    layout: Layout
    designs: Mapping[int, str] = field(default_factory=dict)
    """A lasting name for the face of each card that has ever had a twin in view."""
    clear: bool = True
    """No hand is over the table, but for those that rest at its edge."""
    measures: Mapping[int, Measure] = field(default_factory=dict)
    """Of each card, with `Need.COLOURS`."""
    busy: tuple[Point, ...] = ()
    """With those, or with named cards: places that are hidden, or have changed since the cards were found."""
    laid_from: Mapping[int, float] = field(default_factory=dict)
    """With named cards: the clock position of the arm that laid each, where one was seen."""
    hidden: frozenset[int] = frozenset()
    """The cards that are only remembered, since an arm or something else covers them."""
    reaches: tuple[HandPosition, ...] = ()
    """With `measures`: the hands of every frame since the last table, in order."""
    contacts: tuple[Contact, ...] = ()
    """The hands that came to rest in the last seconds."""
    gaps: tuple[Gap, ...] = ()
    """The latest that ended at or before this moment."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.layout.cards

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
    is_unfinished: bool = False
    """Another hand is still on its way. If it lands, a further event follows."""
    spokes: Mapping[int, tuple[float, ...]] = field(default_factory=dict)
    """For each card of a pair, the clock positions in which arms run from it, with or without a known hand."""

    def card(self, card_id: int) -> Card:
        return next(card for card in self.table.cards if card.id == card_id)

    def cards(self, card_ids: Iterable[int]) -> list[Card]:
        return [self.card(card_id) for card_id in card_ids]
