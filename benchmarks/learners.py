"""Simulated learners of three skills at every drill: the share of right answers once 30 questions have been asked."""

import argparse
from statistics import mean

from referee.games.registry import DRILLS
from samples.simulator.learners import SKILLS, practise
from tabletop.trainer.packs import our_pack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=20)
    learners = parser.parse_args().learners
    for name, (game, drill) in DRILLS.items():
        figures = []
        for label, skill in SKILLS.items():
            runs = [practise(drill, our_pack(game).pool, skill, 100 + seed, 60)[30:] for seed in range(learners)]
            within = sum(0.7 <= mean(run) <= 0.9 for run in runs)
            figures.append(f"{label} {100 * mean(map(mean, runs)):.0f}% ({within} of {learners} within 70-90%)")
        print(f"{name}: {', '.join(figures)}")


if __name__ == "__main__":
    main()
