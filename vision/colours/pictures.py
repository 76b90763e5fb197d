"""The pictures of measured faces, which a `Measure` names but does not hold."""

from weakref import WeakKeyDictionary

import cv2
import numpy as np

from referee.observation.colours import Colour, FaceStyle, Measure, PictureKey
from vision.colours.hatching import hatched
from vision.core.arrays import Picture
from vision.core.jpeg import to_jpeg

_FADED = 0.16  # what is left of the other colours, in a picture of one


class MeasuredPictures:
    """A store of faces as they were measured. Each is kept for just as long as anybody keeps its `Measure`."""

    def __init__(self) -> None:
        self._faces: WeakKeyDictionary[PictureKey, tuple[Picture, np.ndarray]] = WeakKeyDictionary()

    def add(self, picture: Picture, cover: np.ndarray) -> PictureKey:
        """Keep a face, with how far each ink covers each pixel as (h, w, 4) uint8."""
        self._faces[key := PictureKey()] = picture, cover
        return key

    def jpeg(self, measure: Measure, style: FaceStyle) -> bytes:
        """Return the face in some style. It is empty for a measure that was made elsewhere."""
        if (face := self._faces.get(measure.picture_key)) is None:
            return b""
        picture, cover = face
        if style == "hatched":
            picture = hatched(picture, cover)
        elif style:
            grey = 255 - (255 - cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)[..., None].astype(np.float32)) * _FADED
            mask = cover[..., list(Colour).index(style), None] / np.float32(255)
            picture = (picture * mask + grey * (1 - mask)).astype(np.uint8)
        return to_jpeg(picture, 92)
