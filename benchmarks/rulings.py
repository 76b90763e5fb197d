"""Scrambles and games through the running product in real time: how soon it rules, and whether as `review` does."""

import argparse
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import matches, slaps
from benchmarks.films import write_film
from benchmarks.product import running
from benchmarks.slaps import RIGS, Rig
from referee.core.game import Setup
from samples.simulator.people.filming import film
from samples.simulator.people.kitchen import Kitchen
from samples.simulator.twin_it.scrambles import TrueClaim
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.review import review
from tabletop.views.referee import referee_state
from vision.sources import Recording

_LEAD_IN_S = 2  # in which the table is first read
_AFTERWARDS_S = 6  # in which the last cards that were taken are counted


@dataclass
class Viewer:
    """What one viewer was told of a film."""

    rulings: dict[str, tuple[float, str, str | None]] = field(default_factory=dict)
    """By id: the time, verdict and player, as first announced."""
    scores: dict[str, int] = field(default_factory=dict)

    def hear(self, time_s: float, referee: dict[str, Any]) -> None:
        self.scores = referee["game"]["scores"]
        if ruling := referee["ruling"]:
            self.rulings.setdefault(ruling["id"], (time_s - _LEAD_IN_S, ruling["verdict"], ruling["player"]))

    def on_each(self, claims: Sequence[TrueClaim]) -> list[tuple[float, str, str | None]]:
        """Return the first ruling on each claim, with its delay after the last landing: infinity if none came."""
        found = []
        for claim, next_s in zip(claims, [*(each.first_s for each in claims[1:]), np.inf], strict=True):
            made = (each for each in self.rulings.values() if claim.first_s < each[0] < next_s)
            time_s, verdict, player = next(made, (np.inf, "", None))
            found.append((time_s - claim.last_s, verdict, player))
        return found


def live(path: Path, kitchen: Kitchen, setup: Setup) -> Viewer:
    viewer = Viewer()
    with running(path) as product:
        product.request("POST", "/api/game/start", setup=asdict(setup))
        next(state for _, state in product.watch() if state["referee"])
        product.request("POST", "/api/referee/seats", seats=[asdict(seat) for seat in kitchen.seats])
        start_s = product.film_began_s
        end_s = start_s + _LEAD_IN_S + kitchen.script.duration_s
        for time_s, state in takewhile(lambda told: told[0] < end_s, product.watch()):
            viewer.hear(time_s - start_s, state["referee"])
    return viewer


def reviewed(path: Path, kitchen: Kitchen, setup: Setup) -> Viewer:
    viewer = Viewer()
    with scratch_engine(setup, kitchen.seats, None) as engine:
        for time_s, _ in review(Recording(path), engine):
            viewer.hear(time_s, referee_state(engine.snapshot))
    return viewer


def compare(rig: Rig, seed: int, path: Path, *, whole_game: bool) -> tuple[list[float], int, bool]:
    """Return each claim's delay, how many get the ruling that `review` gives, and whether the scores agree."""
    if whole_game:
        rng, kitchen, match, setup = matches.stage(rig, seed)
        claims = match.claims
    else:
        rng, kitchen, claims = slaps.stage(rig, seed)
        setup = Setup("twin-it", "competitive", tuple(seat.name for seat in kitchen.seats))
    kitchen.script.duration_s += _AFTERWARDS_S
    camera = replace(rig.camera(rng), dropped_share=0)  # the file keeps no times, so it would run ahead
    frames = enumerate(film(rng, kitchen.script, camera))
    images = (frame.image for index, frame in frames for _ in range(1 if index else 1 + _LEAD_IN_S * rig.rate_hz))
    write_film(path, images, rig.rate_hz)
    now, later = (watch(path, kitchen, setup) for watch in (live, reviewed))
    both = list(zip(now.on_each(claims), later.on_each(claims), strict=True))
    return [one[0] for one, _ in both], sum(one[1:] == other[1:] for one, other in both), now.scores == later.scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rig", choices=RIGS, action="append")
    parser.add_argument("--tables", type=int, default=10, help="of five scrambles each")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.rig or RIGS:
            for kind in (kind for kind in ("tables", "games") if getattr(options, kind)):
                seeds = range(options.seed, options.seed + getattr(options, kind))
                runs = [compare(RIGS[name], n, Path(folder) / "film.avi", whole_game=kind == "games") for n in seeds]
                delays_s, alike, scores_agree = zip(*runs, strict=True)
                claims = np.concatenate(delays_s)
                ruled = claims[np.isfinite(claims)]
                print(
                    f"{name}, {len(runs)} {kind}: {len(ruled)}/{len(claims)} ruled, "
                    f"median {np.median(ruled):.2f} s, worst {ruled.max(initial=0):.2f} s; "
                    f"as review: {sum(alike)} rulings, {sum(scores_agree)} scores",
                    flush=True,
                )


if __name__ == "__main__":
    main()
