"""Boxes to play with, each as a back and some different fronts."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.core.vocabulary import BACK
from samples.art.memory.deck import DESIGNS, face
from samples.art.paint import pick
from samples.simulator import other_cards

Box = tuple[np.ndarray, list[np.ndarray]]
_SIDE_PX = other_cards.WIDTH_PX


def our_box(rng: Generator, pairs: int) -> Box:
    return face(BACK, 3), [face(label, 3) for label in rng.permutation(DESIGNS)[:pairs].tolist()]


def bought_box(rng: Generator, pairs: int) -> Box:
    """Return a made-up edition: paintings or creatures, behind a plain, patterned or ornate back."""
    edition = int(rng.integers(1 << 31))
    kind = pick(rng, (other_cards.picture_card, other_cards.tile_card))
    fronts = [cv2.resize(kind(edition, rng), (_SIDE_PX, _SIDE_PX)) for _ in range(pairs)]
    return other_cards.card_back(edition, _SIDE_PX), fronts
