"""Whole simulated games of Memory, mostly with boxes that tableref has never seen, and with no tap."""

import argparse
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.workers import count_right
from referee.core.game import Setup
from samples.art.paint import pick
from samples.simulator.memory.boxes import bought_box, our_box
from samples.simulator.memory.match import SimulatedMemory
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import lay_table
from samples.simulator.table.camera import View
from samples.simulator.table.surfaces import cloth, cork, wood
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from vision.core.frame import Frame

_LOOKING_S = 0.8  # for which the players look at two cards, at the least


def stage(seed: int, pairs: int, width_px: int) -> tuple[Setup, SimulatedMemory, Iterator[Frame]]:
    """Return a game's set-up, which does not say how many pairs there are, its truth and its film."""
    rng = np.random.default_rng(seed)
    px_per_mm = rng.uniform(1.4, 1.6) * width_px / 1280
    view = View(width_px, width_px * 9 // 16, px_per_mm, rng.uniform(0, 15), rng.normal(0, 2))
    kitchen = lay_table(rng, view, pick(rng, (2, 2, 3, 4)), (wood, cloth, cork), rng.uniform(0.1, 0.5), tidy=False)
    match = SimulatedMemory(rng, kitchen, (bought_box if seed % 4 else our_box)(rng, pairs), _LOOKING_S)
    frames = film(rng, kitchen.script, Camera(10, exposure_swing=0.04))
    return Setup("memory", "classic", tuple(match.scores)), match, frames


def referee(seed: int, pairs: int, width_px: int) -> tuple[bool, str]:
    """Return whether a game ended by itself on the true score, and a line on it."""
    setup, match, frames = stage(seed, pairs, width_px)
    with scratch_engine(setup, (), None) as engine:
        moves = sum(len(events) for _, events in review(frames, engine))
    played = engine.snapshot.game
    assert played
    right = played.scores == match.scores and played.outcome is not None
    return right, f"seed {seed}: {moves} events, {played.scores}: {'right' if right else f'WRONG, {match.scores}'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--pairs", type=int, default=8, choices=range(2, 13))
    parser.add_argument("--width", type=int, default=1280, help="of the picture, in pixels")
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    play = partial(referee, pairs=options.pairs, width_px=options.width)
    count_right(play, options.seed, options.games)


if __name__ == "__main__":
    main()
