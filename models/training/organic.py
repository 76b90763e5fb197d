"""Curved and organic patterns that run to the edge, for cards and cloths.

A family takes a generator and returns a (SIDE_PX, SIDE_PX) map of inks, from 0 to 3.
"""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.training import assets
from samples.art import paint
from samples.art.motifs import DISC, OUTLINES, blob
from samples.art.paint import Colour, log_uniform, pick
from samples.art.twin_it.patterns import RANDOM_FAMILIES, TRAINING_FAMILIES

SIDE_PX = 160
_CELL_PX = 48
_X, _Y = np.meshgrid(*[(np.arange(SIDE_PX, dtype=np.float32) + 0.5) / SIDE_PX] * 2)
_GEOMETRIC = (*TRAINING_FAMILIES.values(), *RANDOM_FAMILIES.values())


def _noise(rng: Generator, cells_x: float, cells_y: float | None = None) -> np.ndarray:
    return paint.clouds(rng, SIDE_PX, SIDE_PX, cells_x, cells_y)


def _banded(rng: Generator, height: np.ndarray) -> np.ndarray:
    """One round of bands, of uneven widths, for each unit of height."""
    inks = np.array(pick(rng, ((0, 1), (0, 1), (0, 1, 2), (0, 1, 0, 2), (0, 1, 2, 1), (0, 1, 0, 2, 0, 3))), np.uint8)
    cycle = np.repeat(inks, rng.integers(2, 8, len(inks)))
    return np.asarray(cycle.take((height * len(cycle) + 1000).astype(np.int32) % len(cycle)))


def _contours(rng: Generator) -> np.ndarray:
    slope = _X * pick(rng, (0, rng.uniform(1, 7)))
    return _banded(rng, _noise(rng, rng.uniform(0, 3)) * rng.uniform(0.3, 1.1) + slope)


def _hide(rng: Generator) -> np.ndarray:
    """The spots, stripes and mazes of animals."""
    sigma_px = log_uniform(rng, 1.3, 6)
    noise = _noise(rng, 38, pick(rng, (38, 38, 8)))
    small = cv2.resize(noise, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    for _ in range(3):
        small = cv2.GaussianBlur(small, (0, 0), sigma_px / 1.5) - cv2.GaussianBlur(small, (0, 0), sigma_px)
        small /= small.std() + 1e-9
    height = cv2.resize(small, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_CUBIC) + rng.uniform(-0.7, 0.3)
    return np.asarray((height > 0).astype(np.uint8) + (height > pick(rng, (0.5, 9))))


def _pebbles(rng: Generator) -> np.ndarray:
    seeds = rng.random((int(log_uniform(rng, 4, 30)), 2, 1, 1), np.float32)
    away = np.hypot(_X - seeds[:, 0], (_Y - seeds[:, 1]) * rng.uniform(0.4, 1))
    nearest = away.min(axis=0)
    if rng.random() < 0.4:
        return _banded(rng, nearest * rng.uniform(4, 12))
    crowding = np.exp(np.maximum((nearest - away) * rng.uniform(12, 45), -20)).sum(axis=0)
    return np.where(crowding < 1.45, rng.integers(1, rng.integers(2, 5), len(seeds))[away.argmin(axis=0)], 0)


def _motifs(rng: Generator) -> np.ndarray:
    """Nested shapes, strewn, in rows or round a centre."""
    inks = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
    count = int(log_uniform(rng, 1.5, 8))
    shape = pick(rng, (blob(rng), DISC, pick(rng, OUTLINES))) * (1, pick(rng, (1, rng.uniform(0.25, 1))))
    rings = np.linspace(1, 0, rng.integers(1, 5), endpoint=False)
    size = rng.uniform(0.3, 0.8)
    jitter = pick(rng, (0, 0.25))
    round_a_centre = rng.random() < 0.35
    centre = rng.choice((0, 0.5, 0.5), 2)
    layers = rng.permutation(4).clip(1)
    mixed = int(rng.integers(2))
    for row, column in np.ndindex(count + 1, count + 1):
        at = (np.array([column + row % 2 / 2, row]) + rng.normal(0, jitter, 2)) / count
        angle = rng.normal(0, 9 * jitter)
        if round_a_centre:
            angle = (column + row / 2) * 2 * np.pi / (count + 1)
            at = centre + paint.rotation(angle)[:, 0] * (row + 0.5) / (count + 1) * 0.8
        outline = shape @ paint.rotation(-angle) * size / count * np.exp(rng.normal(0, jitter))
        for ring, share in enumerate(rings):
            ink = int(layers[ring] + mixed * (row + column)) % 4
            cv2.fillPoly(inks, [((outline * share + at) * SIDE_PX).astype(np.int32)], (ink,))
    return inks


def _ribbons(rng: Generator) -> np.ndarray:
    inks = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
    width_px = log_uniform(rng, 3, 22)
    curl = pick(rng, (0, 0.1, 0.3))
    casing_px = pick(rng, (0, 5, 9))
    count = int(rng.integers(1, 3))
    for index in range(int(rng.uniform(50, 130) / width_px) + 1):
        headings = rng.uniform(0, 7) + np.cumsum(rng.normal(0, curl) + rng.normal(0, 0.1, 30))
        path = np.cumsum(np.c_[np.cos(headings), np.sin(headings)] * 6, axis=0)
        points = [(path - path[15] + rng.random(2) * SIDE_PX).astype(np.int32)]
        cv2.polylines(inks, points, False, (3,), round(width_px) + casing_px)
        cv2.polylines(inks, points, False, (1 + index % count,), round(width_px))
    return inks


def _bent(rng: Generator) -> np.ndarray:
    """A geometric pattern, swirled or rippled."""
    x, y = _X - 0.5, _Y - 0.5
    turn = np.hypot(x, y) * np.float32(pick(rng, (0, rng.normal(0, 3)))) + np.float32(rng.uniform(0, 7))
    ripple = np.float32(rng.uniform(0, 0.08))
    across = x * np.cos(turn) - y * np.sin(turn) + _noise(rng, 2) * ripple
    down = x * np.sin(turn) + y * np.cos(turn) + _noise(rng, 2) * ripple
    places = [(each * 0.8 + 0.5) * SIDE_PX for each in (across, down)]
    return cv2.remap(geometric(rng), places[0], places[1], cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT)


def _poster(rng: Generator) -> np.ndarray:
    """A drawing or a letter, enlarged and reduced to flat inks."""
    picture = paint.blank(SIDE_PX, SIDE_PX, (128, 128, 128))
    for _ in range(pick(rng, (1, 2, 5))):
        cutout = pick(rng, (assets.clipart, assets.stamp))(rng)
        cutout = assets.inked(assets.glyph(rng), paint.any_colour(rng)) if rng.random() < 0.3 else cutout
        assets.paste(picture, cutout, rng.uniform(0.2, 0.8, 2) * SIDE_PX, rng.uniform(70, 220), rng.uniform(0, 7))
    return np.asarray((cv2.medianBlur(picture[..., 1], 5) // 52 + 2) % 4)


def repeating(rng: Generator, repeats: float) -> np.ndarray:
    """Return a made-up motif of a few strokes and shapes, so many times across. Its copies may turn or change ink."""
    cell = np.zeros((_CELL_PX, _CELL_PX), np.uint8)
    for _ in range(int(rng.integers(1, 4))):
        shape = pick(rng, (DISC, DISC[:: pick(rng, (10, 15, 20, 30))], pick(rng, OUTLINES), blob(rng)))
        turn = paint.rotation(pick(rng, (0, np.pi / 4, rng.uniform(0, 7))))
        outline = (shape * rng.uniform(0.15, 0.6) * (1, pick(rng, (1, rng.uniform(0.2, 1))))) @ turn
        places = rng.choice((0, 0.5, rng.random()), 2) + np.array([*np.ndindex(3, 3)]) - 1
        copies = [((outline + place) * _CELL_PX).astype(np.int32) for place in places]
        ink = (pick(rng, (1, 1, 2, 3)),)
        if rng.random() < 0.4:
            cv2.polylines(cell, copies, True, ink, int(rng.integers(3, 12)))
        else:
            for copy in copies:
                cv2.fillPoly(cell, [copy], ink)
    cells = np.stack([np.rot90(cell, turn) for turn in range(4)])
    rows, v = np.divmod(((_Y * repeats * pick(rng, (1, 1, rng.uniform(0.6, 1.7)))) * _CELL_PX).astype(int), _CELL_PX)
    columns, u = np.divmod(((_X * repeats + rows * pick(rng, (0, 0.5))) * _CELL_PX).astype(int), _CELL_PX)
    variants = (0 * rows, 0 * rows, rows, rows + columns, rng.integers(4, size=(32, 32))[rows % 32, columns % 32])
    inks = cells[pick(rng, variants) % pick(rng, (2, 4)), v, u]
    return np.where(inks > 0, (inks + pick(rng, variants) % pick(rng, (2, 3)) - 1) % 3 + 1, 0).astype(np.uint8)


def geometric(rng: Generator, repeats: int | None = None) -> np.ndarray:
    return pick(rng, _GEOMETRIC)(rng, _X, _Y, repeats or int(rng.integers(1, 8))).astype(np.uint8)


_FAMILIES: tuple[Callable[[Generator], np.ndarray], ...] = (
    *(_contours, _hide, _pebbles, _motifs, _motifs, _ribbons, _bent, _bent, _poster),
)


def organic(rng: Generator) -> np.ndarray:
    """Return a pattern of any family, sometimes mirrored about its middle, outlined, or laid over another."""
    inks = pick(rng, _FAMILIES)(rng).astype(np.uint8)
    chance = rng.random()
    if chance < 0.2:
        inks[:, SIDE_PX // 2 :] = inks[:, SIDE_PX // 2 - 1 :: -1]
        if chance < 0.1:
            inks[SIDE_PX // 2 :] = inks[SIDE_PX // 2 - 1 :: -1]
    elif chance < 0.3:
        inks = np.where(_noise(rng, 1) > 0, inks, pick(rng, _FAMILIES)(rng)).astype(np.uint8)
    if rng.random() < 0.2:
        inks[cv2.morphologyEx(inks, cv2.MORPH_GRADIENT, np.ones((3, 3))) > 0] = 3
    return inks


def in_inks(pattern: np.ndarray, inks: Sequence[Colour], size: tuple[int, int]) -> np.ndarray:
    return cv2.resize(np.array(inks, np.uint8).take(pattern, axis=0), size, interpolation=cv2.INTER_AREA)
