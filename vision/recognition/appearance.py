"""What can be read off a card that has no name yet."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.core.arrays import Picture
from vision.recognition.ink_map import InkMap
from vision.recognition.numerals import Glyph, find_glyphs
from vision.recognition.portraits import face_of

_LEAST_CHROMA = 40  # levels between an ink's channels; lower takes tinted paper for ink
_LEAST_INKED = 0.03  # share of the face
_ONE_INK_DEG = 22  # wider takes red and orange for one ink
_ONE_INK_SHARE = 0.55
_BAND = np.s_[3:6, 14:-14]  # of a face, along its top side
_BAND_SHARE = 0.6  # lower takes a picture that reaches the edge for a band


@dataclass(frozen=True, eq=False)
class CardAppearance:
    """The main ink of a card, where it runs, and the shapes that may be its numeral."""

    hue_deg: float | None = None
    """None if it has no one main colour."""
    bands: tuple[bool, bool] = (False, False)
    """Whether that ink runs along one of its short sides, and along one of its long ones."""
    glyphs: tuple[Glyph, ...] = ()

    @classmethod
    def of(cls, portrait: Picture) -> "CardAppearance":
        """Measure a card whose short side is at the top."""
        picture = InkMap.of(face_of(portrait)).restored().picture
        hues_deg = cv2.cvtColor(picture.astype(np.float32), cv2.COLOR_BGR2HSV)[..., 0]
        inked = np.ptp(picture, axis=2) > _LEAST_CHROMA
        inked[:2] = inked[-2:] = inked[:, :2] = inked[:, -2:] = False
        glyphs = tuple(find_glyphs(portrait))
        if inked.mean() < _LEAST_INKED:
            return cls(glyphs=glyphs)
        near = (inked & (degrees_apart(hues_deg, hue_deg) < _ONE_INK_DEG) for hue_deg in range(0, 360, 10))
        ink = max(near, key=np.count_nonzero)
        bands = [np.rot90(ink, turn)[_BAND].mean() > _BAND_SHARE for turn in range(4)]
        if ink.sum() < _ONE_INK_SHARE * inked.sum() and not any(bands):
            return cls()
        colour = np.median(picture[ink], axis=0).astype(np.float32)
        hue_deg = float(cv2.cvtColor(colour[None, None], cv2.COLOR_BGR2HSV)[0, 0, 0])
        return cls(hue_deg, (bool(bands[0] != bands[2]), bool(bands[1] != bands[3])), glyphs)


def degrees_apart(hues_deg: np.ndarray | float, hue_deg: float) -> np.ndarray:
    """Return the distances round the colour circle."""
    return np.asarray(abs((np.asarray(hues_deg) - hue_deg + 180) % 360 - 180))
