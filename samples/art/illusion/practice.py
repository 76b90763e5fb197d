"""Our colour cards, for drills on a screen."""

import numpy as np

from referee.drills.drill import CardPool, DrillCard
from referee.observation.colours import Colour, Share
from samples.art.illusion.deck import CARDS, OUR_INKS, colour_card


def _card(number: int) -> DrillCard:
    shares = {colour: Share(round(percent, 1), 0.1) for colour, percent in colour_card(number).percents.items()}
    return DrillCard(str(number), str(number), shares=shares)


POOL = CardPool([_card(number) for number in range(CARDS)])


def draw(design: str, colour: Colour | None) -> np.ndarray:
    """Return a card's picture. With a colour, the other inks are pale grey."""
    inks = np.array(OUR_INKS, np.uint8)
    if colour:
        inks[1:] = 240
        inks[-1] = 225
        kept = 1 + list(Colour).index(colour)
        inks[kept] = OUR_INKS[kept]
    return np.asarray(inks[colour_card(int(design)).canvas.inks])
