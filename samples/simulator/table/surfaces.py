"""What cards are laid on. A surface takes a generator, a width and a height, and returns a picture."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.illustration import painting
from samples.art.motifs import OUTLINES
from samples.art.paint import Colour, blank, clouds, log_uniform, pick, rough, shaded

Surface = Callable[[Generator, int, int], np.ndarray]


def _household_colour(rng: Generator) -> Colour:
    beige = paint.hsv(rng.uniform(15, 50), rng.uniform(0.05, 0.45), rng.uniform(0.3, 0.9))
    return pick(rng, (beige, paint.any_colour(rng), paint.paper_colour(rng), paint.dark_colour(rng)))


def _folded(rng: Generator, cloth: np.ndarray) -> np.ndarray:
    height, width = cloth.shape[:2]
    creases = abs(rough(rng, width, height, rng.uniform(2, 7), 0.3)) ** 0.6
    return shaded(cloth, 1 + (creases - 0.8) * log_uniform(rng, 0.02, 0.45))


def plain(rng: Generator, width: int, height: int) -> np.ndarray:
    """Paint, laminate or felt."""
    mottle = rough(rng, width, height, log_uniform(rng, 2, 30), 0.8) * log_uniform(rng, 0.004, 0.06)
    return shaded(blank(width, height, _household_colour(rng)), 1 + mottle)


def cloth(rng: Generator, width: int, height: int) -> np.ndarray:
    return _folded(rng, plain(rng, width, height))


def wood(rng: Generator, width: int, height: int) -> np.ndarray:
    colour = paint.hsv(rng.uniform(15, 42), rng.uniform(0.15, 0.8), rng.uniform(0.25, 0.95))
    return timber(rng, width, height, colour, log_uniform(rng, 0.03, 0.3))


def timber(rng: Generator, width: int, height: int, colour: Colour, contrast: float) -> np.ndarray:
    rings = np.sin(clouds(rng, width, height, 1, rng.uniform(2, 9)) * rng.uniform(4, 25))
    fibres = clouds(rng, width, height, rng.uniform(3, 25), height / rng.uniform(1.5, 5))
    gain = 1 + (rings * rng.random() + fibres * rng.uniform(0.3, 1)) * contrast
    return shaded(blank(width, height, colour), gain)


def oak(rng: Generator, width: int, height: int) -> np.ndarray:
    return timber(rng, width, height, (128, 168, 204), 0.035)


def planks(rng: Generator, width: int, height: int) -> np.ndarray:
    boards = wood(rng, width, height)
    pitch = int(height * log_uniform(rng, 0.04, 0.35)) + 4
    gap = int(rng.integers(1, 5))
    depth = rng.uniform(0.1, 0.8)
    for top in range(0, height, pitch):
        board = np.roll(boards[top : top + pitch], int(rng.integers(width)), axis=1)
        boards[top : top + pitch] = cv2.convertScaleAbs(board, alpha=rng.uniform(0.8, 1.15))
        boards[top : top + gap] = boards[top : top + gap] * depth
    return boards


def carpet(rng: Generator, width: int, height: int) -> np.ndarray:
    tufts = clouds(rng, width, height, width / log_uniform(rng, 1.2, 7), height / log_uniform(rng, 1.2, 7))
    return shaded(cloth(rng, width, height), 1 + tufts * rng.uniform(0.05, 0.4))


def tiles(rng: Generator, width: int, height: int) -> np.ndarray:
    colour = _household_colour(rng)
    pitch = int(width * log_uniform(rng, 0.07, 0.3)) + 6
    shades = rng.normal(1, rng.uniform(0, 0.05), (height // pitch + 1, width // pitch + 1))
    gain = shades.repeat(pitch, 0).repeat(pitch, 1)[:height, :width] + rough(rng, width, height, 12) * 0.04
    floor = shaded(blank(width, height, colour), gain)
    grout = pick(rng, (_household_colour(rng), paint.as_colour(np.array(colour) * rng.uniform(0.5, 1.5))))
    for offset in range(max(round(pitch * rng.uniform(0.02, 0.1)), 1)):
        floor[offset::pitch] = floor[:, offset::pitch] = grout
    return cv2.GaussianBlur(floor, (0, 0), rng.uniform(0.3, 1.2))


def gingham(rng: Generator, width: int, height: int) -> np.ndarray:
    """Checks and tartans."""
    colours = [_household_colour(rng), paint.any_colour(rng), paint.any_colour(rng)][: int(rng.integers(2, 4))]
    widths = np.full(2, log_uniform(rng, 4, 40)) if len(colours) == 2 else rng.uniform(2, 30, 6)
    sett = np.repeat(np.resize(np.array(colours, np.uint8), (len(widths), 3)), widths.astype(int), axis=0) // 2
    woven = np.resize(sett, (width, 3))[None] + np.resize(sett, (height, 3))[:, None]
    return _folded(rng, paint.wobbled(rng, woven, rng.uniform(0, 3), 4))


def striped(rng: Generator, width: int, height: int) -> np.ndarray:
    """A rag rug or a knitted throw."""
    rows = clouds(rng, width, height, 0, height / log_uniform(rng, 3, 30)) * 3 + rough(rng, width, height, 40) * 0.5
    rug = paint.mixed(plain(rng, width, height), blank(width, height, _household_colour(rng)), rows)
    return _folded(rng, paint.wobbled(rng, rug, rng.uniform(0, 5), log_uniform(rng, 3, 40)))


def oilcloth(rng: Generator, width: int, height: int) -> np.ndarray:
    """A printed table cover."""
    cover = plain(rng, width, height)
    pitch = width * log_uniform(rng, 0.05, 0.3)
    prints = [(pick(rng, OUTLINES), paint.any_colour(rng)) for _ in range(int(rng.integers(1, 5)))]
    scatter = pick(rng, (0, 0.25))
    for cell in np.ndindex(int(width / pitch) + 1, int(height / pitch) + 1):
        motif, colour = pick(rng, prints)
        outline = motif @ paint.rotation(rng.uniform(0, 28) * scatter) * 0.36 + cell + rng.normal(0, scatter, 2)
        paint.fill(cover, outline * pitch, colour)
    return cover


def marble(rng: Generator, width: int, height: int) -> np.ndarray:
    veins = np.exp(-abs(rough(rng, width, height, rng.uniform(2, 6), 0.4)) * rng.uniform(4, 14))
    return paint.mixed(plain(rng, width, height), blank(width, height, _household_colour(rng)), veins * 0.7)


def cork(rng: Generator, width: int, height: int) -> np.ndarray:
    crumbs = np.sign(rough(rng, width, height, width / rng.uniform(5, 14), 0.7) + 0.6)
    colour = paint.hsv(rng.uniform(22, 36), rng.uniform(0.35, 0.6), rng.uniform(0.55, 0.8))
    return shaded(blank(width, height, colour), 0.9 + cv2.GaussianBlur(crumbs, (0, 0), 0.8) * 0.16)


def terrazzo(rng: Generator, width: int, height: int) -> np.ndarray:
    slab = plain(rng, width, height)
    colours = [_household_colour(rng) for _ in range(4)]
    for _ in range(width * height // 900):
        chip = rng.normal(0, log_uniform(rng, 1.5, 8), (4, 2)) + rng.random(2) * (width, height)
        paint.fill(slab, chip, pick(rng, colours))
    return slab


TRAINING_SURFACES: tuple[Surface, ...] = (
    *(plain, plain, cloth, cloth, wood, wood, planks, carpet, carpet),
    *(tiles, tiles, gingham, striped, oilcloth, painting),
)
# Strangers for the benchmarks. Of all the networks, only the name scorer meets one: its cards may lie on cork.
HELD_OUT_SURFACES: tuple[Surface, ...] = (marble, cork, terrazzo)
