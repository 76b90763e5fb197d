"""What can be read off a card that has no name yet."""

import cv2
import numpy as np

from referee.core.vocabulary import Looks
from vision.matching.faces import Face
from vision.recognition.ink_map import InkMap

_LEAST_CHROMA = 40  # levels between an ink's channels; lower takes tinted paper for ink
_LEAST_INKED = 0.03  # share of the face
_ONE_INK_DEG = 22  # wider takes red and orange for one ink
_ONE_INK_SHARE = 0.55
_BAND = np.s_[3:6, 14:-14]  # of a face, along its top side
_BAND_SHARE = 0.6  # lower takes a picture that reaches the edge for a band


def measure_appearance(upright: Face) -> Looks:
    """Return the main hue and the bands of a face whose short side is at the top."""
    picture = InkMap.of(upright).restored().picture
    hues_deg = cv2.cvtColor(picture.astype(np.float32), cv2.COLOR_BGR2HSV)[..., 0]
    inked = np.ptp(picture, axis=2) > _LEAST_CHROMA
    inked[:2] = inked[-2:] = inked[:, :2] = inked[:, -2:] = False
    if inked.mean() < _LEAST_INKED:
        return Looks(None)

    def near(hue_deg: float) -> np.ndarray:
        return np.asarray(inked & (abs((hues_deg - hue_deg + 180) % 360 - 180) < _ONE_INK_DEG))

    ink = max(map(near, range(0, 360, 10)), key=np.count_nonzero)
    bands = [np.rot90(ink, turn)[_BAND].mean() > _BAND_SHARE for turn in range(4)]
    if ink.sum() < _ONE_INK_SHARE * inked.sum() and not any(bands):
        return Looks(None)
    colour = np.median(picture[ink], axis=0).astype(np.float32)
    hue_deg = float(cv2.cvtColor(colour[None, None], cv2.COLOR_BGR2HSV)[0, 0, 0])
    return Looks(hue_deg, bool(bands[0] != bands[2]), bool(bands[1] != bands[3]))
