"""The running product on a simulated webcam: how soon it flags, what it misses, and what it uses."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise, takewhile
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.films import CardKey, SimulatedFilm, Truth, card_key
from benchmarks.product import cpu_s, running, status
from benchmarks.score import assign, flagged_pairs
from referee.observation.layout import Card, Layout
from samples.simulator.table.scene import TrueCard
from tabletop.weights import namer_of, shipped_perception
from vision.link import PerceptionLink
from vision.sources import Recording

Pair = frozenset[CardKey]
_STILL_S = 10


@dataclass(frozen=True)
class LiveRun:
    """What the product showed and used while it watched one film."""

    layouts: list[tuple[float, Layout]]
    """To the first viewer, by the film's own seconds."""
    frames_lost: int
    """Since the first picture was shown."""
    buffered_share: float
    """Of the frames of the last seconds."""
    peak_mb: float


@dataclass(frozen=True)
class FlagFigures:
    """How soon and how steadily the matches of a film were flagged."""

    matches: int
    from_landing_s: list[float]
    from_showing_s: list[float]
    flickered: int
    wrong_s: list[float]
    """How long each flag stood that was false, or outlasted one of its cards, even under a hand."""


def watch(film: SimulatedFilm, viewers: int) -> LiveRun:
    with running(film.path) as product:
        states = product.watch()
        next(state for _, state in states if state["cards"])
        began_s = product.film_began_s
        lost = product.frames_lost
        for _ in range(viewers - 1):
            threading.Thread(target=deque, args=(product.watch(), 0), daemon=True).start()
        during = takewhile(lambda each: each[0] < began_s + film.seconds - 0.2, states)
        layouts = [(time_s - began_s, _layout(state)) for time_s, state in during]
        times_ms = product.request("POST", "/api/reports")["reports"][-1]["times_ms"]
        buffered_share = (len(times_ms) - 1) / round(times_ms[-1] / 1000 * film.rate_hz)
        return LiveRun(layouts, product.frames_lost - lost, buffered_share, status(product.pid, "VmHWM") / 1024)


def replay(film: SimulatedFilm) -> list[tuple[float, Layout]]:
    """Return what `watch` would as its `layouts`, by the frames' times and the processor's, so under any load.

    Hands and cards each have a core, which is taken to be fast enough that no reading is skipped.
    """
    perception = shipped_perception(PerceptionLink(lambda game: namer_of(())))
    layouts = []
    free_s = 0.0
    for frame in Recording(film.path):
        began_s = time.process_time()
        tracked = perception.track_hands(frame)
        tracked_s = time.process_time()
        perception.observe_hands(tracked)
        if tracked.cards_due:
            table = perception.read_cards(frame, tracked.hand_frame).table
            free_s = max(free_s, frame.time_s + tracked_s - began_s) + time.process_time() - tracked_s
            layouts += [(free_s, table.layout)] if table else []
    return [each for each in layouts if each[0] < film.seconds]


def flags(film: SimulatedFilm, layouts: Sequence[tuple[float, Layout]]) -> FlagFigures:
    """Compare the flags that were shown with the film's truth."""
    landed_s: dict[Pair, float] = {}
    for index, truth in enumerate(film.truths):
        for pair in _twins(truth):
            landed_s.setdefault(pair, index / film.rate_hz)
    flagged_s = dict[Pair, float]()
    wrong_s = defaultdict[frozenset[int], float](float)
    flickered = set()
    for (time_s, layout), (next_s, _) in pairwise(layouts):
        truth = film.truths[int(time_s * film.rate_hz)]
        found = _assigned(layout, truth)
        flagged = flagged_pairs(layout)
        for pair, cards in _twins(truth).items():
            if frozenset(found[card].id for card in cards if card in found) in flagged:
                flagged_s.setdefault(pair, time_s)
            elif pair in flagged_s:
                flickered.add(pair)
        designs = {card.id: true.design for true, card in found.items()}
        for one, other in flagged:
            if one not in designs or designs[one] != designs.get(other):
                wrong_s[frozenset((one, other))] += next_s - time_s
    new = [pair for pair, time_s in landed_s.items() if layouts[0][0] < time_s < film.seconds - 2]
    seen = [pair for pair in new if pair in flagged_s]
    return FlagFigures(
        len(new),
        [flagged_s[pair] - landed_s[pair] for pair in seen],
        [flagged_s[pair] - max(film.shown_s[card] for card in pair) for pair in seen],
        len(flickered),
        list(wrong_s.values()),
    )


def still_table(film: Path) -> tuple[float, float, float]:
    """Return the seconds to the first cards, and the share of a core that is used with no viewer and with one."""
    launched_s = time.monotonic()
    shares = []
    with running(film) as product:
        first_s = next(time_s for time_s, state in product.watch() if state["cards"]) - launched_s
        for _ in range(2):
            time.sleep(2)
            used_s = cpu_s(product.pid)
            time.sleep(_STILL_S)
            shares.append((cpu_s(product.pid) - used_s) / _STILL_S)
            threading.Thread(target=deque, args=(product.watch(), 0), daemon=True).start()
    return first_s, shares[0], shares[1]


def decoding(film: Path) -> tuple[float, float]:
    """Return the seconds, by the wall and of a core, that OpenCV takes to decode a film and do nothing else."""
    began = np.array([time.perf_counter(), time.process_time()])
    capture = cv2.VideoCapture(str(film))
    while capture.read()[0]:
        pass
    wall_s, core_s = (time.perf_counter(), time.process_time()) - began
    return wall_s, core_s


def _layout(state: dict[str, Any]) -> Layout:
    cards = tuple(Card(card["id"], tuple(map(tuple, card["corners"]))) for card in state["cards"])
    return Layout(state["width"], state["height"], cards, tuple(map(tuple, state["groups"])))


_assigned = lru_cache(maxsize=1)(assign)


def _pair(*cards: TrueCard) -> Pair:
    return frozenset(map(card_key, cards))


@lru_cache(maxsize=1)
def _twins(truth: Truth) -> dict[Pair, tuple[TrueCard, TrueCard]]:
    return {_pair(a, b): (a, b) for a, b in combinations(truth, 2) if a.design == b.design}
