"""The ways in which players differ with their hands."""

from dataclasses import dataclass
from enum import Enum, auto

from numpy.random import Generator

from samples.art.paint import pick


class Winnings(Enum):
    """Where a player keeps the cards that they win."""

    SIDE_BY_SIDE = auto()
    STACKED = auto()
    OUT_OF_VIEW = auto()


@dataclass(frozen=True)
class Habits:
    """One player's habits. The default is a tidy player, who keeps both hands off the table."""

    rests_mm: float | None = None
    """How far inside the table's edge the middles of their hands wait between turns."""
    fingertip_share: float = 0
    """Of their claims."""
    drinks: bool = False
    winnings: Winnings = Winnings.SIDE_BY_SIDE


def random_habits(rng: Generator) -> Habits:
    """Half of all players rest their hands on the table, and a third of all claims are made with fingertips."""
    return Habits(
        rests_mm=rng.uniform(-55, 25) if rng.random() < 0.5 else None,
        fingertip_share=pick(rng, (0.05, 0.15, 0.8)),
        drinks=rng.random() < 0.2,
        winnings=pick(rng, (Winnings.SIDE_BY_SIDE, Winnings.SIDE_BY_SIDE, Winnings.STACKED, Winnings.OUT_OF_VIEW)),
    )
