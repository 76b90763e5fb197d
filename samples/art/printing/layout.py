"""Where cards lie on a sheet. Places are in millimetres from the sheet's top left."""

from dataclasses import dataclass

BLEED_MM = 3.0
"""How far a drawing's ground reaches beyond the card."""
PAPERS: dict[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
MARGIN_MM = 6.35
"""What a home printer may leave blank."""
_ROOM_MM = (186, 248)  # the most that leaves room for marks and a footer on both papers


@dataclass(frozen=True)
class SheetLayout:
    """A grid in the middle of the sheet, so that it lies on itself when the sheet is turned over."""

    paper_mm: tuple[float, float]
    card_mm: tuple[float, float]

    @property
    def sideways(self) -> bool:
        """Whether cards lie on their sides. Tall ones do: Letter takes eight so, and only six upright."""
        return self.card_mm[1] > self.card_mm[0]

    def cuts(self, axis: int) -> list[tuple[float, float]]:
        """The two edges of each column (axis 0) or row (axis 1)."""
        side = self.card_mm[1 - axis if self.sideways else axis]
        pitch = side + 2 * BLEED_MM
        count = int(_ROOM_MM[axis] // pitch)
        first = (self.paper_mm[axis] - count * pitch) / 2 + BLEED_MM
        return [(first + pitch * index, first + pitch * index + side) for index in range(count)]

    def middles(self, *, back: bool = False) -> list[tuple[float, float]]:
        """Return the cards' middles, in reading order on the front. The back swaps left and right."""
        columns = self.cuts(0)[:: -1 if back else 1]
        return [(sum(column) / 2, sum(row) / 2) for row in self.cuts(1) for column in columns]
