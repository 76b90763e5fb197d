"""A challenged row, as it was last seen from the front."""

from dataclasses import dataclass
from itertools import pairwise, zip_longest

from referee.games.illusion.order import Step, close_steps
from referee.games.illusion.reading import RowReading
from referee.games.illusion.rules import Illusion
from referee.observation.colours import Share


@dataclass(eq=False)
class Reveal:
    """A challenged row and its figures, as the screens show it."""

    id: str
    game: Illusion
    """As it stood at the challenge."""
    reading: RowReading
    printed: tuple[int | None, ...] = ()

    @property
    def printed_drop(self) -> Step | None:
        """The first two typed figures that go down."""
        typed = [(place, figure) for place, figure in enumerate(self.printed) if figure is not None]
        return next(((a, b) for (a, high), (b, low) in pairwise(typed) if high > low), None)

    @property
    def in_order_by_backs(self) -> bool | None:
        """What the typed figures say, or None if they leave it open.

        Some of them show a row in order only by clearing every step that the camera doubted.
        """
        if self.printed_drop:
            return False
        if self.printed and None not in self.printed:
            return True
        measured = self.reading.shares
        known = [share if typed is None else Share(typed, 0, 0) for share, typed in zip_longest(measured, self.printed)]
        return True if self.reading.row.whole and close_steps(measured) and not close_steps(known) else None

    def taker(self, now: Illusion) -> str | None:
        """Return who took this round's arrow, once that is settled and until another is."""
        gained = [name for name, score in now.scores.items() if score > self.game.scores[name]]
        return gained[0] if now.rounds == self.game.rounds + 1 and len(gained) == 1 else None

    def panel(self, now: Illusion) -> dict[str, object]:
        reading = self.reading
        drop = None if self.in_order_by_backs else self.printed_drop or reading.drop
        return {
            "id": self.id,
            "colour": reading.colour,
            "challenger": self.game.player,
            "layer": self.game.last_player,
            "taker": self.taker(now),
            "cards": [
                {"percent": share.percent, "error": share.error_percent, "doubt": face.doubt, "printed": figure}
                for share, face, figure in zip_longest(reading.shares, reading.faces, self.printed)
            ],
            "drop": drop,
            "close": close_steps(reading.shares) if reading.row.whole and not drop else (),
        }
