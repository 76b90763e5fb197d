"""A card that has landed on the table, and whose it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.core.seats import Seat, hours_apart
from referee.observation.layout import Card, Layout

_ARM_HOURS = 1.5  # an arm that comes from further off a seat is not clearly that player's
_TOGETHER_S = 3.0  # between two cards of one hand; higher pairs a card with the next hand's
_TOGETHER_CARDS = 3.5  # card widths between them; higher pairs a card with a pile's top
_APART_CARDS = 0.3  # the least; lower pairs a card with a second outline of itself
_ARM_LEAN = 0.5  # card widths that an arm from a seat is worth; higher trusts arms more than places


@dataclass(eq=False)
class TurnedCard:
    """A card that has landed, and waits for the other of its hand."""

    card: Card
    time_s: float
    clock: float | None
    """Where the arm that laid it came from."""
    seen_s: float
    partner: "TurnedCard | None" = None
    """The other card of its hand, while one of the two has no name."""

    def lean(self, one: Seat, other: Seat, layout: Layout) -> float:
        """Return a number that is above 0 if it is more likely the first player's.

        It goes by where the card lies, in card widths, and by its arm.
        """
        nearer_px = other.distance_px(self.card, layout) - one.distance_px(self.card, layout)
        lean = nearer_px / 2 / self.card.width_px
        if self.clock is not None:
            hours = hours_apart(self.clock, other.clock) - hours_apart(self.clock, one.clock)
            lean += _ARM_LEAN * hours / hours_apart(one.clock, other.clock)
        return lean

    def plainly_from(self, seats: Sequence[Seat]) -> str | None:
        near = [
            seat.name for seat in seats if self.clock is not None and hours_apart(seat.clock, self.clock) < _ARM_HOURS
        ]
        return near[0] if len(near) == 1 else None

    def came_with(self, other: "TurnedCard") -> bool:
        apart = self.card.distance_px(other.card) / self.card.width_px
        together = abs(self.time_s - other.time_s) < _TOGETHER_S and _APART_CARDS < apart < _TOGETHER_CARDS
        return together and self.clock is not None
