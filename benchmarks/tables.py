"""Accuracy on simulated tables whose design families and surfaces no network was trained on."""

import argparse
from collections.abc import Iterator
from functools import cache

from benchmarks.score import Score
from samples.table.scene import Shot
from samples.twin_it.deck import Deck, make_deck
from samples.twin_it.patterns import HELD_OUT_FAMILIES
from samples.twin_it.tables import Conditions, photograph
from tabletop.eyes import shipped_reader

SUITES = {
    "standard": Conditions(),
    "steep": Conditions(least_tilt_deg=40, most_tilt_deg=45),
    "covered": Conditions(cards=90, most_covered=0.3, arms=1),
    "poor-light": Conditions(harshness=1.1),
    "small": Conditions(cards=135, card_px=40),
    "close": Conditions(cards=1, card_px=700, piles=0, clutter=0),
}


@cache
def unseen_deck(seed: int) -> Deck:
    return make_deck(seed, HELD_OUT_FAMILIES)


def shots(conditions: Conditions, count: int, first_seed: int = 1000) -> Iterator[Shot]:
    """Of five decks in turn."""
    for seed in range(first_seed, first_seed + count):
        yield photograph(seed, unseen_deck(first_seed + seed % 5), conditions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", action="append", choices=list(SUITES), help="default: all")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="thresholds were tuned on seeds below 1000")
    options = parser.parse_args()
    for name in options.suite or SUITES:
        score = Score()
        for shot in shots(SUITES[name], options.tables, options.seed):
            score.add(shipped_reader().read(shot.image), shot.cards)
        print(f"{name}: {score}", flush=True)


if __name__ == "__main__":
    main()
