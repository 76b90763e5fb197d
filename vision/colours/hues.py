"""A quick sorting of colours by hue, against the paper of the cards round them."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.colours.linear_face import LinearFace, levels
from vision.core import quads
from vision.core.arrays import Colours, largest, smallest

_HUES_DEG = (27, 75, 178, 295)
_INK_OF_HUE = np.array([1, 2, 3, 4, 1], np.uint8)
_PALE = 0.33  # saturation under which a flat part is paper; lower takes coloured shadows for ink
_PALEST = 0.17  # the same where glare washes the inks out


def by_hue(relative: Colours) -> np.ndarray:
    """Return paper or an ink for each of (h, w, 3) colours, given as shares of white. Shade changes nothing."""
    hue, saturation, _ = cv2.split(cv2.cvtColor(levels(relative) + 0.03, cv2.COLOR_BGR2HSV))
    inked = saturation[::2, ::2][saturation[::2, ::2] > _PALEST]
    pale = np.clip(0.5 * np.quantile(inked, 0.75), _PALEST, _PALE) if inked.size else _PALE
    return np.asarray(_INK_OF_HUE[np.digitize(hue, _HUES_DEG)] * (saturation > pale))


def neighbours_white(faces: Sequence[LinearFace]) -> Colours:
    """For each card, the white that those round it most agree on. A lone card is taken to lie in white light."""
    whites = np.array([face.white for face in faces])
    if len(faces) == 1:
        return np.repeat(largest(whites)[:, None], 3, axis=1)
    middles = np.array([face.quad.mean(axis=0) for face in faces])
    apart = np.linalg.norm(middles[:, None] - middles, axis=2) / np.median([quads.width(face.quad) for face in faces])
    weights = smallest(whites) ** 2 / (1 + apart / 2) ** 2
    logs = np.log(whites + 0.02 * largest(whites)[:, None])
    chroma = logs - logs.mean(axis=1, keepdims=True)
    return np.asarray(whites[(weights @ np.linalg.norm(chroma[:, None] - chroma, axis=2)).argmin(axis=1)])
