"""Random pictures that stand in for paintings, cartoons and photographs."""

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.motifs import DISC, OUTLINES, blob
from samples.art.paint import Colour, pick


def _palette(rng: Generator) -> list[Colour]:
    if rng.random() < 0.5:
        return [paint.any_colour(rng) for _ in range(6)] + [paint.paper_colour(rng), paint.dark_colour(rng)]
    hue = rng.uniform(0, 360)
    saturation = rng.uniform(0.1, 1)
    value = rng.uniform(0.3, 1)
    return [
        paint.hsv(hue + rng.normal(0, 35), saturation * rng.uniform(0.4, 1), value * rng.uniform(0.3, 1))
        for _ in range(8)
    ]


def figure(rng: Generator, picture: np.ndarray, centre: np.ndarray, reach_px: float) -> None:
    """Draw a cartoon creature: a few blobs, the smaller on the larger."""
    colours = [paint.ink_colour(rng), *_palette(rng)[:3]]
    outline = paint.dark_colour(rng) if rng.random() < 0.6 else None
    for size in np.geomspace(0.85, 0.1, int(rng.integers(4, 11))):
        shape = (blob(rng) * size + rng.uniform(-0.7, 0.7, 2) * (1 - size)) * reach_px + centre
        paint.fill(picture, shape, pick(rng, colours))
        if outline:
            paint.stroke(picture, shape, outline, reach_px / 35, closed=True)


def painting(rng: Generator, width: int, height: int) -> np.ndarray:
    """Shapes of every size over a wash."""
    colours = _palette(rng)
    span = max(width, height)
    wash = paint.clouds(rng, width, height, 1, 2) * rng.uniform(0.3, 3) + 0.5
    picture = paint.mixed(paint.blank(width, height, colours[0]), paint.blank(width, height, colours[1]), wash)
    for size in np.geomspace(0.45, 0.03, int(paint.log_uniform(rng, 5, 60))):
        shape = blob(rng) if rng.random() < 0.7 else pick(rng, OUTLINES)
        shape = shape * [1, rng.uniform(0.2, 1)] @ paint.rotation(rng.uniform(0, 7)) * size * span
        shape = shape + rng.random(2) * (width, height)
        if rng.random() < 0.8:
            paint.fill(picture, shape, pick(rng, colours))
        else:
            paint.stroke(picture, shape[: len(shape) // 2 + 1], pick(rng, colours), span * rng.uniform(0.004, 0.03))
    if rng.random() < 0.5:
        figure(rng, picture, rng.uniform(0.35, 0.65, 2) * (width, height), min(width, height) * 0.45)
    if rng.random() < 0.6:
        picture = paint.wobbled(rng, picture, span * 0.012, rng.uniform(6, 25))
        picture = paint.shaded(picture, 1 + paint.rough(rng, width, height, 4, 0.8) * rng.uniform(0.03, 0.2))
    return picture


def ornament(rng: Generator, width: int, height: int, paper: Colour, inks: list[Colour]) -> np.ndarray:
    """Busy line work that looks the same upside down, as on a court card or a card's back."""
    picture = paint.blank(width, height, paper)
    for size in np.geomspace(0.4, 0.06, 30):
        shape = pick(rng, (blob(rng), DISC, pick(rng, OUTLINES))) * [1, rng.uniform(0.2, 0.8)]
        shape = shape @ paint.rotation(rng.uniform(0, 7)) * size * width
        shape = shape + rng.uniform((0.2, 0.1), (0.8, 0.6)) * (width, height)
        paint.fill(picture, shape, pick(rng, [paper, *inks]))
        paint.stroke(picture, shape, inks[0], 1, closed=True)
    picture[height - height // 2 :] = cv2.flip(picture[: height // 2], -1)
    return picture
