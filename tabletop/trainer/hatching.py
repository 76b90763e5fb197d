"""A card with one ink striped, for a child who cannot tell it from the others."""

from io import BytesIO

import cv2
import numpy as np

from referee.observation.colours import Colour
from tabletop.trainer.packs import ART_QUALITY, Pack
from vision.core.jpeg import to_jpeg
from vision.core.photos import decode_photo

_HEIGHT_PX = 600
_STRIPE_PX = 14  # from one to the next; finer follows small shapes better, and turns grey on a small screen
_LEAST_CHROMA = 60  # in the picture of one colour, the rest is grey
_OTHERS = 0.45  # what is left of the other inks; more distracts as a real card does, and hides the stripes' edges


def hatched(pack: Pack, key: str, ink: Colour) -> bytes:
    """Return a JPEG of the card with black stripes on that ink, and the others paler. Raises `KeyError`."""
    whole, alone = (_decoded(pack.picture(key, colour)) for colour in (None, ink))
    inked = np.ptp(alone, axis=2) > _LEAST_CHROMA
    picture = np.where(inked[..., None], whole, 255 - (255 - whole) * _OTHERS).astype(np.uint8)
    picture[inked & (np.indices(inked.shape).sum(axis=0) % _STRIPE_PX < _STRIPE_PX / 2)] = 0
    return to_jpeg(picture, ART_QUALITY)


def _decoded(jpeg: bytes) -> np.ndarray:
    picture = decode_photo(BytesIO(jpeg))
    scale = _HEIGHT_PX / len(picture)
    return cv2.resize(picture, None, fx=scale, fy=scale)
