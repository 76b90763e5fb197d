"""Our characters, for drills on a screen."""

import numpy as np

from referee.drills.drill import CardPool, DrillCard
from referee.games.smurf.cards import CASTS
from samples.art.printing.drawing import picture
from samples.art.smurf.deck import CARDS, SIZE_MM, drawing

_PX_PER_MM = 5
BOX_NAMES, _OUR_NAMES = CASTS
POOL = CardPool([DrillCard(label, label) for label in dict.fromkeys(CARDS)], deck=CARDS, spoken=_OUR_NAMES)


def draw(label: str, colour: None) -> np.ndarray:
    """Return a card's picture, without its English caption, or the strip at its foot that tells whom it takes."""
    return picture(drawing(label, is_captioned=False), SIZE_MM, _PX_PER_MM, 0)[: 71 * _PX_PER_MM]
