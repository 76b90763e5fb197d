"""Every target of accuracy and speed in one run, beside two baselines: decoding alone, and the usual recipe."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

import tableref
from benchmarks import live, recipe
from benchmarks.films import make_film
from benchmarks.pairs import judge_alone, labelled_photos
from benchmarks.score import LayoutScore
from benchmarks.tables import SUITES, shots
from samples.art.twin_it.deck import make_deck
from samples.simulator.table.arrange import grid
from samples.simulator.table.camera import View, random_exposure
from samples.simulator.table.rooms import random_table
from samples.simulator.table.scene import Scene
from samples.simulator.table.surfaces import oak
from samples.simulator.twin_it.tables import PhotoConditions, deal
from tabletop.doctor.pipeline import median_ms
from tabletop.weights import shipped_reader
from vision.core.jpeg import to_jpeg
from vision.core.photos import read_photo
from vision.detection.detector import Detections
from vision.matching.matcher import SAME

_TABLEREF = [sys.executable, "-m", "tableref"]
_WRONG_FOR_S = 0.5  # the target for any one flag
_PHOTO_TARGETS: dict[str, dict[str, float]] = {
    "tables": {"recall": 0.998, "precision": 0.996, "perfect_tables": 0.945, "pair_recall": 0.983, "false_pairs": 0},
    "art": {"recall": 0.995, "perfect_tables": 0.9, "pair_recall": 0.98, "false_pairs": 0},
    "close": {"perfect_tables": 0.944, "false_pairs": 0},
    "tiles": {"pair_recall": 0.95, "false_pairs": 2},
}


class Figure(NamedTuple):
    """One row of the printed table."""

    figure: str
    target: str
    ours: str
    decoding: str = ""
    recipe: str = ""


def _photos(scorer: Path) -> Iterator[Figure]:
    def scored(command: list[str], suite: str) -> dict[str, str]:
        environment = {**os.environ, "TABLEREF": shlex.join(command)}
        line = subprocess.check_output([sys.executable, scorer, suite], env=environment, text=True)
        return dict(each.split() for each in line.removeprefix(f"{suite}:").split(","))

    for suite, targets in _PHOTO_TARGETS.items():
        ours = scored(_TABLEREF, suite)
        usual = scored([sys.executable, "-m", "benchmarks.recipe"], suite) if suite == "tables" else {}
        for name, target in targets.items():
            yield Figure(f"{suite}: {name}", str(target), ours[name], recipe=usual.get(name, ""))
    odds, true = judge_alone(labelled_photos(scorer.parent / "photos" / "tiles"))
    yield Figure(
        "tiles, each pair alone: flagged; false",
        "95%; 2",
        f"{(odds[true] > SAME).mean():.1%}; {(odds[~true] > SAME).sum()}",
    )


def _look_alikes(tables: int) -> Iterator[Figure]:
    for suite, target in {"80": "95%", "55": "85%", "80-cloth": "95%", "55-cloth": "85%"}.items():
        ours = LayoutScore()
        usual = LayoutScore()
        scores = ours, usual
        for shot in shots(SUITES[suite], tables):
            ours.add(shipped_reader().read(shot.image), shot.cards)
            usual.add(recipe.read(shot.image), shot.cards)
        figures = {
            "tables wholly right": [f"{each.tables_right} of {each.tables}" for each in scores],
            "cards found": [f"{each.cards_found / each.cards:.1%}" for each in scores],
            "pairs flagged": [f"{each.pairs_found / each.pairs:.1%}" for each in scores],
            "false pairs": [f"{each.false_pairs} in {each.non_pairs:,}" for each in scores],
        }
        for index, (name, (our, its)) in enumerate(figures.items()):
            yield Figure(f"simulated, {suite}: {name}", "" if index else target, our, recipe=its)


def _scans(folder: Path) -> Iterator[Figure]:
    times_ms = []
    for shot in shots(PhotoConditions(), 9):
        (path := folder / "table.jpg").write_bytes(to_jpeg(shot.image))
        outlines = [np.array(card.corners) for card in tableref.scan(path).cards]
        works = partial(tableref.scan, path), partial(read_photo, path), partial(recipe.match, shot.image, outlines)
        matching = partial(_match, shot.image, shipped_reader().detector.detect(shot.image))
        times_ms.append([median_ms(work) for work in (*works, matching)])
    ours, decoding, usual, our_matching = np.median(times_ms, axis=0)
    yield Figure("scan, warm, 1080p, 45 cards", "250 ms", f"{ours:.0f} ms", f"{decoding:.0f} ms", f"{usual:.0f} ms")
    yield Figure("times faster than the recipe's matching", "5", f"{usual / ours:.1f}")
    yield Figure("the same, for our own matching alone", "", f"{usual / our_matching:.1f}")
    few, more, most = (median_ms(partial(tableref.scan, _crowd(folder, n))) for n in (45, 135, 450))
    yield Figure("135 cards against 45", "4 times", f"{more / few:.1f} times")
    yield Figure("450 cards in 4K against 45", "15 times", f"{most / few:.1f} times")


def _match(image: np.ndarray, detections: Detections) -> None:
    reader = shipped_reader()
    size = (image.shape[1], image.shape[0])
    reader.lay_out(
        size, {number: reader.read_card(image, card, detections) for number, card in enumerate(detections.cards)}
    )


def _crowd(folder: Path, count: int) -> Path:
    """Write a photo of our cards, 80 px wide, in rows. 450 take more than three boxes, so most have twins."""
    rng = np.random.default_rng(count)
    deck = make_deck()
    view = View(1920, 1080, 1.6)
    view = replace(view, width=3840, height=2160) if count > 135 else view
    scene = Scene(random_table(rng, view, [oak]))
    cards = [card for _ in range(4) for card in deal(rng, deck, 135)]
    scene.lay(*grid(rng, cards[:count], round(np.sqrt(count * 1.67)), 16))
    (path := folder / f"{count}.jpg").write_bytes(to_jpeg(scene.shoot(rng, random_exposure(rng, view, 0.3)).image))
    return path


def _review(folder: Path) -> Iterator[Figure]:
    film = make_film(folder, 1080, 60, 60)
    command = [*_TABLEREF, "review", str(film.path), "--seats", "Fox@6,Owl@12,Bear@3,Hare@9", "--json"]
    ours_s = median_ms(lambda: subprocess.run(command, capture_output=True, check=True), 1) / 1000
    decoding_s = live.decoding(film.path)[0]
    taken = f"{ours_s:.1f} s, {ours_s / decoding_s:.2f} times"
    yield Figure("review of a minute at 1080p60", "1.5 times", taken, f"{decoding_s:.1f} s")


def _live(folder: Path) -> Iterator[Figure]:
    films = {"1080p30": make_film(folder, 1080, 30, 600), "720p60": make_film(folder, 720, 60, 20)}
    watched = {name: live.watch(film, viewers=3) for name, film in films.items()}
    film = films["1080p30"]
    for how, layouts in {"live": watched["1080p30"].layouts, "by frame times": live.replay(film)}.items():
        flags = live.flags(film, layouts)
        flagged = f"{len(flags.from_landing_s)} of {flags.matches}; {flags.flickered}"
        yield Figure(f"{how}: flagged; flickered", "", flagged)
        lasting = ", ".join(f"{wrong_s:.1f} s" for wrong_s in sorted(flags.wrong_s) if wrong_s > _WRONG_FOR_S)
        yield Figure(f"{how}: flags that were false or stale for over {_WRONG_FOR_S} s", "none", lasting or "none")
        for since, target, delays_s in (
            ("landing", "", flags.from_landing_s),
            ("showing", "100, 250 ms", flags.from_showing_s),
        ):
            delays = "{:.0f}, {:.0f} ms".format(*np.quantile(delays_s, (0.5, 0.95)) * 1000)
            yield Figure(f"{how}: flag after {since}: median, 95%", target, delays)
    for name, each in watched.items():
        yield Figure(
            f"{name}, three viewers: frames lost; buffered", "0; all", f"{each.frames_lost}; {each.buffered_share:.0%}"
        )
    yield Figure("memory at its peak", "700 MB", f"{max(each.peak_mb for each in watched.values()):.0f} MB")


def _still(folder: Path) -> Iterator[Figure]:
    film = make_film(folder, 1080, 30, 1)
    launch_s, alone, viewed = live.still_table(film.path)
    capture = f"{median(live.decoding(film.path)[1] for _ in range(9)) / film.seconds:.0%}"
    yield Figure("a still table: share of a core", "15% more", f"{alone:.0%}", capture)
    yield Figure("the same, with a viewer", "", f"{viewed:.0%}", capture)
    yield Figure("launch to the first cards", "3 s", f"{launch_s:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scorer", type=Path, help="score_photos.py, beside its photos")
    parser.add_argument("--tables", type=int, default=50, help="simulated tables at each size")
    parser.add_argument("--films", type=Path, help="keep the films in this folder, for the next run")
    parser.add_argument("--only", action="append", choices=["photos", "tables", "scan", "review", "live", "still"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.films or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        parts = {
            "photos": _photos(options.scorer) if options.scorer else [Figure("real photos", "", "give --scorer")],
            "tables": _look_alikes(options.tables),
            "scan": _scans(Path(scratch)),
            "review": _review(folder),
            "live": _live(folder),
            "still": _still(folder),
        }
        print("| | target | tableref | decoding alone | the recipe |\n|---|---|---|---|---|")
        for row in (row for name in options.only or parts for row in parts[name]):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
