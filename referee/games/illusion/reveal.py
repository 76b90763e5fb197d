"""A challenged row, as it was last seen from the front."""

from dataclasses import dataclass

from referee.games.illusion.order import close_steps
from referee.games.illusion.reading import RowReading
from referee.games.illusion.rules import Illusion
from referee.observation.colours import Measure


@dataclass(eq=False)
class Reveal:
    """A challenged row and its figures, as the screens show it."""

    id: str
    game: Illusion
    """As it stood at the challenge."""
    reading: RowReading
    faces: tuple[Measure, ...]
    printed: tuple[int | None, ...] = ()

    def taker(self, now: Illusion) -> str | None:
        """Return who took this round's arrow, once that is settled and until another is."""
        gained = [name for name, score in now.scores.items() if score > self.game.scores[name]]
        return gained[0] if now.rounds == self.game.rounds + 1 and len(gained) == 1 else None

    def panel(self, now: Illusion) -> dict[str, object]:
        printed = self.printed or (None,) * len(self.faces)
        return {
            "id": self.id,
            "colour": self.reading.colour,
            "challenger": self.game.player,
            "layer": self.game.last_player,
            "taker": self.taker(now),
            "cards": [
                {"percent": share.percent, "error": share.error_percent, "doubt": face.doubt, "printed": figure}
                for share, face, figure in zip(self.reading.shares, self.faces, printed, strict=True)
            ],
            "drop": self.reading.drop,
            "close": close_steps(self.reading.shares) if self.reading.row.whole and not self.reading.drop else (),
        }
