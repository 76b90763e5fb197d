"""How soon a viewer hears who was first: simulated scrambles, played in real time through the running product."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from itertools import takewhile
from pathlib import Path

import numpy as np

from benchmarks.films import write_film
from benchmarks.product import running
from benchmarks.slaps import RIGS, Rig, stage
from samples.simulator.people.filming import Camera, film

_LEAD_IN_S = 2  # in which the table is first read


def delays_s(rig: Rig, seed: int, path: Path) -> Iterator[float]:
    """Yield the time from each scramble's last landing to its ruling, or infinity if none came."""
    rng, kitchen, truths = stage(rig, seed)
    kitchen.script.duration_s += 1
    frames = enumerate(film(rng, kitchen.script, Camera(rig.rate_hz)))
    images = (frame.image for index, frame in frames for _ in range(1 if index else 1 + _LEAD_IN_S * rig.rate_hz))
    setup = {"game": "twin-it", "mode": "competitive", "players": [seat.name for seat in kitchen.seats]}
    shown_s: dict[str, float] = {}
    with running(write_film(path, images, rig.rate_hz)) as product:
        product.request("POST", "/api/game/start", setup=setup)
        next(state for _, state in product.watch() if state["referee"])
        product.request("POST", "/api/referee/seats", seats=[asdict(seat) for seat in kitchen.seats])
        start_s = product.film_began_s + _LEAD_IN_S
        for time_s, state in takewhile(lambda told: told[0] < start_s + kitchen.script.duration_s, product.watch()):
            if ruling := state["referee"]["ruling"]:
                shown_s.setdefault(ruling["id"], time_s - start_s)
    for truth, next_s in zip(truths, [*(each.first_s for each in truths[1:]), np.inf], strict=True):
        yield min((each for each in shown_s.values() if truth.first_s < each < next_s), default=np.inf) - truth.last_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rig", choices=RIGS, action="append")
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.rig or RIGS:
            seeds = range(options.seed, options.seed + options.tables)
            delays = [each for seed in seeds for each in delays_s(RIGS[name], seed, Path(folder) / "film.avi")]
            ruled = [each for each in delays if each < np.inf] or [np.nan]
            print(
                f"{name}: {np.isfinite(delays).sum()}/{len(delays)} ruled; "
                f"median {np.median(ruled):.2f} s, worst {max(ruled):.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
