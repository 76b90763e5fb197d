"""Naming on simulated decks: how often it is right, what it makes of untaught look-alikes, and its speed."""

import argparse
import itertools
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from models.training.taught_decks import BATCH, decks, photographed
from samples.art.rainbow_rummy import deck
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.table.scene import TrueCard
from samples.simulator.table.spreads import spread
from tableref.teaching import teach_folder
from tabletop.decks.batch import Batch
from tabletop.decks.deck import Deck
from tabletop.weights import namer_of
from vision.core import quads
from vision.core.frame import Frame
from vision.recognition.face_index import LabelledFace

_MOST_BATCHES = 8
_UNTAUGHT = 0.15  # of each deck


def accuracy(seeds: range) -> None:
    counts: dict[str, Counter[str]] = {}
    for seed in seeds:
        rng = np.random.default_rng(seed)
        for kind, pictures in decks(rng, seed).items():
            taught = rng.random(len(pictures)) > _UNTAUGHT
            examples = [
                LabelledFace(str(n), face) for n, face in enumerate(photographed(rng, pictures, 0.3)) if taught[n]
            ]
            namer = namer_of(examples)
            count = counts.setdefault(kind, Counter())
            for n, label in enumerate(map(namer.label, photographed(rng, pictures, 0.5))):
                said = "unsure" if label is None else "right" if label == str(n) else "wrong"
                count[f"{'taught' if taught[n] else 'untaught'} {said}"] += 1
    for kind, count in counts.items():
        print(f"{kind}: {dict(sorted(count.items()))}")


def teaching(seeds: range) -> None:
    """Count the taps that teach Rainbow Rummy's 55 cards and a back. A card that is left out is laid again."""
    for seed in seeds:
        rng = np.random.default_rng(seed)
        left = rng.permutation([*deck.CARDS, "back"]).tolist()
        taught = Deck("Taught", "rainbow-rummy")
        count = Counter[str]()
        while (labels := left[:BATCH]) and count["batches"] < _MOST_BATCHES:
            shot = spread(rng, [boxes.face(label, seed) for label in labels], rng.uniform(85, 110), 0.3)
            batch = Batch.of(Frame(shot.image, 0), taught)
            outlines = (np.array(card.corners) for card in batch.cards)
            true = [labels[max(shot.cards, key=partial(_overlap, outline)).design or 0] for outline in outlines]
            taught = _name_batch(batch, true, taught, count)
            found = Counter(true[index] for group in batch.groups for index in group.cards)
            left = [*left[BATCH:], *(Counter(labels) - found).elements()]
        print(f"teaching box {seed}: {dict(count)}, {len(left)} cards left out")


def _name_batch(batch: Batch, true: Sequence[str], taught: Deck, count: Counter[str]) -> Deck:
    """Answer as on the page, and return the deck. Each name that is tapped in has the others proposed afresh."""
    vocabulary = taught.vocabulary
    assert vocabulary
    count.update(batches=1, taps=2)  # one to look, and one to accept
    accepted = []
    for place, group in enumerate(batch.groups):
        label = true[group.cards[0]]
        words = {trait.name: word for trait, word in vocabulary.words_of(label).items()}
        proposed = batch.groups[place].proposed
        said = group.known or (len(proposed) == len(vocabulary.traits) and " ".join(proposed.values()))
        count.update(mixed_groups=any(true[index] != label for index in group.cards))
        if said == label:
            accepted += batch.pictures(group.cards, label)
            continue
        to_tap = max(len(words.items() - proposed.items()), 1)
        count.update(taps=2 * to_tap if said else to_tap, misnamed=bool(said), asked=not said)
        taught = taught.with_pictures(*batch.pictures(group.cards, label))
        batch = batch.proposed_by(taught)
    return taught.with_pictures(*accepted)


def _overlap(outline: np.ndarray, card: TrueCard) -> float:
    return quads.overlap(outline, card.corners)


def speed(seed: int) -> None:
    rng = np.random.default_rng(seed)
    pictures = list(itertools.chain(*decks(rng, seed).values(), *decks(rng, seed + 1).values()))[:250]
    twice = [face for _ in range(2) for face in photographed(rng, pictures, 0.3)]
    namer = namer_of([LabelledFace(str(n % len(pictures)), face) for n, face in enumerate(twice)])
    times_ms = []
    assert namer.bar < np.inf  # worked out once for a deck, so not timed
    for face in list(photographed(rng, pictures, 0.5)):
        start_s = time.process_time()
        namer.label(face)
        times_ms.append((time.process_time() - start_s) * 1000)
    mean_ms = statistics.fmean(times_ms)
    median_ms = statistics.median(times_ms)
    print(f"naming against {len(twice)} pictures: mean {mean_ms:.1f} ms, median {median_ms:.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        for n in range(160):
            (label := Path(folder, "cards", str(n // 2))).mkdir(parents=True, exist_ok=True)
            cv2.imwrite(str(label / f"{n}.jpg"), spread(rng, [pictures[n // 2]], 300, 0.3).image)
        start_s = time.perf_counter()
        teach_folder(Path(folder, "cards"), Path(folder, "timed.deck"), None, None)
        print(f"teaching 160 photos: {time.perf_counter() - start_s:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1000, help="tune on seeds below 1000")
    options = parser.parse_args()
    accuracy(range(options.seed, options.seed + options.editions))
    teaching(range(options.seed, options.seed + options.editions))
    speed(options.seed)


if __name__ == "__main__":
    main()
