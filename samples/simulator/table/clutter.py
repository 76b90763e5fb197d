"""Things on a table that are not cards."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.motifs import DISC, blob
from samples.art.paint import Colour, pick
from samples.simulator.table.surfaces import Surface
from samples.simulator.table.things import Thing, cut_out

_SIDE_PX = 96


def _solid(picture: np.ndarray, outline: np.ndarray, size_mm: tuple[float, float], height_mm: float) -> Thing:
    alpha = np.zeros(picture.shape[:2], np.uint8)
    paint.fill(alpha, outline, (255,))
    side = paint.as_colour(picture.mean(axis=(0, 1)) * 0.7)
    return Thing(np.dstack([picture, alpha]), size_mm, "clutter", thickness_mm=height_mm, side_colour=side)


def _sheen(rng: Generator, colour: Colour) -> np.ndarray:
    gain = 1 + paint.rough(rng, _SIDE_PX, _SIDE_PX, 2, 0.4) * rng.uniform(0.03, 0.25)
    return paint.shaded(paint.blank(_SIDE_PX, _SIDE_PX, colour), gain)


def round_thing(rng: Generator) -> Thing:
    """A coin, a chip, a mug or a plate."""
    picture = _sheen(rng, pick(rng, (paint.any_colour, paint.paper_colour))(rng))
    middle = _SIDE_PX / 2
    trim = pick(rng, (paint.any_colour, paint.paper_colour))(rng)
    if rng.random() < 0.5:
        for point in DISC[:: pick(rng, (5, 6, 10))]:
            paint.stroke(picture, np.array([point * 0.8, point]) * middle + middle, trim, 8)
    for radius in sorted(rng.uniform(0.2, 0.88, int(rng.integers(1, 4))), reverse=True):
        paint.fill(picture, DISC * radius * middle + middle, paint.any_colour(rng))
    size_mm = paint.log_uniform(rng, 20, 150)
    return _solid(picture, DISC * (middle - 1) + middle, (size_mm, size_mm), paint.log_uniform(rng, 2, 40))


def chip(rng: Generator) -> Thing:
    """A poker chip or a counter."""
    colour, trim = rng.permutation([paint.any_colour(rng), paint.paper_colour(rng)]).tolist()
    picture = _sheen(rng, colour)
    inner = rng.uniform(0.65, 0.85)
    for point in DISC[:: pick(rng, (5, 6, 10))]:
        paint.stroke(picture, np.array([point * inner, point]) * 48 + 48, trim, rng.uniform(7, 11))
    paint.stroke(picture, DISC * rng.uniform(22, 31) + 48, trim, 2, closed=True)
    paint.write(picture, paint.gibberish(rng, 2), (48, 48), 22, pick(rng, (trim, paint.dark_colour(rng))))
    size_mm = rng.uniform(22, 48)
    return _solid(picture, DISC * 47 + 48, (size_mm, size_mm), rng.uniform(1, 6))


def sleeve(rng: Generator, card: Thing, border_mm: float) -> Thing:
    """The clear rim of a sleeve, to lay under its card."""
    film = np.full((8, 8, 4), (235, 235, 235, rng.uniform(15, 70)), np.uint8)
    size_mm = card.size_mm[0] + 2 * border_mm, card.size_mm[1] + 2 * border_mm
    return Thing(film, size_mm, "clutter", card.at_mm, card.angle_rad, thickness_mm=0)


def die(rng: Generator) -> Thing:
    picture = _sheen(rng, paint.any_colour(rng))
    dots = paint.paper_colour(rng)
    for _ in range(int(rng.integers(1, 5))):
        paint.write(picture, pick(rng, "o*2468"), rng.uniform(22, 74, 2), 30, dots)
    size_mm = rng.uniform(13, 28)
    return _solid(picture, DISC[:: pick(rng, (10, 12, 15))] * 47 + 48, (size_mm, size_mm), size_mm / 2)


def lump(rng: Generator) -> Thing:
    """A biscuit, a toy or a crumpled napkin."""
    picture = _sheen(rng, pick(rng, (paint.any_colour, paint.paper_colour))(rng))
    size_mm = rng.uniform(20, 130)
    return _solid(picture, blob(rng) * 47 + 48, (size_mm, size_mm * rng.uniform(0.3, 1)), rng.uniform(3, 20))


def pen(rng: Generator) -> Thing:
    picture = _sheen(rng, paint.any_colour(rng))
    picture[:20] = paint.any_colour(rng)
    return _solid(picture, paint.box(0, 0, 95, 95, 12), (rng.uniform(5, 16), rng.uniform(100, 220)), 6)


def cable(rng: Generator) -> Thing:
    alpha = np.zeros((384, _SIDE_PX), np.uint8)
    along = np.linspace(0, 383, 40)
    across = 48 + 40 * np.sin(along * rng.uniform(0.004, 0.02) + rng.uniform(0, 6))
    paint.stroke(alpha, np.c_[across, along], (255,), rng.uniform(2, 4))
    picture = np.dstack([paint.blank(_SIDE_PX, 384, paint.any_colour(rng)), alpha])
    return Thing(picture, (110, 440), "clutter", lift_mm=2, thickness_mm=0)


def keyboard(rng: Generator) -> Thing:
    """A keyboard or a remote control."""
    body, keys = (pick(rng, (paint.dark_colour, paint.dark_colour, paint.paper_colour))(rng) for _ in range(2))
    columns, rows = pick(rng, ((14, 5), (14, 6), (3, 9)))
    picture = paint.blank(columns * 20 + 12, rows * 20 + 12, paint.as_colour(np.array(body) * 0.7))
    for column, row in np.ndindex(columns, rows):
        x, y = 6 + column * 20 + row % 2 * 4, 6 + row * 20
        paint.fill(picture, paint.box(x, y, x + 16, y + 16, 2), keys)
        paint.write(picture, pick(rng, "ASDFQWERT"), (x + 7, y + 7), 7, paint.as_colour(255 - np.array(keys)))
    return replace(cut_out(picture, columns * rng.uniform(17, 24), "clutter", 0.02), thickness_mm=10, side_colour=body)


def phone(rng: Generator) -> Thing:
    colour = paint.dark_colour(rng)
    screen = cv2.resize(_sheen(rng, colour), (72, 152))
    return replace(cut_out(screen, rng.uniform(68, 80), "clutter", 0.14), thickness_mm=8, side_colour=colour)


def mat(rng: Generator, surface: Surface, size_mm: tuple[float, float], width_px: int) -> Thing:
    """A mat, a tray or the table top itself."""
    picture = surface(rng, width_px, max(round(width_px * size_mm[1] / size_mm[0]), 8))
    thing = cut_out(picture, size_mm[0], "clutter", rng.uniform(0, 0.05))
    return replace(thing, lift_mm=-2, thickness_mm=2, side_colour=paint.dark_colour(rng))


CLUTTER: tuple[Callable[[Generator], Thing], ...] = (
    *(round_thing, round_thing, chip, chip, chip, die, lump, lump),
    *(pen, cable, keyboard, phone),
)
