"""Our cards, for drills on a screen."""

import numpy as np

from referee.drills.drill import CardPool, DrillCard
from referee.games.rainbow_rummy.cards import USUAL_COLOURS
from samples.art.printing.drawing import picture
from samples.art.rainbow_rummy.deck import CARDS, SIZE_MM, drawing

POOL = CardPool([DrillCard(label, label) for label in dict.fromkeys(CARDS)], deck=CARDS, colours=USUAL_COLOURS)


def draw(label: str, colour: None) -> np.ndarray:
    """Return a card's picture, without its English caption."""
    return picture(drawing(label, is_captioned=False), SIZE_MM, 5, 0)
