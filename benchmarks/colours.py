"""Shares, error bars and challenges, on simulated photographs of rows. Each is read as `tableref scan` would."""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from benchmarks.workers import one_core
from referee.core.game import Illegal, Setup
from referee.games.illusion.commands import RowCommands
from referee.games.illusion.order import Order
from referee.games.illusion.reading import read_row
from referee.observation.colours import Colour
from samples.art.paint import pick
from samples.simulator.illusion.rows import RowPhoto, dealt, shoot_row
from tabletop.engine.scratch import scratch_engine
from tabletop.weights import shipped_colour_tracker, shipped_perception
from vision.core import quads
from vision.core.frame import Frame

_CLEAR_GAP = 2  # points
_EDITIONS = 3


@dataclass(frozen=True)
class RowResult:
    """How one photo of a row was measured and judged."""

    errors: list[tuple[float, float]]
    """For each colour of each card that was found: how far out it is, and its error bar."""
    missed: int
    clear: bool
    """All neighbours are two points apart or more."""
    outcome: str


def stage(seed: int, width_px: int, count: int | None = None) -> RowPhoto:
    """Return a photo of a row. Every second has no close neighbours, and seeds from 1000 have decks of their own."""
    rng = np.random.default_rng([seed, width_px])
    colour = pick(rng, tuple(Colour))
    count = count or int(rng.integers(2, 11 if width_px > 100 else 16))
    cards = dealt(rng, count, colour, 1 + seed % _EDITIONS + _EDITIONS * (seed >= 1000), _CLEAR_GAP * (seed % 2))
    return shoot_row(rng, cards, colour, width_px, rng.uniform(0.1, 0.6))


def judge(row: RowPhoto) -> RowResult:
    table = shipped_colour_tracker().update(Frame(row.shot.image, 0))
    errors = []
    missed = 0
    for card, corners in zip(row.cards, row.corners, strict=True):
        found = [each for each in table.layout.cards if quads.overlap(np.array(each.corners), corners) > 0.6]
        shares = table.measures[found[0].id].shares if found else {}
        errors += [(abs(share.percent - card.percents[c]), share.error_percent) for c, share in shares.items()]
        missed += not found
    steps = [b - a for a, b in pairwise(card.printed(row.colour) for card in row.cards)]
    truth = Order.IN_ORDER if min(steps) >= 0 else Order.OUT_OF_ORDER
    reading = read_row(table)
    undecided = reading is None or reading.order == Order.TOO_CLOSE
    outcome = "undecided" if undecided else "right" if reading and reading.order == truth else "wrong"
    return RowResult(errors, missed, min(map(abs, steps)) >= _CLEAR_GAP, outcome)


def _run(width_px: int, seed: int) -> RowResult:
    return judge(stage(seed, width_px))


def timed(row: RowPhoto) -> tuple[float, float]:
    """Return the seconds for the first reading of a row, and from a later tap on Challenge to the stored ruling."""
    with scratch_engine(Setup("illusion", "short", ("Fox", "Owl")), (), None) as engine:
        perception = shipped_perception(engine.run(lambda referee: referee.attach("photo")))
        marks_s = []
        for time_s in range(12):
            marks_s.append(time.perf_counter())
            engine.observe(perception.read_cards(Frame(row.shot.image.copy(), time_s)))
        tapped_s = time.perf_counter()
        with suppress(Illegal):
            engine.run(lambda each: RowCommands(each.active.observer, each.game, each.scorekeeper).challenge())
        engine.observe(perception.read_cards(Frame(row.shot.image, 12)))
        game = engine.snapshot.scoresheet
        judged = game and game["recent"] and game["recent"][0]["move"]["kind"] == "measured"
        return marks_s[1] - marks_s[0], time.perf_counter() - tapped_s if judged else np.inf


def report(width_px: int, results: list[RowResult]) -> str:
    errors, bars = np.array([each for result in results for each in result.errors]).T
    clear = [result for result in results if result.clear]
    tallies = [dict(Counter(result.outcome for result in each).most_common()) for each in (results, clear)]
    return (
        f"{width_px} px: {len(errors) // 4} cards, {sum(result.missed for result in results)} missed; "
        f"mean error {errors.mean():.2f}, within 1.0 {(errors <= 1).mean():.1%}; "
        f"median bar {np.median(bars):.2f}, covering {(errors <= bars).mean():.1%}; "
        f"{len(results)} challenges {tallies[0]}; {len(clear)} with clear gaps {tallies[1]}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=500, help="at each width")
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    with ProcessPoolExecutor(initializer=one_core) as pool:
        for width_px in (150, 90):
            results = list(pool.map(partial(_run, width_px), range(options.seed, options.seed + options.rows)))
            print(report(width_px, results), flush=True)
    found_s, answered_s = np.median([timed(stage(options.seed + number, 150, 10)) for number in range(9)], axis=0)
    print(f"10 cards at 150 px: found and measured in {found_s * 1000:.0f} ms, answered in {answered_s * 1000:.0f} ms")


if __name__ == "__main__":
    main()
