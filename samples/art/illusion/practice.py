"""Our colour cards, for drills on a screen."""

import numpy as np

from referee.drills.drill import CardPool, DrillCard
from referee.observation.colours import Colour, Share
from samples.art.illusion.deck import CARDS, OUR_INKS, colour_card
from samples.art.illusion.fronts import PAPER

_PALE = (240, 240, 240)


def _card(number: int) -> DrillCard:
    shares = {colour: Share(round(percent, 1), 0.1) for colour, percent in colour_card(number).percents.items()}
    return DrillCard(str(number), str(number), shares=shares)


POOL = CardPool([_card(number) for number in range(CARDS)])


def draw(design: str, colour: Colour | None) -> np.ndarray:
    """Return a card's picture. With a colour, the other inks are pale grey."""
    kept = [ink if colour in (None, each) else _PALE for each, ink in zip(Colour, OUR_INKS[1:], strict=False)]
    return colour_card(int(design)).canvas.coloured([OUR_INKS[PAPER], *kept])
