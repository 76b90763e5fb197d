"""The decks that we print, which need no teaching."""

from functools import cache

import cv2

from referee.core.vocabulary import BACK
from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from vision.recognition.face_index import LabelledFace
from vision.recognition.portraits import face_of

_DECKS = {"rainbow-rummy": (rainbow_rummy.CARDS, rainbow_rummy.face), "smurf": (smurf.CARDS, smurf.face)}
_PX_PER_MM = 3
_LENS_PX = 1.0  # the blur of a usual camera, at that size


@cache
def our_examples(game: str) -> tuple[LabelledFace, ...]:
    labels, face = _DECKS[game]
    pictures = {
        label: cv2.GaussianBlur(face(label, _PX_PER_MM), (0, 0), _LENS_PX) for label in dict.fromkeys((*labels, BACK))
    }
    return tuple(LabelledFace(label, face_of(picture)) for label, picture in pictures.items())
