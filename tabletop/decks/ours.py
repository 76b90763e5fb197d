"""The decks that we print, which need no teaching."""

from functools import cache

import cv2

from referee.core.vocabulary import BACK
from samples.games import game_module
from vision.recognition.face_index import LabelledFace
from vision.recognition.portraits import face_of

_PX_PER_MM = 3
_LENS_PX = 1.0  # the blur of a usual camera, at that size


@cache
def our_examples(game: str) -> tuple[LabelledFace, ...]:
    """Return a face for each name in our deck of a game whose cards have names."""
    deck = game_module("art", game, "deck")
    return tuple(
        LabelledFace(label, face_of(cv2.GaussianBlur(deck.face(label, _PX_PER_MM), (0, 0), _LENS_PX)))
        for label in dict.fromkeys((*deck.CARDS, BACK))
    )
