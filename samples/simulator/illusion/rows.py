"""Pictures of one row, in linear light, by printers and under lamps that vary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from referee.observation.colours import Colour
from samples.art import paint
from samples.art.illusion.deck import ARROWS, CARDS, ColourCard, Inks, arrow_back, arrow_card, colour_card
from samples.art.illusion.fronts import HEIGHT_MM, WIDTH_MM
from samples.art.paint import hsv, pick
from samples.simulator.table import arrange, surfaces
from samples.simulator.table.camera import Exposure, View, random_exposure
from samples.simulator.table.rooms import random_table
from samples.simulator.table.scene import Scene
from samples.simulator.table.things import Thing

_SURFACES = (surfaces.wood, surfaces.plain, surfaces.cloth, surfaces.planks, *surfaces.HELD_OUT_SURFACES)
_DECK_MM = 25


@dataclass(frozen=True)
class RowFilm:
    """A row that lies still before a camera, with its truth."""

    images: Iterator[np.ndarray]
    """As many as are wanted. They differ by their noise."""
    colour: Colour
    cards: tuple[ColourCard, ...]
    corners: tuple[np.ndarray, ...]
    """Of each, in pixels."""


def random_inks(rng: Generator) -> Inks:
    def ink(hues: tuple[float, float], least_saturation: float, values: tuple[float, float]) -> paint.Colour:
        return hsv(rng.uniform(*hues), rng.uniform(least_saturation, 0.95), rng.uniform(*values))

    red = ink((-14, 10), 0.7, (0.72, 0.92))
    yellow = ink((44, 58), 0.65, (0.9, 0.99))
    green = ink((95, 155), 0.6, (0.5, 0.75))
    blue = ink((196, 226), 0.65, (0.55, 0.88))
    return hsv(rng.uniform(20, 60), rng.uniform(0, 0.06), 0.97), red, yellow, green, blue, paint.dark_colour(rng)


def living_room(rng: Generator, view: View, harshness: float) -> Exposure:
    """A lamp, a window of another colour from one side, and perhaps something's shadow across the row."""
    exposure = random_exposure(rng, view, harshness)
    x, y = np.meshgrid(*(np.linspace(-1, 1, side // 2, dtype=np.float32) for side in (view.width, view.height)))
    warmth = rng.normal(0.1, 0.3)
    other = rng.normal(0, 0.35)
    lamp, window = (np.exp(each * np.array([-1, 0, 0.6])).astype(np.float32) for each in (warmth, warmth + other))
    daylight = np.clip(0.3 + 0.25 * x * rng.uniform(-1, 1), 0, 1)
    band = abs(x + y * rng.normal(0, 0.4) - rng.uniform(-1, 1)) - rng.uniform(0.03, 0.3)
    lit = np.clip(band / paint.log_uniform(rng, 0.008, 0.1) + (np.inf if rng.random() < 0.5 else 0.5), 0.15, 1)
    mixed = cv2.transform(cv2.merge([(1 - daylight) * lit, daylight]), np.c_[lamp, window])
    gain = exposure.gain * cv2.resize(mixed, (view.width, view.height))
    gain *= np.float32(rng.uniform(0.6, 1.1) / np.quantile(gain[::8, ::8], 0.98))
    return replace(exposure, gain=gain)


def places(rng: Generator, count: int, heading_rad: float) -> tuple[np.ndarray, np.ndarray]:
    """The middles and angles of an arrow and the cards after it: slightly curved, and laid by children."""
    angles = heading_rad + np.linspace(-0.5, 0.5, count + 1) * rng.normal(0, 0.3)
    steps = WIDTH_MM + rng.uniform(2, 10) + rng.uniform(0, 6, count + 1)
    steps[1] += (HEIGHT_MM - WIDTH_MM) / 2
    middles = np.cumsum(np.c_[np.cos(angles), np.sin(angles)] * steps[:, None], axis=0)
    middles += np.outer(rng.normal(0, 3, count + 1), (-np.sin(heading_rad), np.cos(heading_rad)))
    return middles - (middles.max(axis=0) + middles.min(axis=0)) / 2, angles + rng.normal(0, 0.025, count + 1)


def dealt(rng: Generator, count: int, colour: Colour, edition: int, least_gap: int) -> list[ColourCard]:
    """Return at most `count` cards, in order, and then about half the time with two neighbours swapped."""
    cards: list[ColourCard] = []
    for card in (colour_card(number, edition) for number in rng.permutation(CARDS).tolist()):
        if all(abs(card.printed(colour) - other.printed(colour)) >= least_gap for other in cards):
            cards.append(card)
        if len(cards) == count:
            break
    cards.sort(key=lambda card: card.printed(colour))
    if len(cards) > 1 and rng.random() < 0.5:
        place = rng.integers(len(cards) - 1)
        cards[place : place + 2] = cards[place + 1], cards[place]
    return cards


def film_row(rng: Generator, cards: Sequence[ColourCard], colour: Colour, width_px: float, harshness: float) -> RowFilm:
    """Film a row, in a picture as large as it needs. The deck, the arrows' pile and a won arrow lie round it."""
    inks = random_inks(rng)
    heading_rad = pick(rng, (0, np.pi, np.pi / 2, rng.uniform(0, 7))) + rng.normal(0, 0.08)
    middles, angles = places(rng, len(cards), heading_rad)
    px_per_mm = width_px / WIDTH_MM
    across = np.array([-np.sin(heading_rad), np.cos(heading_rad)])
    beside = [
        middles[index] + across * side * rng.uniform(1.25, 1.6) * HEIGHT_MM
        for index, side in ((0, 1), (-1, 1), (rng.integers(len(middles)), -1))
    ]
    half_mm = abs(np.r_[middles, beside]).max(axis=0) * 1.15 + HEIGHT_MM * 0.7
    width, height = (half_mm * px_per_mm // 8 * 16).astype(int).tolist()
    view = View(width, height, px_per_mm, rng.uniform(0, 25), 0, 1.3 * max(height / width, 1))
    scene = Scene(replace(random_table(rng, view, _SURFACES), linear=True))
    maker = int(rng.integers(1 << 31))

    def arrow(colour: Colour) -> Thing:
        return arrow_card(colour, inks, np.random.default_rng(maker))

    top = colour_card(int(rng.integers(CARDS))).front(inks)
    back = arrow_back(inks)
    scene.lay(*arrange.pile(rng, top.placed(beside[2], heading_rad + rng.normal(0, 0.3)), [top] * 4, _DECK_MM))
    scene.lay(back.placed(beside[0], heading_rad), arrow(pick(rng, ARROWS)).placed(beside[1], rng.uniform(0, 7)))
    things = [arrow(colour), *(card.front(inks) for card in cards)]
    laid = [thing.placed(*place) for thing, *place in zip(things, middles, angles, strict=True)]
    scene.lay(*laid)
    corners = tuple(view.to_pixels(thing.corners_mm, thing.thickness_mm) for thing in laid[1:])
    images = living_room(rng, view, harshness).photographs(rng, scene.picture, scene.glossy(np.s_[:, :]))
    return RowFilm(images, colour, tuple(cards), corners)
