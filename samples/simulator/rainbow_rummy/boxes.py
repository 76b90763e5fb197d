"""Other makers' editions, which stand in for a bought box: plain cards, each one trait away from the next."""

import cv2
import numpy as np
from numpy.random import default_rng

from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.cards import BRUSH, USUAL_COLOURS
from samples.art import paint
from samples.art.motifs import MOTIFS
from samples.simulator import other_cards

_WIDTH_PX, _HEIGHT_PX = 224, 348
_INKS_HSV = (
    (357, 0.85, 0.85),
    (27, 0.88, 0.96),
    (52, 0.88, 0.97),
    (125, 0.72, 0.62),
    (203, 0.85, 0.82),
    (240, 0.68, 0.5),
    (288, 0.6, 0.66),
)


def face(label: str, edition: int) -> np.ndarray:
    """Return that edition's card for a label of our own deck."""
    deck_rng = default_rng(edition)
    inks = [
        paint.hsv(h + deck_rng.normal(0, 2.5), s * deck_rng.uniform(0.9, 1.1), v * deck_rng.uniform(0.92, 1))
        for h, s, v in _INKS_HSV
    ]
    band = int(deck_rng.uniform(34, 56))
    digit_px = deck_rng.uniform(90, 150)
    dark = paint.dark_colour(deck_rng)
    picture = paint.blank(_WIDTH_PX, _HEIGHT_PX, (240, 245, 246))
    middle = (_WIDTH_PX + band) / 2
    match label.split():
        case [colour, number, direction]:
            ink = inks[USUAL_COLOURS.index(colour)]
            picture[: band * (direction != "across")] = picture[:, : band * (direction != "down")] = ink
            paint.write(picture, number, (middle, 195), digit_px, dark if edition % 2 else ink)
        case [word] if word == BACK:
            return cv2.resize(other_cards.card_back(edition, 199), (_WIDTH_PX, _HEIGHT_PX))
        case [name] if name == BRUSH:
            for index, ink in enumerate(inks):
                paint.fill(picture, MOTIFS["drop"] * 26 + (45 + 22 * index, 60 + 38 * index), ink)
        case _:
            for rows, ink in zip(np.array_split(picture[20:-20, 20:-20], len(inks)), inks, strict=True):
                rows[:] = ink
    return picture
