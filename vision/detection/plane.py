"""The table's plane, from the cards alone: the view in which most of them are one and the same rectangle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.core import quads

FITS = 0.035  # misfit that lens distortion and a pile's height explain
_LEAST_AGREEING = 0.55  # share of cards that must fit; with fewer, the table holds mixed sizes
_FROM = [0, 1, 2, 3, 0, 1]  # four sides and two diagonals
_TO = [1, 2, 3, 0, 2, 3]
_OPPOSITE_SIDES = np.array([[1, 0, 1, 0, 0, 0], [0, 1, 0, 1, 0, 0]])
_DIAGONALS = np.array([0, 0, 0, 0, 1, 1])
_KEPT_CORNERS = np.r_[np.eye(4), np.full((1, 4), 0.25)]  # by each guess: one of them, or their mean


@dataclass(frozen=True, eq=False)
class Plane:
    """The table's perspective and the cards' shape, which together say what a card looks like at any pixel."""

    to_table: np.ndarray
    """The homography from pixels to the table, where a card is 1 wide."""
    aspect: float

    @property
    def oblong(self) -> bool:
        return self.aspect > 1.1

    def misfit(self, quad: np.ndarray) -> float:
        """Return by what share an outline's worst side or diagonal is too long or too short."""
        return float(self.misfits(quad[None])[0])

    def misfits(self, outlines: np.ndarray) -> np.ndarray:
        return np.asarray(abs(_errors(quads.mapped(outlines, self.to_table), np.array(self.aspect))).max(axis=1))

    def size(self, quad: np.ndarray) -> float:
        """Return an outline's size against a card's."""
        return float(self.sizes(quad[None])[0])

    def sizes(self, outlines: np.ndarray) -> np.ndarray:
        return np.asarray(np.sqrt(quads.areas(quads.mapped(outlines, self.to_table)) / self.aspect))

    def tilt_deg(self, at: tuple[float, float] | np.ndarray) -> float:
        """Return how far from straight down the camera looks at this pixel."""
        steps = quads.mapped(np.array([(0.0, 0), (1, 0), (0, 1)]) + at, self.to_table)
        longest, shortest = np.linalg.svd(steps[1:] - steps[0])[1]
        return float(np.degrees(np.arccos(shortest / longest)))

    def beside(self, quad: np.ndarray, across: float, along: float = 0) -> np.ndarray:
        """Return the same outline, moved by so many card widths across and along itself."""
        flat = quads.mapped(quad, self.to_table)
        x, y = min(flat[1] - flat[0], flat[2] - flat[1], key=lambda side: side @ side)
        return quads.mapped(flat + (x * across - y * along, y * across + x * along), np.linalg.inv(self.to_table))

    def card_at(self, centre_px: np.ndarray, turn: float = 0) -> np.ndarray:
        """Return the outline of a card that lies there, turned by so many radians."""
        return self.rectangle_at(centre_px, (1, self.aspect), turn)

    def rectangle_at(self, centre_px: np.ndarray, size: tuple[float, float], turn: float) -> np.ndarray:
        """Return the same of any rectangle, whose size is in card widths."""
        corners = quads.SQUARE * size @ (0.5, 0.5j) * np.exp(1j * turn)
        flat = np.c_[corners.real, corners.imag] + quads.mapped(centre_px, self.to_table)
        return quads.mapped(flat, np.linalg.inv(self.to_table))

    def turned(self, quad: np.ndarray, turn: float) -> np.ndarray:
        """Return the same outline, turned on the table by so many radians."""
        points = quads.mapped(quad, self.to_table) @ (1, 1j)
        points = points.mean() + (points - points.mean()) * np.exp(1j * turn)
        return quads.mapped(np.c_[points.real, points.imag], np.linalg.inv(self.to_table))

    def guesses(self, quad: np.ndarray, *, centred: bool = False) -> list[np.ndarray]:
        """Return outlines of the right shape that share the centre, or unless `centred` a corner, with this one."""
        kept = _KEPT_CORNERS[-1:] if centred else _KEPT_CORNERS
        points = quads.mapped(quad, self.to_table) @ (1, 1j)
        sides = points[[1, 2, 3, 0]] - points
        headings = sides / abs(sides) / 1j ** np.arange(4)  # each side's word on how the card is turned
        turns = kept @ (headings + headings[[3, 0, 1, 2]])
        shapes = [(1, self.aspect), (self.aspect, 1)] if self.oblong else [(self.aspect**0.5,) * 2]
        upright = (quads.SQUARE * np.array(shapes)[:, None]) @ (0.5, 0.5j)
        turned = upright[:, None] * (turns / abs(turns))[:, None]
        placed = turned + ((points - turned) * kept).sum(axis=2, keepdims=True)
        flat = np.stack([placed.real, placed.imag], axis=-1).reshape(-1, 4, 2)
        return list(quads.mapped(flat, np.linalg.inv(self.to_table)))


def fit_plane(outlines: Sequence[np.ndarray]) -> Plane | None:
    """Return the plane of one card or more, or None when they are of too many shapes."""
    plane = likeliest_plane(outlines)
    return plane if agree_on(plane, outlines) else None


def agree_on(plane: Plane, outlines: Sequence[np.ndarray]) -> bool:
    """Return whether most of the outlines are cards of that plane."""
    corners = np.array(outlines, float)
    return bool(np.average(plane.misfits(corners) < 2 * FITS, weights=quads.widths(corners) + 1) >= _LEAST_AGREEING)


def likeliest_plane(outlines: Sequence[np.ndarray]) -> Plane:
    """Return the plane that most of the cards agree on, however few those are."""
    corners = np.array(outlines, float)
    widths_px = quads.widths(corners)
    # Each counts by its width, so that the keys of a keyboard do not outvote the cards.
    width_px = float(np.median(np.repeat(widths_px, widths_px.astype(int) + 1)))
    centring = np.diag([1 / width_px, 1 / width_px, 1])
    centring[:2, 2] = -corners.mean(axis=(0, 1)) / width_px
    corners = quads.mapped(corners, centring)
    numbers = np.zeros(6)
    numbers[5] = np.log(np.median(quads.areas(corners) / quads.widths(corners) ** 2))
    nudges = np.r_[np.zeros((1, 6)), np.eye(6) * 1e-5]
    for tolerance in np.geomspace(0.2, 0.012, 10):  # Gauss-Newton, ever deafer to the cards that disagree
        tried = numbers + nudges
        points = corners.reshape(-1, 2) @ (homographies := _homographies(tried))[..., :2].swapaxes(1, 2)
        points += homographies[:, None, :, 2]
        mapped = (points[..., :2] / points[..., 2:]).reshape(len(tried), -1, 4, 2)
        errors, *nudged = _errors(mapped, np.exp(tried[:, 5, None, None]))
        jacobian = ((np.array(nudged) - errors) / 1e-5).reshape(6, -1)
        weighted = jacobian * np.repeat(1 / (1 + (errors**2).mean(axis=1) / tolerance**2), 6)
        numbers -= np.linalg.solve(weighted @ jacobian.T + 0.01 * np.eye(6), weighted @ errors.ravel())
    plane = Plane(_homographies(numbers[None])[0] @ centring, float(np.exp(abs(numbers[5]))))
    if numbers[5] < 0:
        plane = Plane(np.diag([plane.aspect, plane.aspect, 1]) @ plane.to_table, plane.aspect)
    return plane


def _homographies(numbers: np.ndarray) -> np.ndarray:
    """Turn (n, 6) numbers into (n, 3, 3): two log scales, a shear, two leans, and the log of the aspect."""
    matrices = np.zeros((len(numbers), 9))
    matrices[:, [0, 4]] = np.exp(numbers[:, :2])
    matrices[:, 1] = numbers[:, 2]
    matrices[:, 6:8] = numbers[:, 3:5] / 10
    matrices[:, 8] = 1
    return matrices.reshape(-1, 3, 3)


def _errors(flat: np.ndarray, aspect: np.ndarray) -> np.ndarray:
    """Return (..., 6) for (..., 4, 2) outlines: the log of each side and diagonal over what it should be."""
    corners = flat @ (1, 1j)
    lengths = np.log(abs(corners[..., _FROM] - corners[..., _TO]) + 1e-9)
    first_is_long = lengths[..., 0:1] + lengths[..., 2:3] > lengths[..., 1:2] + lengths[..., 3:4]
    long = np.where(first_is_long == (aspect >= 1), *_OPPOSITE_SIDES)
    return np.asarray(lengths - long * np.log(aspect) - _DIAGONALS * np.log(np.hypot(1, aspect)))
