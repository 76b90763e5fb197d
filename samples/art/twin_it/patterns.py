"""Families of edge-to-edge pattern.

A family maps coordinates (x, y: square arrays over 0..1) and a number of repeats to the ink, 0 to 3, at each point.
It draws its own choices from `rng` before any that depend on the repeats, so one repeat more keeps the look.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from samples.art.motifs import OUTLINES
from samples.art.paint import pick, rotation

Grid = np.ndarray
Family = Callable[[Generator, Grid, Grid, int], Grid]


def _part(values: Grid) -> Grid:
    fraction: Grid = values - np.floor(values)
    return fraction


def _band(values: Grid, inks: int) -> Grid:
    return np.asarray(np.floor(values).astype(np.int32) % inks)


def _zigzag(values: Grid) -> Grid:
    return np.asarray(abs(_part(values) - 0.5) * 2)


def _two_or_three(rng: Generator) -> int:
    return int(rng.integers(2, 4))


def _stamp(inks: Grid, outline: np.ndarray, ink: int) -> None:
    cv2.fillPoly(inks, [np.round(outline * len(inks) * 16).astype(np.int32)], (ink,), shift=4)


def stripes(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    return _band((x + pick(rng, (0, 0, 0.5, 1)) * y) * (n + 3), _two_or_three(rng))


def checks(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    return _band(np.floor(x * (n + 1)) + np.floor(y * (n + pick(rng, (1, 1, 3)))), _two_or_three(rng))


def dots(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    row = _band(y * n, 2)
    away = np.hypot(_part(x * n + row * pick(rng, (0, 0.5))) - 0.5, _part(y * n) - 0.5)
    radius = rng.uniform(0.25, 0.44)
    return np.where(away < radius * pick(rng, (0, 0.5)), 3, (away < radius) * (1 + row * pick(rng, (0, 1))))


def targets(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    centre_x, centre_y = pick(rng, ((0.5, 0.5), (0, 0), (0.5, 0), (0.3, 0.6)))
    return _band(np.hypot(x - centre_x, y - centre_y) * (2 * n + 2), _two_or_three(rng))


def chevrons(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    return _band(y * (n + 3) + _zigzag(x * pick(rng, (1, 2, 3, 4))) * rng.uniform(0.9, 2), _two_or_three(rng))


def waves(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    return _band(y * (n + 3) + np.sin(x * rng.uniform(7, 20) + rng.uniform(0, 6)) * 0.55, _two_or_three(rng))


def bunting(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    edge = _zigzag(x * n) if rng.random() < 0.5 else _part(x * n)
    return np.where(_part(y * n) > edge, 1 + _band(y * n, int(rng.integers(1, 4))), 0)


def bricks(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    row = np.floor(y * (n + 2))
    along = x * pick(rng, (2, 3)) + row * pick(rng, (0.5, 0.33))
    return np.where((_part(y * (n + 2)) < 0.22) | (_part(along) < 0.1), 0, 1 + _band(along + row, 2))


def rays(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    centre_x, centre_y = pick(rng, ((0.5, 0.5), (0.5, 0.5), (0.35, 0.6), (0.5, 0.9)))
    away = np.hypot(x - centre_x, y - centre_y)
    angle = np.arctan2(y - centre_y, x - centre_x)
    spokes = _band((angle + away * pick(rng, (0, 2, 4))) / np.pi * (n + 2), 2)
    return np.where(away < rng.uniform(0.08, 0.2), 2, spokes)


def plaid(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    width = rng.uniform(0.3, 0.55)
    shift = rng.random()
    return np.add(_part(x * n + shift) < width, _part(y * n + shift) < width, dtype=np.int32)


def frames(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    across, down = abs(x - 0.5), abs(y - pick(rng, (0.5, 0.5, 0.3)))
    away = np.maximum(across, down) if rng.random() < 0.5 else across + down
    return _band(away * (2 * n + 2), _two_or_three(rng))


def parade(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    """One motif in rows."""
    motif = pick(rng, OUTLINES) @ rotation(pick(rng, (0, 0, 0.5))) * rng.uniform(0.34, 0.46)
    stagger = pick(rng, (0, 0.5))
    colours = int(rng.integers(1, 3))
    inks = np.zeros(x.shape, np.uint8)
    for row, column in np.ndindex(n, n + 1):
        centre = column + 0.5 - stagger * (row % 2), row + 0.5
        _stamp(inks, (motif + centre) / n, 1 + (row + column) % colours)
    return inks


def confetti(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    motifs = (pick(rng, OUTLINES), pick(rng, OUTLINES))
    size = rng.uniform(0.3, 0.45)
    inks = np.zeros(x.shape, np.uint8)
    for cell in np.ndindex(n + 1, n + 1):
        outline = pick(rng, motifs) @ rotation(rng.uniform(0, 7)) * size
        _stamp(inks, (outline + cell + rng.uniform(-0.2, 0.2, 2)) / n, int(rng.integers(1, 4)))
    return inks


def emblem(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    """One large motif over stripes."""
    inks = _band((y + x * pick(rng, (0, 1))) * (n + 2), 2).astype(np.uint8)
    motif = pick(rng, OUTLINES)
    _stamp(inks, motif * 0.4 + 0.5, 2)
    _stamp(inks, motif * 0.17 + 0.5, 3)
    return inks


def patchwork(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    halves = rng.integers(0, 4, (12, 12, 2))
    return np.asarray(halves[_band(y * n, 12), _band(x * n, 12), (_part(x * n) > _part(y * n)).astype(int)])


def lattice(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    squash = pick(rng, (1, 0.6))
    bar = rng.uniform(0.12, 0.3)
    u, v = (x + y * squash) * n * 0.7, (x - y * squash) * n * 0.7
    return np.where((_part(u) < bar) | (_part(v) < bar), 0, 1 + _band(np.floor(u) + np.floor(v), 2))


def scales(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    row = np.floor(y * n * 2)
    down = _part(y * n * 2) / 2
    near = np.hypot(_part(x * n + row / 2) - 0.5, down)
    behind = np.hypot(_part(x * n + row / 2 + 0.5) - 0.5, down - 0.5)
    return _band(np.where(near < 0.5, near, behind) * pick(rng, (4, 6)), _two_or_three(rng))


def loops(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    flipped = rng.integers(0, 2, (12, 12))[_band(y * n, 12), _band(x * n, 12)]
    u, v = np.where(flipped, 1 - _part(x * n), _part(x * n)), _part(y * n)
    off = np.minimum(abs(np.hypot(u, v) - 0.5), abs(np.hypot(1 - u, 1 - v) - 0.5))
    return np.asarray((off < rng.uniform(0.12, 0.2)).astype(np.int32))


def honeycomb(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    def from_centre(shift: float) -> Grid:
        u, v = abs(_part(x * n + shift) - 0.5), abs(_part(y * n / 1.732 + shift) - 0.5) * 1.732
        away: Grid = np.maximum(u, u / 2 + v * 0.866)
        return away

    even = from_centre(0)
    odd = from_centre(0.5)
    return np.where(np.minimum(even, odd) > rng.uniform(0.34, 0.43), 0, 1 + (even < odd) * pick(rng, (0, 1)))


def weave(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    upright = _band(np.floor(x * n) + np.floor(y * n), 2)
    strand = _band(np.where(upright, _part(x * n), _part(y * n)) * pick(rng, (2, 3)), 2)
    return np.where(strand, 1 + upright, 0)


def crosses(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    row = np.floor(y * n)
    u, v = abs(_part(x * n + row * pick(rng, (0, 0.33, 0.5))) - 0.5), abs(_part(y * n) - 0.5)
    inside = (np.minimum(u, v) < rng.uniform(0.1, 0.18)) & (np.maximum(u, v) < 0.4)
    return np.where(inside, 1 + _band(row, int(rng.integers(1, 4))), 0)


def _swell(rng: Generator, x: Grid, y: Grid) -> Grid:
    """A few random waves that repeat with the unit square, from -1 to 1."""
    count = int(rng.integers(2, 6))
    terms = zip(rng.integers(-2, 3, (count, 2)).tolist(), rng.uniform(0, 7, count).tolist(), strict=True)
    height = sum((np.cos(2 * np.pi * (u * x + (v or not u) * y) + phase) for (u, v), phase in terms), 0 * x)
    return np.asarray(height / (abs(height).max() + 1e-6))


def _contours(rng: Generator, height: Grid) -> Grid:
    inks = np.array(pick(rng, ((0, 1, 0), (0, 1, 1), (0, 1, 2), (1, 0, 2))))
    return np.asarray(inks[np.digitize(height, rng.uniform((-0.5, 0.1), (-0.05, 0.6)))])


def wallpaper(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    """A random motif, repeated in rows that may be staggered."""
    stagger = pick(rng, (0, 0.5))
    size = pick(rng, (0.5, 1))
    return _contours(rng, _swell(rng, x * n * size + np.floor(y * n * size) * stagger, y * n * size))


def quilt(rng: Generator, x: Grid, y: Grid, n: int) -> Grid:
    """One random square, sewn in any way round."""
    turned = rng.integers(0, 2, (2, 12, 12))[:, _band(y * n, 12), _band(x * n, 12)]
    u, v = np.where(turned, 1 - _part(np.stack([x, y]) * n), _part(np.stack([x, y]) * n))
    return _contours(rng, _swell(rng, u / 2, v / 2))


def _by_name(*families: Family) -> dict[str, Family]:
    return {family.__name__: family for family in families}


TRAINING_FAMILIES = _by_name(
    *(stripes, checks, dots, targets, chevrons, waves, bunting, bricks),
    *(rays, plaid, frames, parade, confetti, emblem, patchwork, lattice),
)
# No network sees these in training, so the benchmark can use them as strangers.
HELD_OUT_FAMILIES = _by_name(scales, loops, honeycomb, weave, crosses)
FAMILIES = TRAINING_FAMILIES | HELD_OUT_FAMILIES
# Made up afresh for each design, so that the networks cannot learn them by heart. Our deck has none.
RANDOM_FAMILIES = _by_name(wallpaper, quilt)
