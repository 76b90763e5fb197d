"""The kinds of card that training draws, beyond those of `samples.simulator.other_cards`."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from models.training import assets, organic
from samples.art import paint
from samples.art.motifs import DISC, OUTLINES
from samples.art.paint import Colour, pick
from samples.art.twin_it.designs import random_design
from samples.art.twin_it.patterns import RANDOM_FAMILIES, TRAINING_FAMILIES
from samples.simulator import other_cards
from samples.simulator.other_cards import WIDTH_PX, Kind
from samples.simulator.table import clutter


def _height(look: Generator, square_share: float) -> int:
    return WIDTH_PX if look.random() < square_share else int(WIDTH_PX * look.uniform(1.25, 1.62))


def deck_inks(look: Generator) -> list[Colour]:
    """The four or five inks that a whole deck shares."""
    if look.random() < 0.4:
        return other_cards.any_palette(look)
    bright = [paint.hsv(look.uniform(0, 360), look.uniform(0.3, 0.9), look.uniform(0.6, 1)) for _ in range(3)]
    return [*bright, paint.hsv(look.uniform(0, 360), look.uniform(0.2, 0.8), look.uniform(0.1, 0.45))]


def shuffled(rng: Generator, inks: list[Colour]) -> list[Colour]:
    return [inks[index] for index in rng.permutation(len(inks))]


def organic_card(deck: int, rng: Generator) -> np.ndarray:
    look = default_rng(deck)
    return organic.in_inks(organic.organic(rng), shuffled(rng, deck_inks(look)), (WIDTH_PX, _height(look, 0.8)))


def bold_card(deck: int, rng: Generator) -> np.ndarray:
    """A pattern of few, large pieces, any of which may be of the table's colour."""
    design = random_design(rng, (*TRAINING_FAMILIES, *[*RANDOM_FAMILIES] * 5), deck_inks(default_rng(deck)))
    return replace(design, repeats=pick(rng, (1, 2, 2, 3, 3, 5))).draw(WIDTH_PX)


def repeating_card(deck: int, rng: Generator) -> np.ndarray:
    """A motif that is repeated from twice to so often that it blurs to a tint."""
    pattern = organic.repeating(rng, paint.log_uniform(rng, 1.5, 12))
    return organic.in_inks(pattern, shuffled(rng, deck_inks(default_rng(deck))), (WIDTH_PX, WIDTH_PX))


def _motif(rng: Generator, style: int, ink: Colour) -> np.ndarray:
    return (assets.clipart, assets.stamp)[style](rng) if style < 2 else assets.inked(assets.glyph(rng), ink)


def icon_card(deck: int, rng: Generator) -> np.ndarray:
    """A drawing, an object or a letter on a tinted panel, which may have a border and small marks round it."""
    look = default_rng(deck)
    height = _height(look, 0.45)
    border_px = pick(look, (0, 3, 5, 7, 10))
    rim = pick(look, (paint.paper_colour, paint.paper_colour, paint.dark_colour, paint.any_colour))(look)
    pastel = paint.hsv(rng.uniform(0, 360), rng.uniform(0.1, 0.6), rng.uniform(0.7, 1))
    ground = pick(look, (pastel, pastel, paint.paper_colour(look), paint.any_colour(rng)))
    face = paint.blank(WIDTH_PX, height, rim)
    middle = np.array([WIDTH_PX, height]) / 2
    paint.fill(face, paint.box(border_px, border_px, WIDTH_PX - border_px, height - border_px, border_px), ground)
    assets.paste(face, _motif(rng, int(look.integers(3)), paint.ink_colour(rng)), middle, look.uniform(45, 115))
    for _ in range(pick(look, (0, 0, 3, 7))):
        mark = pick(rng, (DISC, pick(rng, OUTLINES))) * rng.uniform(3, 10)
        paint.fill(face, mark + middle * rng.uniform(0.3, 1.7, 2), paint.ink_colour(rng))
    return face


def medallion_card(deck: int, rng: Generator) -> np.ndarray:
    """Printed discs and rosettes, which are no counters that lie on the card."""
    look = default_rng(deck)
    height = _height(look, 0.4)
    count = pick(rng, (1, 1, 2, 3, 5))
    face = paint.blank(WIDTH_PX, height, pick(look, (paint.paper_colour, paint.paper_colour, paint.any_colour))(look))
    for _ in range(count):
        disc = pick(rng, (clutter.chip, clutter.round_thing))(rng).picture
        if rng.random() < 0.6:
            rings = np.cos(np.hypot(*np.indices(disc.shape[:2]) - 47.5) / rng.uniform(1.5, 5)) > rng.uniform(-0.7, 0.2)
            ink = pick(rng, (paint.dark_colour, paint.ink_colour))(rng)
            disc = assets.inked(disc[..., 3] * (rings ^ (assets.glyph(rng) > 128) * (rng.random() < 0.4)), ink)
        place = np.array([WIDTH_PX, height]) * (0.5 if count == 1 else rng.uniform(0.2, 0.8, 2))
        assets.paste(face, disc, place, rng.uniform(55, 115) / np.sqrt(count))
    return face


def lettered_card(deck: int, rng: Generator) -> np.ndarray:
    """Letters or pips on bare stock."""
    look = default_rng(deck)
    height = _height(look, 0.3)
    inks = [paint.dark_colour(look), paint.ink_colour(look), paint.ink_colour(look)]
    face = paint.blank(WIDTH_PX, height, paint.paper_colour(look))
    sign = assets.glyph(rng)
    counts = np.array([pick(rng, (1, 1, 2, 3)), pick(rng, (1, 2, 2, 3, 4))])
    alike = rng.random() < 0.5
    pitch_px = np.array([WIDTH_PX, height]) * look.uniform(0.7, 0.92) / counts
    for cell in np.ndindex(*counts):
        at = (cell - (counts - 1) / 2) * pitch_px + (WIDTH_PX / 2, height / 2)
        assets.paste(
            face, assets.inked(sign if alike else assets.glyph(rng), pick(rng, inks)), at, pitch_px.min() * 0.85
        )
    return face


def photo_card(deck: int, rng: Generator) -> np.ndarray:
    look = default_rng(deck)
    height = _height(look, 0.5)
    border_px = pick(look, (0, 0, 4, 7, 11))
    face = assets.photo(rng, WIDTH_PX - 2 * border_px, height - 2 * border_px)
    assets.paste(face, assets.stamp(rng), rng.uniform(0.3, 0.7, 2) * face.shape[1::-1], rng.uniform(40, 130))
    rim = pick(look, (paint.paper_colour, paint.paper_colour, paint.any_colour))(look)
    return cv2.copyMakeBorder(face, *(border_px,) * 4, cv2.BORDER_CONSTANT, value=rim)


def illustrated_trading_card(deck: int, rng: Generator) -> np.ndarray:
    face = other_cards.trading_card(deck, rng)
    picture = face[22 : len(face) // 2, 15:-15]
    picture[:] = assets.photo(rng, picture.shape[1], len(picture)) if rng.random() < 0.7 else paint.any_colour(rng)
    assets.paste(picture, _motif(rng, int(rng.integers(2)), (0, 0, 0)), rng.uniform(25, 60, 2), rng.uniform(30, 90))
    return face


def engraved_playing_card(deck: int, rng: Generator) -> np.ndarray:
    look = default_rng(deck)
    size = (WIDTH_PX, _height(look, 0))
    paper = paint.paper_colour(look)
    printed = cv2.resize(assets.playing_card(rng)[3:-3, 3:-3], size)
    face = paint.mixed(paint.blank(*size, (255, 255, 255)), printed[..., :3].copy(), printed[..., 3] / 255)
    return cv2.transform(face, np.diag(np.divide(paper, 255)))


def banded_card(deck: int, rng: Generator) -> np.ndarray:
    """A face with a coloured band along one edge or two, which belongs to the card."""
    look = default_rng(deck)
    face = pick(look, (other_cards.tile_card, icon_card, lettered_card, other_cards.number_card))(deck, rng)
    sideways = np.rot90(face, int(look.integers(2)))
    band_px = int(look.uniform(10, 32))
    ink = paint.ink_colour(rng)
    for edge in (sideways[:band_px], sideways[-band_px:])[: look.integers(1, 3)]:
        edge[:] = ink
    return face


FRAMED_KINDS: tuple[Kind, ...] = (
    *(kind for kind in other_cards.KINDS if kind is not other_cards.pattern_card),
    *(other_cards.playing_card, other_cards.symbol_card, other_cards.shapes_card, engraved_playing_card, photo_card),
    *[icon_card, lettered_card, banded_card, illustrated_trading_card, medallion_card] * 2,
)
PATTERN_KINDS: tuple[Kind, ...] = (*[other_cards.pattern_card, bold_card] * 3, *[organic_card, repeating_card] * 7)
KINDS = (*FRAMED_KINDS, *PATTERN_KINDS)
