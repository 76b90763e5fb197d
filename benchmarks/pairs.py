"""Judges each pair of cards alone, with no help from other copies, and shows whether the odds mean what they say."""

import argparse
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, pairwise
from pathlib import Path

import cv2
import numpy as np

from benchmarks.tables import SUITES, shots
from tabletop.weights import shipped_reader
from vision.core.network import sigmoid
from vision.core.photos import read_photo
from vision.matching.legibility import Reading
from vision.matching.matcher import DIFFERENT, SAME

DesignsByPlace = Mapping[tuple[float, float], object]
"""The design of the card at each place of a picture."""
_BANDS = (-np.inf, -5, DIFFERENT, SAME, 5, np.inf)


def judge_alone(pictures: Iterable[tuple[np.ndarray, DesignsByPlace]]) -> tuple[np.ndarray, np.ndarray]:
    """Return each pair's log odds, and whether it is true. A card that is not found or read gives minus infinity."""
    reader = shipped_reader()
    verdicts = []
    for image, designs in pictures:
        found = reader.detector.detect(image)
        readings: dict[tuple[float, float], Reading] = {
            at: reader.read_card(image, card, found).reading
            for card in found.cards
            for at in designs
            if cv2.pointPolygonTest(card.quad.astype(np.float32), at, False) > 0
        }
        faces = {at: reading.face for at, reading in readings.items() if reading.comparable}
        for one, other in combinations(designs, 2):
            odds = reader.matcher.odds(faces[one], faces[other]) if one in faces and other in faces else -np.inf
            verdicts.append((odds, designs[one] == designs[other]))
    all_odds, true = np.array(verdicts).T
    return all_odds, true > 0


def labelled_photos(folder: Path) -> Iterator[tuple[np.ndarray, DesignsByPlace]]:
    """Yield each photo of `labels.json`, whose `cards` have a `design` and a middle `at`, in shares of the photo."""
    for name, labels in json.loads((folder / "labels.json").read_text()).items():
        image = read_photo(folder / name)
        height, width = image.shape[:2]
        cards = (card for card in labels["cards"] if card["design"] not in (None, "back") and not card["optional"])
        yield image, {(card["at"][0] * width, card["at"][1] * height): card["design"] for card in cards}


def simulated_tables(count: int, first_seed: int) -> Iterator[tuple[np.ndarray, DesignsByPlace]]:
    for suite in ("80", "55", "80-cloth", "55-cloth"):
        for shot in shots(SUITES[suite], count, first_seed):
            yield shot.image, {tuple(card.corners.mean(axis=0).tolist()): card.design for card in shot.cards}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, help="a folder of labelled photos; default: simulated tables")
    parser.add_argument("--tables", type=int, default=20, help="of each kind")
    parser.add_argument("--seed", type=int, default=1000, help="thresholds were tuned on seeds below 1000")
    options = parser.parse_args()
    pictures = labelled_photos(options.photos) if options.photos else simulated_tables(options.tables, options.seed)
    odds, true = judge_alone(pictures)
    print(
        f"pairs {(odds[true] > SAME).mean():.1%} of {true.sum()}, false {(odds[~true] > SAME).sum()} in {(~true).sum()}"
    )
    for low, high in pairwise(_BANDS):
        if (band := (low < odds) & (odds <= high)).any():
            said = sigmoid(odds[band]).mean()
            print(f"log odds {low} to {high}: {band.sum()} pairs, {said:.1%} said, {true[band].mean():.1%} true")


if __name__ == "__main__":
    main()
