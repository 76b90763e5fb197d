"""Whole simulated games of Illusion, refereed from their pixels as `tableref review` would, with no tap."""

import argparse
from itertools import pairwise

import numpy as np

from benchmarks.workers import count_right
from referee.core.game import Setup
from samples.art.paint import pick
from samples.simulator.illusion.match import SimulatedIllusion
from samples.simulator.illusion.rows import random_inks
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import lay_table
from samples.simulator.table.camera import View
from samples.simulator.table.surfaces import cloth, cork, wood
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from tabletop.storage.position import Played

_RATE_HZ = 8  # as a webcam in a dim room
_CLEAR_GAP = 2  # points


def referee(seed: int) -> tuple[bool, str]:
    """Return whether every round of a game and its score were right, and a line on it."""
    rng = np.random.default_rng(seed)
    view = View(1280, 720, rng.uniform(1.55, 1.75), rng.uniform(0, 15), rng.normal(0, 2))
    kitchen = lay_table(rng, view, pick(rng, (2, 3)), (wood, cloth, cork), rng.uniform(0.1, 0.5))
    match = SimulatedIllusion(rng, kitchen, random_inks(rng), seed, 2.5)
    with scratch_engine(Setup("illusion", "short", tuple(match.scores)), kitchen.seats, 0) as engine:
        frames = film(rng, kitchen.script, Camera(_RATE_HZ, exposure_swing=0.04))
        events = [event for _, news in review(frames, engine) for event in news]
    game = engine.snapshot.scoresheet
    assert game
    rounds = " ".join(event.move["kind"] for event in events if isinstance(event, Played)).split("turn-arrow")[1:]
    lengths = [1 + kinds.count("insert") for kinds in rounds]
    true_lengths = [len(row) for row in match.rows]
    measured = sum(kinds.rstrip().endswith("measured") for kinds in rounds)
    close = sum(abs(min(b - a for a, b in pairwise(row))) < _CLEAR_GAP for row in match.rows)
    line = f"seed {seed}: rows {lengths} of {true_lengths}; {game['scores']} of {match.scores}"
    line += f"; {measured} settled by measuring, and {close} hang on close neighbours"
    return lengths == true_lengths and game["scores"] == match.scores, line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    count_right(referee, options.seed, options.games)


if __name__ == "__main__":
    main()
