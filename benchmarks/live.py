"""How soon a viewer hears of a new match: a simulated 1080p30 film of 45 cards, played through the running product."""

import argparse
import tempfile
from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache
from itertools import combinations, islice, pairwise
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.score import assign, flagged_pairs
from benchmarks.viewer import watch
from referee.layout import Card, Layout
from samples.table.camera import View
from samples.table.scene import TrueCard
from samples.twin_it.deck import make_deck
from samples.twin_it.film import Film

_RATE_HZ = 30
_VIEW = View(1920, 1080, 1.6, tilt_deg=15)

Truth = tuple[TrueCard, ...]
Pair = frozenset[tuple[int | None, bytes]]
"""Two true cards, each by its design and place."""


def record(path: Path, seed: int, seconds: int) -> list[Truth]:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), _RATE_HZ, (_VIEW.width, _VIEW.height))
    truths = []
    for take in islice(Film(seed, make_deck(seed), _VIEW, 45, _RATE_HZ), seconds * _RATE_HZ):
        writer.write(take.frame.image)
        truths.append(take.resting)
    writer.release()
    return truths


def _layout(state: dict[str, Any]) -> Layout:
    cards = tuple(Card(card["id"], tuple(map(tuple, card["corners"]))) for card in state["cards"])
    return Layout(state["width"], state["height"], cards, tuple(map(tuple, state["groups"])))


_assigned = lru_cache(maxsize=1)(assign)


def _pair(*cards: TrueCard) -> Pair:
    return frozenset((card.design, card.corners.tobytes()) for card in cards)


def _twins(truth: Truth) -> dict[Pair, tuple[TrueCard, TrueCard]]:
    return {_pair(a, b): (a, b) for a, b in combinations(truth, 2) if a.design == b.design}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        truths = record(path := Path(folder) / "film.avi", options.seed, options.seconds)
        told = [(time_s, _layout(state)) for time_s, state in watch(path)]
    times_s = [index / _RATE_HZ for index in range(len(truths))]
    rested_s = {
        pair: time_s for time_s, truth in zip(times_s[::-1], truths[::-1], strict=True) for pair in _twins(truth)
    }
    delays_s: dict[Pair, float] = {}
    wrong_s: dict[Pair, float] = defaultdict(float)
    dropped = set()
    for (time_s, layout), (next_s, _) in pairwise(told):
        truth = truths[bisect_right(times_s, time_s) - 1]
        found, flagged = _assigned(layout, truth), flagged_pairs(layout)
        for pair, cards in _twins(truth).items():
            if frozenset(found[card].id for card in cards if card in found) in flagged:
                delays_s.setdefault(pair, time_s - rested_s[pair])
            elif pair in delays_s:
                dropped.add(pair)
        strangers = ((a, b) for a, b in combinations(found, 2) if a.design != b.design)
        for a, b in strangers:
            if frozenset((found[a].id, found[b].id)) in flagged:
                wrong_s[_pair(a, b)] += next_s - time_s
    new = [pair for pair, time_s in rested_s.items() if 0 < time_s < options.seconds - 2]
    delays = [delays_s[pair] for pair in new if pair in delays_s]
    print(f"new matches flagged {len(delays)}/{len(new)}, flags dropped {len(dropped)}")
    print(f"stale or false flags {len(wrong_s)}, the longest for {max(wrong_s.values(), default=0):.1f} s")
    print(f"rest to flag: median {np.median(delays):.2f} s, worst {max(delays):.2f} s")
    print(f"{len(told) / told[-1][0]:.0f} answers a second; {options.seconds} s of film took {told[-1][0]:.1f} s")


if __name__ == "__main__":
    main()
