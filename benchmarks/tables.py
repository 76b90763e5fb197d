"""Accuracy on simulated tables whose design families and surfaces neither detector nor matcher was trained on."""

import argparse
from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.score import LayoutScore
from samples.art import paint
from samples.art.twin_it.deck import PatternDeck, make_deck
from samples.art.twin_it.designs import random_design
from samples.art.twin_it.patterns import HELD_OUT_FAMILIES
from samples.simulator.table.scene import Shot
from samples.simulator.twin_it.tables import PhotoConditions, photograph
from tabletop.weights import shipped_reader


def printed_cloth(rng: Generator, width: int, height: int) -> np.ndarray:
    """Return a cloth with a held-out pattern all over, in two to four bold inks."""
    inks = [paint.paper_colour(rng), *(paint.ink_colour(rng) for _ in range(3))]
    side_px = int(width * paint.log_uniform(rng, 0.04, 0.2))
    repeat = random_design(rng, HELD_OUT_FAMILIES, inks).draw(side_px)
    return cv2.copyMakeBorder(repeat, 0, height - side_px, 0, width - side_px, cv2.BORDER_REFLECT)


HELD_OUT_CLOTHS = (printed_cloth,)
SUITES = {
    "80": PhotoConditions(),
    "55": PhotoConditions(card_px=55),
    "80-cloth": PhotoConditions(surfaces=HELD_OUT_CLOTHS),
    "55-cloth": PhotoConditions(card_px=55, surfaces=HELD_OUT_CLOTHS),
    "steep": PhotoConditions(least_tilt_deg=40, most_tilt_deg=45),
    "covered": PhotoConditions(cards=90, most_covered=0.3, arms=1),
    "poor-light": PhotoConditions(harshness=1.1),
    "small": PhotoConditions(cards=135, card_px=40),
    "close": PhotoConditions(cards=1, card_px=700, piles=0, clutter=0),
}


@cache
def unseen_deck(seed: int) -> PatternDeck:
    return make_deck(seed, HELD_OUT_FAMILIES)


def shots(conditions: PhotoConditions, count: int, first_seed: int = 1000) -> Iterator[Shot]:
    """Yield photos of five unseen decks in turn."""
    for seed in range(first_seed, first_seed + count):
        yield photograph(seed, unseen_deck(first_seed + seed % 5), conditions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", action="append", choices=list(SUITES), help="default: all")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="thresholds were tuned on seeds below 1000")
    options = parser.parse_args()
    for name in options.suite or SUITES:
        score = LayoutScore()
        for shot in shots(SUITES[name], options.tables, options.seed):
            score.add(shipped_reader().read(shot.image), shot.cards)
        print(f"{name}: {score}", flush=True)


if __name__ == "__main__":
    main()
