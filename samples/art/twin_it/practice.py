"""Our patterns, for drills on a screen."""

import math

import cv2
import numpy as np

from referee.drills.drill import CardPool, DrillCard
from samples.art.twin_it.deck import our_deck

_FACE_PX = 320
_STRANGERS = 0.3  # the likeness of the two most alike designs of different families
_SAME_FAMILY = 0.15  # is added to that
_UNLIKE_LEVELS = 90  # between two mean colours that are not alike at all
_TWISTS = {"inks": 0.55, "repeats": 0.7, "mirrored": 0.87, "detail_seed": 1.0}
_DIFFERS = 30  # levels; lower lets the edges of lines glow
_DECK = our_deck()
_TINTS = [face.mean(axis=(0, 1)) for face in _DECK.faces]


def _likeness(a: int, b: int) -> float:
    """Return how alike two designs are. Look-alikes are as easy to tell apart as the plainest twist between them."""
    one, other = _DECK.designs[a], _DECK.designs[b]
    if (one.family, one.seed) == (other.family, other.seed):
        return min(likeness for twist, likeness in _TWISTS.items() if getattr(one, twist) != getattr(other, twist))
    tint_alike = max(1 - math.dist(_TINTS[a], _TINTS[b]) / _UNLIKE_LEVELS, 0)
    return _STRANGERS * tint_alike + _SAME_FAMILY * (one.family == other.family)


_NUMBERS = range(len(_DECK.designs))
POOL = CardPool([DrillCard(str(a), str(a), {str(b): _likeness(a, b) for b in _NUMBERS if b != a}) for a in _NUMBERS])


def draw(design: str, colour: None) -> np.ndarray:
    return _DECK.designs[int(design)].draw(_FACE_PX)


def difference(first: DrillCard, second: DrillCard) -> tuple[int, np.ndarray]:
    """Return the quarter turns clockwise that line the second up with the first, and a mask of where they differ."""
    one, other = (_DECK.faces[int(card.design)] for card in (first, second))
    masks = [cv2.absdiff(one, np.rot90(other, -turn).copy()).max(axis=2) > _DIFFERS for turn in range(4)]
    turn = min(range(4), key=lambda each: masks[each].sum())
    return turn, cv2.morphologyEx(masks[turn].astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
