"""Photographs of tables of our deck, with their truth, for tests and benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from samples.art.twin_it.deck import CARD_MM, PatternDeck
from samples.simulator.table import arrange, rooms
from samples.simulator.table.camera import View, random_exposure
from samples.simulator.table.scene import Scene, Shot
from samples.simulator.table.surfaces import HELD_OUT_SURFACES, Surface
from samples.simulator.table.things import Thing, card


@dataclass(frozen=True)
class PhotoConditions:
    """What lies on a simulated table, and how it is photographed."""

    cards: int = 45
    card_px: float = 80
    """A card's width in the middle of the picture."""
    size: tuple[int, int] = (1920, 1080)
    least_tilt_deg: float = 0
    most_tilt_deg: float = 30
    most_covered: float = 0
    piles: int = 2
    clutter: int = 2
    arms: int = 0
    harshness: float = 0.7
    surfaces: Sequence[Surface] = HELD_OUT_SURFACES


def deal(rng: Generator, deck: PatternDeck, count: int) -> list[Thing]:
    """So many cards of the shuffled deck, either side up."""
    designs = [deck.cards[index][int(rng.integers(2))] for index in rng.permutation(len(deck.cards))[:count]]
    return [card(deck.faces[design], CARD_MM, design) for design in designs]


def photograph(seed: int, deck: PatternDeck, conditions: PhotoConditions) -> Shot:
    rng = np.random.default_rng(seed)
    tilt_deg = rng.uniform(conditions.least_tilt_deg, conditions.most_tilt_deg)
    view = View(*conditions.size, conditions.card_px / CARD_MM, tilt_deg, rng.normal(0, 4))
    scene = Scene(rooms.random_table(rng, view, conditions.surfaces))
    scene.lay(*rooms.random_clutter(rng, view, conditions.clutter))
    cards = deal(rng, deck, conditions.cards)
    margin_px = min(conditions.card_px * 0.9, min(conditions.size) / 2)
    laid = arrange.scatter(rng, view, cards, most_covered=conditions.most_covered, margin_px=margin_px)
    for top in laid[conditions.piles :]:
        scene.lay(top)
    for top in laid[: conditions.piles]:
        scene.lay(*arrange.pile(rng, top, deal(rng, deck, 5), rng.uniform(3, 12)))
    scene.lay(*(rooms.random_arm(rng, view) for _ in range(conditions.arms)))
    return scene.shoot(rng, random_exposure(rng, view, conditions.harshness))
