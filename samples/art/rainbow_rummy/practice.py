"""Our cards, for drills on a screen."""

import numpy as np

from referee.drills.drill import CardPool, DrillCard
from referee.games.rainbow_rummy.cards import USUAL_COLOURS
from samples.art.rainbow_rummy.deck import CARDS, face

POOL = CardPool([DrillCard(label, label) for label in dict.fromkeys(CARDS)], deck=CARDS, colours=USUAL_COLOURS)


def draw(label: str, colour: None) -> np.ndarray:
    return face(label, 5)
