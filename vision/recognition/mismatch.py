"""What is left between a face and a picture that has been laid over it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.core.arrays import Planes, kernel
from vision.matching.faces import shrunk
from vision.recognition.ink_map import SUM_OF_INKS

_CELLS = 16  # along a side
_GRAIN = 1e-4  # the power of detail that is only noise, so that two plain faces agree
_MOST_GAIN = 1.6  # by which glare or a shadow may weaken the ink in one place
_SIDES = np.stack([np.rot90(np.arange(_CELLS**2).reshape(_CELLS, _CELLS), turn)[1, 1:-1] for turn in range(4)])
_PAPER_STRENGTH = 0.03  # a cell with less ink is paper
_LEAST_PAPER = 0.3  # of a picture; lower takes a shadow along its side for a band


def _dot(one: Planes, other: Planes) -> np.ndarray:
    """Return the product of two pictures' inks, for each cell."""
    return cv2.transform(shrunk(one * other, _CELLS), SUM_OF_INKS)


def _around(cells: np.ndarray) -> np.ndarray:
    return cv2.blur(cells, (3, 3))


class InkFeatures:
    """The fine detail and the broad tones of `InkMap.layers`."""

    def __init__(self, layers: Planes) -> None:
        soft = cv2.GaussianBlur(layers, (5, 5), 0.8)
        self.detail = soft - cv2.blur(soft, (9, 9))
        self.power = _dot(self.detail, self.detail)
        self.tones = cv2.cvtColor(shrunk(soft, _CELLS), cv2.COLOR_BGRA2BGR)
        self.shown = shrunk(cv2.erode(layers[..., 3], kernel(3)), _CELLS) ** 2
        self.strength = cv2.transform(self.tones**2, SUM_OF_INKS[:, :3])
        self.chroma = self.tones[..., 1] + 1j * self.tones[..., 2]


@dataclass(frozen=True, eq=False)
class Mismatch:
    """The differences between a face and an aligned picture, in detail, tone and hue."""

    worst: float
    """In detail, at the worst place, against the mean power of all detail."""
    tones: float
    """One less the correlation of the broad tones."""
    ink_share: float
    """How strong the face's ink is, against the picture's."""
    band: float
    """From 0 to 1: how far the tones differ along most of one side, which a thumb never covers."""
    hue_rad: float
    vividness: float
    """Of the ink that they share. Near 1 for broad, pure colours, whose hue a camera gets right."""

    @classmethod
    def between(cls, face: InkFeatures, picture: InkFeatures) -> "Mismatch":
        shown = face.shown * picture.shown
        ours, theirs, both = (each + _GRAIN for each in (face.power, picture.power, _dot(face.detail, picture.detail)))
        our_mean, their_mean = (float(np.vdot(each, shown)) / shown.size + 1e-9 for each in (ours, theirs))
        ours = ours / our_mean
        theirs = theirs / their_mean
        both = both / (our_mean * their_mean) ** 0.5
        our_part = _around(ours * shown)
        their_part = _around(theirs * shown)
        gain = np.sqrt((our_part + 0.02) / (their_part + 0.02)).clip(1 / _MOST_GAIN, _MOST_GAIN)
        worst = (our_part / gain + their_part * gain - 2 * _around(both * shown)).max()
        agreement = np.vdot(face.tones * shown[..., None], picture.tones) + 10 * _GRAIN * shown.sum()
        sizes = [np.vdot(each.strength + 10 * _GRAIN, shown) for each in (face, picture)]
        apart = cv2.transform((face.tones - picture.tones) ** 2, SUM_OF_INKS[:, :3]) / (
            face.strength + picture.strength + 0.1
        )
        has_paper = (picture.strength < _PAPER_STRENGTH).mean() > _LEAST_PAPER  # else the rim's light is a guess
        apart *= (shown > 0.1) * has_paper
        inked = np.sqrt(face.strength * picture.strength)
        turn = face.chroma * picture.chroma.conj() * (inked * shown)
        return cls(
            worst=max(float(worst), 0),
            tones=max(1 - float(agreement / np.sqrt(sizes[0] * sizes[1] + 1e-12)), 0),
            ink_share=float(np.sqrt(sizes[0] / (sizes[1] + 1e-12))),
            band=float(np.sort(apart.ravel()[_SIDES], axis=1)[:, _CELLS // 3].max()),
            hue_rad=float(abs(turn.sum().imag) / (abs(turn).sum() + 0.1 * np.vdot(inked**2, shown) + 1e-2)),
            vividness=float(abs(turn).sum() / (np.vdot(inked, shown) + 1e-2)) ** 0.5,
        )
