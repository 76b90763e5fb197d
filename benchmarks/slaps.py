"""Who was first? Simulated scrambles, refereed from their pixels as `tableref review` would."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks.workers import one_core
from referee.core.calls import Call, Verdict
from referee.core.game import Setup
from referee.observation.observation import Observation
from samples.art.paint import pick
from samples.art.twin_it.deck import make_deck
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import Kitchen, lay_table
from samples.simulator.table.camera import View
from samples.simulator.table.surfaces import HELD_OUT_SURFACES, plain, wood
from samples.simulator.twin_it.scrambles import TrueClaim, write_scrambles
from tabletop.engine.events import EngineEvent
from tabletop.engine.scratch import scratch_engine
from tabletop.jobs.recorded import record, recorded
from tabletop.jobs.review import observe, referee_observations
from tabletop.weights import shipped_perception
from vision.core.frame import Frame
from vision.link import PerceptionLink

SURFACES = (*HELD_OUT_SURFACES, plain, wood)
_SCRAMBLES_A_TABLE = 5
_CLEAR_FRAMES = 3  # a race with this gap should be decided
deck = cache(make_deck)


@dataclass(frozen=True)
class Rig:
    """A camera and how it is mounted."""

    width: int
    rate_hz: int
    phone: bool = False

    def view(self, rng: np.random.Generator, players: int, least_span_mm: float = 850) -> View:
        size = (self.width, self.width * 9 // 16)
        roll_deg = rng.normal(0, 2)
        if self.phone:  # 40 cm up, so 57 cm from where it is aimed
            return View(*size, 0.75 * self.width / 566, 45, roll_deg, 0.75)
        span_mm = rng.uniform(least_span_mm, 1150) if players < 5 else rng.uniform(1200, 1350)  # or they would not fit
        return View(*size, self.width / span_mm, rng.uniform(0, 25), roll_deg)

    def camera(self, rng: np.random.Generator) -> Camera:
        shake_px = self.width * (rng.uniform(0.003, 0.008) if self.phone else pick(rng, (0, 0, 0.002)))
        return Camera(self.rate_hz, rng.uniform(0.3, 0.9), shake_px, pick(rng, (0, 0, 0.03)), rng.uniform(0, 0.06))


RIGS = {
    "720p30": Rig(1280, 30),
    "720p60": Rig(1280, 60),
    "1080p30": Rig(1920, 30),
    "1080p60": Rig(1920, 60),
    "phone": Rig(1280, 15, phone=True),
}


@dataclass(frozen=True)
class SlapResult:
    """A true claim and the call that was made on it. Either may be missing."""

    truth: TrueClaim | None
    call: Call | None
    known_s: float = 0

    @property
    def outcome(self) -> str:
        if self.truth is None or self.call is None:
            return "missed" if self.truth else "false"
        if self.call.verdict == Verdict.TOO_CLOSE:
            return "too close"
        return "right" if (self.call.verdict, self.call.player) == (self.truth.verdict, self.truth.player) else "wrong"


def stage(rig: Rig, seed: int) -> tuple[np.random.Generator, Kitchen, list[TrueClaim]]:
    """Script one table's scrambles. Half the gaps are under three frames, and the rest from three to eight."""
    rng = np.random.default_rng([seed, rig.width, rig.rate_hz])
    players = pick(rng, (2, 3, 4) if rig.phone else (2, 2, 3, 4, 4, 5, 6))
    kitchen = lay_table(rng, rig.view(rng, players), players, SURFACES, rng.uniform(0.2, 0.7), tidy=False)
    gaps = [rng.uniform(*pick(rng, ((0, _CLEAR_FRAMES), (_CLEAR_FRAMES, 8)))) for _ in range(_SCRAMBLES_A_TABLE)]
    return rng, kitchen, write_scrambles(rng, kitchen, deck(), [gap / rig.rate_hz for gap in gaps])


def paired(truths: Sequence[TrueClaim], calls: Sequence[tuple[float, Call]]) -> Iterator[SlapResult]:
    """Yield each true claim with the call at its time, and then the calls that were left over."""
    left = list(calls)
    for truth in truths:
        found = next((each for each in left if truth.first_s - 0.8 < each[1].time_s < truth.last_s + 0.3), None)
        if found:
            left.remove(found)
        yield SlapResult(truth, found[1], found[0]) if found else SlapResult(truth, None)
    yield from (SlapResult(None, call, known_s) for known_s, call in left)


def observations(
    frames: Iterable[Frame], folder: Path | None, name: str, link: PerceptionLink
) -> Iterator[Observation]:
    """Yield what perception makes of a film. That is kept in any `folder`, and the next time taken from there."""
    seen = observe(frames, shipped_perception(link))
    if folder is None:
        yield from seen
    elif (path := folder / f"{name}.jsonl.gz").exists():
        yield from recorded(path, link)
    else:
        folder.mkdir(parents=True, exist_ok=True)
        yield from record(seen, unfinished := path.with_suffix(".new"))
        unfinished.replace(path)


def calls_in(refereed: Iterable[tuple[float, list[EngineEvent]]]) -> list[tuple[float, Call]]:
    """Return each call, with the time at which it was known."""
    return [(known_s, each) for known_s, events in refereed for each in events if isinstance(each, Call)]


def referee(rig: str, seed: int, recordings: Path | None = None) -> list[SlapResult]:
    rng, kitchen, truths = stage(RIGS[rig], seed)
    setup = Setup("twin-it", "competitive", tuple(seat.name for seat in kitchen.seats))
    seen = partial(observations, film(rng, kitchen.script, RIGS[rig].camera(rng)), recordings, f"slap-{rig}-{seed}")
    with scratch_engine(setup, kitchen.seats, None) as engine:
        return list(paired(truths, calls_in(referee_observations(engine, seen))))


def report(name: str, results: Sequence[SlapResult]) -> str:
    real = [result for result in results if result.truth]
    clear = [r for r in real if r.truth and (r.truth.gap_s or 0) * RIGS[name].rate_hz >= _CLEAR_FRAMES]
    stacked = [r for r in real if r.truth and r.truth.stacked and r not in clear]
    delays_s = [r.known_s - r.truth.last_s for r in real if r.truth and r.call]
    tallies = [dict(Counter(result.outcome for result in each).most_common()) for each in (clear, stacked, results)]
    return (
        f"{name}: {len(clear)} with a gap of {_CLEAR_FRAMES} frames or more {tallies[0]}; "
        f"{len(stacked)} closer, with one hand on the other {tallies[1]}; "
        f"all {len(real)} {tallies[2]}; "
        f"ruled after a median {np.median(delays_s):.2f} s, 99% {np.quantile(delays_s, 0.99):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rig", choices=RIGS, action="append")
    parser.add_argument("--scrambles", type=int, default=500)
    parser.add_argument("--seed", type=int, default=3100, help="tune on lower seeds")
    parser.add_argument("--recordings", type=Path, help="folder in which observations are kept, to try the rules again")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.scrambles // _SCRAMBLES_A_TABLE)
    with ProcessPoolExecutor(initializer=one_core) as pool:
        for name in options.rig or RIGS:
            tables = pool.map(partial(referee, name, recordings=options.recordings), seeds)
            print(report(name, [result for table in tables for result in table]), flush=True)


if __name__ == "__main__":
    main()
