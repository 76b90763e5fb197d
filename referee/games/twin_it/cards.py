"""How a move names a card: by where it lies, and by its design where that is known."""

from dataclasses import dataclass
from enum import StrEnum

Design = str | None
"""Any name that identical faces share throughout one game. None when nobody said, as with taps."""


class Place(StrEnum):
    """Where a card can lie."""

    TABLE = "table"
    PILE = "pile"
    WON = "won"
    """A won pair, which is held as one card."""
    FORBIDDEN = "forbidden"


@dataclass(frozen=True)
class TwinCard:
    """A card as a move names it."""

    place: Place = Place.TABLE
    owner: str | None = None
    """The player whose pile it tops, or the player or team before whom it lies."""
    design: Design = None
