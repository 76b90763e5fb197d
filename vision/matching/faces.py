"""A card's face, cut out square, and the aligned pair of faces that the matcher's network judges."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import quads

FACE_PX = 64
PAIR_CHANNELS = 11
DIFFERENCE, HIDDEN = slice(6, 9), 9  # among those channels
_COARSE_PX = 32
_SKETCH_PX = 20
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 24)
_FLAT_CONTRAST = 0.04  # in log levels: fainter texture than this is not stretched, since it is mostly noise
# Alignment mends corner error and off-centre printing. More slack would slide one periodic pattern onto another.
_MOST_SLIDE = 0.06
_STIFFNESS = 6.0


def _window(side_px: int) -> np.ndarray:
    """Weights that fade at the rim, where the table may show."""
    ramp = np.clip(np.minimum(np.arange(side_px), np.arange(side_px)[::-1]) / (side_px * 0.07), 0, 1)
    return np.outer(ramp, ramp).astype(np.float32)


def _corner_pulls(side_px: int) -> np.ndarray:
    """(side, side, 4): how far each pixel follows each corner."""
    along = (np.arange(side_px, dtype=np.float32) + 0.5) / side_px
    x, y = np.meshgrid(along, along)
    return np.dstack([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y])


_PULLS = {side: _corner_pulls(side) for side in (_COARSE_PX, FACE_PX)}
_GRIDS = {side: np.dstack(np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2)) for side in _PULLS}
_WINDOWS = {side: _window(side) for side in (_SKETCH_PX, _COARSE_PX, FACE_PX)}
_CHANNEL_PULLS = np.repeat(_PULLS[_COARSE_PX].reshape(-1, 4).T, 3, axis=1)
_CHANNEL_WINDOW = np.repeat(_WINDOWS[_COARSE_PX].ravel(), 3)
_SPRINGS = _STIFFNESS * np.eye(8, dtype=np.float32)


def shrunk(picture: np.ndarray, side_px: int) -> np.ndarray:
    return cv2.resize(picture, (side_px, side_px), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class Face:
    """Squashed to a square whatever the card's shape, since a tilted view hides which side is the long one."""

    picture: np.ndarray
    """(FACE_PX, FACE_PX, 3)."""
    hidden: np.ndarray
    """(FACE_PX, FACE_PX) float32: 1 where something covers the card or it leaves the picture."""
    width_px: float
    """The card's shorter side in the frame."""

    @classmethod
    def cut(cls, image: np.ndarray, quad: np.ndarray, hidden: np.ndarray | None = None) -> "Face":
        longest_px = quads.side_lengths(quad).max()
        oversampling = int(np.clip(np.ceil(longest_px / FACE_PX), 1, 12))
        picture = shrunk(quads.rectify(image, quad, FACE_PX * oversampling), FACE_PX)
        return cls(picture, np.zeros((FACE_PX, FACE_PX), np.float32) if hidden is None else hidden, quads.width(quad))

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
        return cv2.GaussianBlur(shrunk(self.relief, _COARSE_PX), (0, 0), 0.7)

    @cached_property
    def sketches(self) -> np.ndarray:
        """(4, n): a short unit vector for each quarter turn. Dot products of these shortlist pairs."""
        small = shrunk(self.coarse, _SKETCH_PX) * _WINDOWS[_SKETCH_PX][..., None]
        small /= np.linalg.norm(small) + 1e-6
        return np.stack([np.rot90(small, turn).ravel() for turn in range(4)])


def pair_up(first: Face, second: Face, turn: int) -> np.ndarray:
    """(PAIR_CHANNELS, FACE_PX, FACE_PX): the second face turned and laid over the first.

    The channels are each face's log colours, the difference of their reliefs, what either hides, and how far the
    second had to slide.
    """
    moves = _align(first.coarse, quads.turned(second.coarse, turn))
    slide = (_PULLS[FACE_PX].reshape(-1, 4) @ moves).reshape(FACE_PX, FACE_PX, 2)
    places = _GRIDS[FACE_PX] + slide * FACE_PX
    logs, relief, hidden = (
        quads.sampled(quads.turned(layer, turn), places) for layer in (second.logs, second.relief, second.hidden)
    )
    return _channels(first, logs, relief, hidden, np.hypot(slide[..., 0], slide[..., 1]) / _MOST_SLIDE)


def pair_as_laid(first: Face, second: Face) -> np.ndarray:
    """The same, of two faces that already lie over each other."""
    return _channels(first, second.logs, second.relief, second.hidden, 0)


def _channels(
    first: Face, logs: np.ndarray, relief: np.ndarray, hidden: np.ndarray, slid: np.ndarray | int
) -> np.ndarray:
    pair = np.empty((PAIR_CHANNELS, FACE_PX, FACE_PX), np.float32)
    pair[:3], pair[3:6], pair[DIFFERENCE] = (
        each.transpose(2, 0, 1) for each in (first.logs, logs, first.relief - relief)
    )
    level = np.array(cv2.mean(first.logs + logs)[:3] * 2, np.float32) / 2
    pair[:6] = (pair[:6] - level[:, None, None]) * 2
    pair[HIDDEN], pair[-1] = np.maximum(first.hidden, hidden), slid
    pair[:HIDDEN] *= 1 - pair[HIDDEN]
    return pair


def swap_faces(pair: np.ndarray) -> np.ndarray:
    return np.concatenate([pair[3:6], pair[:3], -pair[DIFFERENCE], pair[HIDDEN:]])


def _align(fixed: np.ndarray, moving: np.ndarray) -> np.ndarray:
    """(4, 2): how far to move each corner, in face widths. Gauss-Newton with robust weights, sprung to zero."""
    pulls, grid = _PULLS[_COARSE_PX].reshape(-1, 4), _GRIDS[_COARSE_PX]
    slopes = np.stack([cv2.Sobel(fixed, -1, dx, 1 - dx, scale=1 / 8).ravel() for dx in (1, 0)])
    jacobian = (_CHANNEL_PULLS[:, None] * slopes).reshape(8, -1)
    moves_px, limit_px = np.zeros(8, np.float32), _MOST_SLIDE * _COARSE_PX
    for _ in range(5):
        error = (quads.sampled(moving, grid + (pulls @ moves_px.reshape(4, 2)).reshape(grid.shape)) - fixed).ravel()
        weighted = jacobian * (_CHANNEL_WINDOW / (1 + error * error))
        step = np.linalg.solve(weighted @ jacobian.T + _SPRINGS, weighted @ error + _STIFFNESS * moves_px)
        moves_px = (moves_px - step).clip(-limit_px, limit_px)
        if abs(step).max() < 0.03:
            break
    return moves_px.reshape(4, 2) / _COARSE_PX
