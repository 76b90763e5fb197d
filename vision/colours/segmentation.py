"""Which ink lies where on a face, as a network sees it. `models/ink_segmenter.md` describes that."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.colours.linear_face import LinearFace, white_of
from vision.core.arrays import Colours, Mask, Planes, kernel, largest
from vision.core.network import Network

PAPER = 0
INKS = slice(1, 5)
"""In the order of `referee.observation.colours.Colour`."""
OTHER = 5
"""Whatever is neither: black print, a finger, the table."""
KINDS = 6
INPUTS = 4
CLIPPED = 0.97  # of the camera's most light; compression leaves a clipped pixel a little short of it
_CELL_PX = 8  # of the network's coarsest level
_PURE = 0.8  # of a pixel; higher leaves fewer to show the light and the inks


@dataclass(frozen=True, eq=False)
class Segmentation:
    """A face, with the share of each pixel that is paper, each ink, or something else."""

    face: LinearFace
    cover: Planes
    """(h, w, KINDS)."""
    errors: np.ndarray
    """(4,): by what share of the face the network expects each ink to be out."""

    @cached_property
    def labels(self) -> np.ndarray:
        """(h, w): the main kind of each pixel."""
        return np.asarray(self.cover.argmax(axis=2))

    @cached_property
    def shares(self) -> np.ndarray:
        """(KINDS,): how much of what shows is of each kind."""
        return self.face.mean(self.cover)

    @cached_property
    def solid(self) -> Mask:
        """(h, w) bool: the pixels that lie well inside the paper or one ink."""
        alike = cv2.morphologyEx(self.labels.astype(np.uint8), cv2.MORPH_GRADIENT, kernel(3)) == 0
        return np.asarray(alike & eroded(largest(self.cover[..., :OTHER]) > _PURE))


def eroded(mask: Mask) -> Mask:
    """Return the mask without its edges."""
    return cv2.erode(mask.astype(np.uint8), kernel(3)) > 0


def only_inks(cover: Planes) -> Planes:
    """Return the four inks' planes of a cover."""
    return cv2.merge(cv2.split(cover)[INKS])


def network_input(light: Colours) -> Planes:
    """Return a face's light as a share of its white, and where it is overexposed."""
    return cv2.merge([*cv2.split(light / white_of(light)), (largest(light) > CLIPPED).astype(np.float32)])


class InkSegmenter:
    """Tells the inks apart with a network that sees through shadows, glare and a camera's blurring of colour."""

    def __init__(self, weights: Path) -> None:
        self._network = Network(weights)

    def segment(self, face: LinearFace) -> Segmentation:
        height, width = face.light.shape[:2]
        margins = 0, -height % _CELL_PX, 0, -width % _CELL_PX
        planes = cv2.copyMakeBorder(network_input(face.light), *margins, cv2.BORDER_REFLECT)
        cover, errors = (each[0] for each in self._network(planes.transpose(2, 0, 1)[None]))
        return Segmentation(face, cv2.merge(list(cover[:, :height, :width])), errors.mean(axis=(1, 2)))
