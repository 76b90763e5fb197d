"""A challenged row, as it was last seen from the front."""

from dataclasses import dataclass
from itertools import zip_longest

from referee.games.illusion.order import close_steps
from referee.games.illusion.reading import RowReading
from referee.games.illusion.rules import Illusion


@dataclass(eq=False)
class Reveal:
    """A challenged row and its figures, as the screens show it."""

    id: str
    game: Illusion
    """As it stood at the challenge."""
    reading: RowReading
    printed: tuple[int | None, ...] = ()

    def taker(self, now: Illusion) -> str | None:
        """Return who took this round's arrow, once that is settled and until another is."""
        gained = [name for name, score in now.scores.items() if score > self.game.scores[name]]
        return gained[0] if now.rounds == self.game.rounds + 1 and len(gained) == 1 else None

    def panel(self, now: Illusion) -> dict[str, object]:
        reading = self.reading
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
            "drop": reading.drop,
            "close": close_steps(reading.shares) if reading.row.whole and not reading.drop else (),
        }
