"""A card's face, cut out square."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.core import quads

FACE_PX = 64
COARSE_PX = 32
_SKETCH_PX = 20
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 24)
_GAMMA = 2.2
_LINEAR_LEVELS = (np.arange(256, dtype=np.float32) / 255) ** _GAMMA
_FLAT_CONTRAST = 0.04  # in log levels: fainter texture than this is not stretched, since it is mostly noise
_GAINS = (0.75, 1.33)  # of `Face.lit_like`; wider takes a darker ink for a dimmer light
_PIXEL_BLUR = 0.7  # of a camera, in its pixels
_USUAL_CORNER_ERROR = 0.006  # where the edge refiner gave none


def window(side_px: int) -> np.ndarray:
    """Return weights that fade at the rim, where the table may show."""
    ramp = np.clip(np.minimum(np.arange(side_px), np.arange(side_px)[::-1]) / (side_px * 0.07), 0, 1)
    return np.outer(ramp, ramp).astype(np.float32)


_WINDOWS = {side: window(side) for side in (_SKETCH_PX, FACE_PX)}


def shrunk(picture: np.ndarray, side_px: int) -> np.ndarray:
    return cv2.resize(picture, (side_px, side_px), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class Face:
    """A card's picture, squashed to a square since a tilted view hides which of its sides is the long one."""

    picture: np.ndarray
    """(FACE_PX, FACE_PX, 3)."""
    hidden: np.ndarray
    """(FACE_PX, FACE_PX) float32: 1 where something covers the card or it leaves the picture."""
    width_px: float
    """The card's shorter side in the frame."""
    corner_error: float = _USUAL_CORNER_ERROR
    """By what share of that its outline is likely to be off."""
    length_px: float = 0
    """Its longer side, if that is known."""
    is_tall: bool = False
    """Whether that side runs down the picture."""

    @classmethod
    def cut(cls, image: np.ndarray, quad: np.ndarray, hidden: np.ndarray | None = None) -> "Face":
        sides_px = quads.side_lengths(quad)
        oversampling = int(np.clip(np.ceil(sides_px.max() / FACE_PX), 1, 12))
        picture = shrunk(quads.rectify(image, quad, FACE_PX * oversampling), FACE_PX)
        hidden = np.zeros((FACE_PX, FACE_PX), np.float32) if hidden is None else hidden
        across_px, down_px = sides_px.reshape(2, 2).mean(axis=0).tolist()
        return cls(picture, hidden, quads.width(quad), length_px=max(across_px, down_px), is_tall=down_px > across_px)

    def mirrored(self) -> "Face":
        return replace(self, picture=cv2.flip(self.picture, 1), hidden=cv2.flip(self.hidden, 1))

    def lit_like(self, other: "Face") -> "Face":
        """Return it at another face's exposure and white balance, as far as a camera changes those between frames."""
        shown = (self.hidden + other.hidden == 0).astype(np.uint8)
        theirs, ours = (np.add(cv2.mean(each.picture, shown)[:3], 1) for each in (other, self))
        return replace(self, picture=cv2.transform(self.picture, np.diag((theirs / ours).clip(*_GAINS))))

    def blurred_like(self, other: "Face", turn: int) -> "Face":
        """Return it with no more detail than a smaller face has, which fits it after so many quarter turns."""
        sides_px = np.array([max(other.length_px, other.width_px), other.width_px])
        across, down = _PIXEL_BLUR * FACE_PX / (sides_px[::-1] if other.is_tall != turn % 2 else sides_px)
        return replace(self, picture=cv2.GaussianBlur(self.picture, (0, 0), across, sigmaY=down))

    def veiled(self, share: float) -> "Face":
        """Return it under an even glare, which makes up this share of its light."""
        added = self._light[0] * share / (1 - share)
        levels = 255 * ((_LINEAR_LEVELS + added) / (1 + added)) ** (1 / _GAMMA)
        return replace(self, picture=cv2.LUT(self.picture, levels.round().astype(np.uint8)))

    @property
    def contrast(self) -> float:
        """The spread of its light over the mean. Shade leaves it as it is, and glare lowers it."""
        mean, spread = self._light
        return spread / mean

    @cached_property
    def _light(self) -> tuple[float, float]:
        inner = np.s_[5:-5, 5:-5]
        shown = (self.hidden[inner] == 0).astype(np.uint8)
        means, spreads = cv2.meanStdDev(cv2.LUT(self.picture[inner], _LINEAR_LEVELS), mask=shown)
        return float(means.mean()) + 1e-6, float(np.sqrt((spreads**2).mean())) + 1e-6

    @cached_property
    def hidden_share(self) -> float:
        return float(self.hidden.mean())

    @cached_property
    def logs(self) -> np.ndarray:
        return cv2.LUT(self.picture, _LOG_LEVELS)

    @cached_property
    def relief(self) -> np.ndarray:
        """The design without the light: local differences over local contrast, 0 where hidden."""
        seen = cv2.cvtColor(1 - self.hidden, cv2.COLOR_GRAY2BGR)
        weight = seen * cv2.cvtColor(_WINDOWS[FACE_PX], cv2.COLOR_GRAY2BGR) + 1e-3

        def surroundings(values: np.ndarray) -> np.ndarray:
            smooth = cv2.GaussianBlur(shrunk(values, 16), (0, 0), 2.2, borderType=cv2.BORDER_CONSTANT)
            return cv2.resize(smooth, (FACE_PX, FACE_PX))

        total = surroundings(weight)
        detail = self.logs - surroundings(self.logs * weight) / total
        power = cv2.transform(surroundings(detail**2 * weight) / total, np.full((3, 3), 1 / 3))
        relief: np.ndarray = detail / np.sqrt(0.7 * power + 0.3 * power.mean() + _FLAT_CONTRAST**2) * seen
        return relief

    @cached_property
    def coarse(self) -> np.ndarray:
        """The relief at `COARSE_PX`, for aligning."""
        return cv2.GaussianBlur(shrunk(self.relief, COARSE_PX), (0, 0), 0.7)

    @cached_property
    def sketches(self) -> np.ndarray:
        """(4, n): a short unit vector for each quarter turn. Dot products of these shortlist pairs."""
        small = shrunk(self.coarse, _SKETCH_PX) * _WINDOWS[_SKETCH_PX][..., None]
        small /= np.linalg.norm(small) + 1e-6
        return np.stack([quads.turned(small, turn).ravel() for turn in range(4)])
