"""What one picture says of its row."""

from dataclasses import dataclass

from referee.games.illusion.order import Order, Step, close_steps, sure_drop
from referee.games.illusion.row import Row, find_row
from referee.observation.colours import Colour, Measure, Share
from referee.observation.table import TableState


@dataclass(frozen=True)
class RowReading:
    """A row, with each card's share of the arrow's colour."""

    row: Row
    colour: Colour
    faces: tuple[Measure, ...]

    @property
    def shares(self) -> tuple[Share, ...]:
        return tuple(face.shares[self.colour] for face in self.faces)

    @property
    def drop(self) -> Step | None:
        """Two cards whose figures surely fall.

        What lies beyond a gap may be the deck, and a row with a loose end may be no row at all.
        """
        if self.row.loose_end and not self.row.pointed_at:
            return None
        return sure_drop(self.shares[: min(self.row.holes, default=len(self.shares))])

    @property
    def order(self) -> Order:
        """What the shares say of the row. One that may have a card more is never surely in order."""
        if self.drop:
            return Order.OUT_OF_ORDER
        return Order.TOO_CLOSE if close_steps(self.shares) or not self.row.whole else Order.IN_ORDER


def read_row(table: TableState) -> RowReading | None:
    row = find_row(table.layout, table.measures)
    if row is None or (arrow := table.measures[row.arrow.id].arrow) is None:
        return None
    return RowReading(row, arrow.colour, tuple(table.measures[card.id] for card in row.cards))
