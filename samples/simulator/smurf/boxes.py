"""Other makers' editions, which stand in for a bought box: a made-up picture for each character."""

import cv2
import numpy as np
from numpy.random import default_rng

from referee.core.vocabulary import BACK
from samples.art.smurf.deck import CARDS
from samples.simulator import other_cards

_SIZE_PX = 224, 348


def face(label: str, edition: int) -> np.ndarray:
    """Return that edition's card for a label of our own deck."""
    if label == BACK:
        return cv2.resize(other_cards.card_back(edition, 199), _SIZE_PX)
    return cv2.resize(other_cards.picture_card(edition, default_rng([edition, CARDS.index(label)])), _SIZE_PX)
