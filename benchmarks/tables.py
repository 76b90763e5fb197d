"""Accuracy on simulated tables whose design families and surfaces no network was trained on."""

import argparse
import time

import numpy as np

from benchmarks.score import Score
from samples.twin_it.deck import make_deck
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", action="append", choices=list(SUITES), help="default: all")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="thresholds were tuned on seeds below 1000")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.tables)
    decks = [make_deck(seed, HELD_OUT_FAMILIES) for seed in seeds[:5]]
    for name in options.suite or SUITES:
        score, times_s = Score(), []
        for seed in seeds:
            shot = photograph(seed, decks[seed % len(decks)], SUITES[name])
            start_s = time.perf_counter()
            layout = shipped_reader().read(shot.image)
            times_s.append(time.perf_counter() - start_s)
            score.add(layout, shot.cards)
        print(f"{name}: {score}, {np.median(times_s) * 1000:.0f} ms a table", flush=True)


if __name__ == "__main__":
    main()
