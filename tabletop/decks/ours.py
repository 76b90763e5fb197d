"""The decks that we print, which need no teaching."""

from collections.abc import Sequence
from functools import cache

import cv2

from referee.core.vocabulary import BACK
from samples.games import game_module
from tabletop.weights import namer_of
from vision.recognition.face_index import LabelledFace
from vision.recognition.portraits import face_of
from vision.recognition.top_card import FAIR_SCORE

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


def are_ours(game: str, cards: Sequence[LabelledFace]) -> bool:
    """Return whether most of these named cards are from our deck, and not from a family's own box."""
    namer = namer_of(our_examples(game))
    return 2 * sum(namer.label(card.face, FAIR_SCORE) == card.label for card in cards) > len(cards)
