"""A challenged row, as it was last seen from the front."""

from dataclasses import dataclass

from referee.colours import Colour, Measure, Share
from referee.illusion.cards import close_steps, sure_drop
from referee.illusion.rules import Illusion
from referee.layout import Card


@dataclass(eq=False)
class Reveal:
    id: str
    game: Illusion
    """As it stood at the challenge."""
    colour: Colour
    faces: tuple[Measure, ...]
    table: tuple[Card, ...]
    """All that lay on it."""
    printed: tuple[int | None, ...] = ()

    @property
    def shares(self) -> tuple[Share, ...]:
        return tuple(face.shares[self.colour] for face in self.faces)

    @property
    def challenger(self) -> str:
        return self.game.turn[0]

    @property
    def layer(self) -> str:
        """Who laid the last card."""
        return self.game.players[self.game.seats_from(self.game.seat)[-1]]

    def taker(self, now: Illusion) -> str | None:
        """Of this round's arrow, once that is settled and until another is."""
        gained = [name for name, score in now.scores.items() if score > self.game.scores[name]]
        return gained[0] if now.rounds == self.game.rounds + 1 and len(gained) == 1 else None

    def panel(self, now: Illusion) -> dict[str, object]:
        printed = self.printed or (None,) * len(self.faces)
        return {
            "id": self.id,
            "colour": self.colour,
            "challenger": self.challenger,
            "layer": self.layer,
            "taker": self.taker(now),
            "cards": [
                {"percent": share.percent, "error": share.error_percent, "doubt": face.doubt, "printed": figure}
                for share, face, figure in zip(self.shares, self.faces, printed, strict=True)
            ],
            "drop": sure_drop(self.shares),
            "close": () if sure_drop(self.shares) else close_steps(self.shares),
        }
