"""Who was first, in any slap game? Simulated races for one place, found with no game and no seats."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, permutations

import numpy as np

from benchmarks.slaps import SURFACES, Rig
from benchmarks.workers import one_core
from referee.core.calls import Call, Verdict
from referee.core.seats import hours_apart
from samples.art.paint import pick
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import Kitchen, lay_table
from samples.simulator.people.snap import Prize, SnapTable, TrueRace
from samples.simulator.table.camera import View
from tabletop.jobs.races import RaceFinder
from tabletop.weights import shipped_hand_detector
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg
from vision.tracking.pace import measure_pace

_PLAYED_HZ = 30
_FAST_HZ = 240
_CLEAR_S = 3 / _PLAYED_HZ  # a race with this gap should be decided
_FALSE_GAP_S = 0.06  # by which a stated gap may be out
_TURNING_S = 20  # at each table
HAND_HELD = ("30", "60", "240", "240 slowed", "240 slowed in the middle")
"""Frames a second. A slowed film plays at 30, and does not say so."""


@dataclass(frozen=True)
class Staged:
    """A film and its truth."""

    frames: Iterable[Frame]
    kitchen: Kitchen
    race: TrueRace | None
    declared: bool = True
    """Whether its times are known to be those of life, as a live camera's are."""


def _table(rng: np.random.Generator, view: View, players: int) -> tuple[Kitchen, SnapTable]:
    kitchen = lay_table(rng, view, players, SURFACES, rng.uniform(0.2, 0.7), tidy=False)
    return kitchen, SnapTable(rng, kitchen, pick(rng, list(Prize)))


def _mounted(rng: np.random.Generator, width: int) -> tuple[Kitchen, SnapTable, Camera]:
    rig = Rig(width, _PLAYED_HZ)
    players = pick(rng, (2, 2, 3, 4, 4, 5, 6))
    return *_table(rng, rig.view(rng, players), players), rig.camera(rng)


def mounted_race(width: int, seed: int) -> Staged:
    """Film a race with a gap of up to 300 ms. Every third race follows on a card that has just been turned."""
    rng = np.random.default_rng([seed, 1])
    kitchen, table, camera = _mounted(rng, width)
    first_s = table.turn(0.1, kitchen.players[0]) + rng.uniform(0.35, 0.8) if seed % 3 == 0 else 0.5
    race = table.race(first_s, rng.uniform(0, 0.3))
    return Staged(film(rng, kitchen.script, camera), kitchen, race)


def turning_cards(width: int, seed: int) -> Staged:
    rng = np.random.default_rng([seed, 2])
    kitchen, table, camera = _mounted(rng, width)
    table.turn_cards(_TURNING_S)
    return Staged(film(rng, kitchen.script, camera), kitchen, None, declared=False)


def hand_held_race(width: int, seed: int) -> Staged:
    """Film a race with a gap of 100 to 300 ms. The kinds of `HAND_HELD` take turns, and half are upright."""
    rng = np.random.default_rng([seed, 3])
    kind = HAND_HELD[seed % len(HAND_HELD)]
    size = pick(rng, ((width, width * 9 // 16), (width * 9 // 16, width)))
    view = View(*size, width / rng.uniform(850, 1100), rng.uniform(0, 25), rng.normal(0, 4), 1.1 * width / size[0])
    kitchen, table = _table(rng, view, pick(rng, (2, 2, 3, 4)) if size[0] == width else 2)
    race = table.race(0.6, rng.uniform(0.1, 0.3))
    camera = Camera(int(kind.split()[0]), rng.uniform(0.3, 0.9), sway=rng.uniform(0.005, 0.02))
    shoot = partial(film, rng, kitchen.script, camera)
    if kind.endswith("middle"):
        frames = _slowed(shoot, race.first_s - rng.uniform(0.05, 0.4), race.first_s + rng.uniform(0.35, 0.7))
    elif kind.endswith("slowed"):
        frames = _slowed(shoot, 0, np.inf)
    else:
        frames = shoot(count(step=4 if kind == "240" else 1))  # as a `Recording` gives them
    return Staged(frames, kitchen, race, declared=kind == "240")


def _slowed(shoot: Callable[[Iterable[int]], Iterator[Frame]], start_s: float, end_s: float) -> Iterator[Frame]:
    """Yield a fast camera's film as a phone shares it: each frame of that span, and every eighth of the rest."""
    kept = (tick for tick in count() if start_s <= tick / _FAST_HZ < end_s or tick % (_FAST_HZ // _PLAYED_HZ) == 0)
    return (replace(frame, time_s=index / _PLAYED_HZ) for index, frame in enumerate(shoot(kept)))


def compressed(frames: Iterable[Frame]) -> list[Frame]:
    """Return the frames as JPEGs, so that a film can be held and read twice."""
    return [packed for frame in frames if (packed := Frame.of_jpeg(to_jpeg(frame.image, 90), frame.time_s))]


def outcomes(staged: Staged, finder: RaceFinder, calls: Sequence[Call]) -> list[str]:
    """Return what came of the race, and then a word for each call too many and for a gap that is not true."""
    if not (race := staged.race):
        return ["false race"] * len(calls)
    if not calls:
        return ["missed"]
    call, *others = calls
    first = call.races[0].hands[0][1]
    hands = call.races[0].hands
    arms = [next(each.clock for name, each in hands if name == player) for player in dict(hands)][: len(race.players)]
    owners = permutations(race.players, len(arms))
    player = min(
        owners, key=lambda each: sum(hours_apart(p.clock, arm) ** 2 for p, arm in zip(each, arms, strict=True))
    )[0]
    if call.verdict == Verdict.TOO_CLOSE:
        found = ["too close"]
    elif call.verdict != Verdict.WON or player is not race.players[0]:
        found = ["wrong"]
    elif not finder.is_timed(call) or not (rival := call.races[0].rival):
        found = ["right", "no gap"]
    else:
        found = ["right"] + ["false gap"] * int(abs(rival.landed_s - first.landed_s - race.gap_s) > _FALSE_GAP_S)
    return found + ["false race"] * len(others)


STAGES = {"races": mounted_race, "turning": turning_cards, "hand-held": hand_held_race}


def referee(stage: str, width: int, seed: int) -> tuple[str, list[str]]:
    """Return the kind of one film, and its `outcomes`."""
    staged = STAGES[stage](width, seed)
    frames = compressed(staged.frames)
    finder = RaceFinder(None if staged.declared else measure_pace(frames, shipped_hand_detector()))
    calls = [found for found in finder.calls(finder.observe(frames)) if isinstance(found, Call)]
    if staged.race is None:
        kind = f"{_TURNING_S} s of turning cards"
    elif stage == "races":
        kind = "a gap of three frames or more" if staged.race.gap_s >= _CLEAR_S else "a smaller gap"
    else:
        kind = f"hand-held at {HAND_HELD[seed % len(HAND_HELD)]}"
    return kind, outcomes(staged, finder, calls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for stage, films in zip(STAGES, (500, 30, 120), strict=True):
        parser.add_argument(f"--{stage}", dest=stage, type=int, default=films, help="how many films")
    parser.add_argument("--width", type=int, default=640)
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    with ProcessPoolExecutor(initializer=one_core) as pool:
        for stage in STAGES:
            seeds = range(options.seed, options.seed + getattr(options, stage))
            results = list(pool.map(partial(referee, stage, options.width), seeds))
            for kind, films in sorted(Counter(kind for kind, _ in results).items()):
                tally = Counter(word for each, words in results if each == kind for word in words)
                print(f"{films} films, {kind}: {dict(tally.most_common())}", flush=True)


if __name__ == "__main__":
    main()
