"""Trains the verifier on what the shipped detector and edge refiner make of whole drawn pictures.

`uv run --group train python -m models.training.verifier`, after either of those has changed.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from models.training.decks import PATTERN_KINDS
from models.training.layouts import side_by_side
from models.training.loop import Batch, Recipe, Stage, run
from models.training.scenes import table_scene
from samples.art.paint import log_uniform
from samples.simulator.table.scene import Shot, TrueCard
from vision.core import quads
from vision.detection.detector import CardDetector
from vision.detection.verifier import EVIDENCE

_BATCH = 256
_STEPS_A_PICTURE = 2
_LEAST_VISIBLE = 0.3
_OVERLAPS = (0.66, 0.8)  # with a true card: from wrong to right


def _net() -> nn.Module:
    return nn.Sequential(nn.Linear(EVIDENCE, 48), nn.Tanh(), nn.Dropout(0.1), nn.Linear(48, 1))


def _picture(rng: Generator) -> Shot:
    if (chance := rng.random()) < 0.25:
        return table_scene(rng, log_uniform(rng, 48, 90), kinds=PATTERN_KINDS, size=(1008, 560), with_arms=False)
    if chance < 0.65:
        return table_scene(rng, log_uniform(rng, 48, 150), 0.5, size=(1008, 560), with_arms=rng.random() < 0.5)
    card_px = log_uniform(rng, 90, 220)
    width, height = (card_px * rng.uniform((1.2, 1.3), (4.5, 3.2))).astype(int).tolist()
    return table_scene(rng, card_px, 0.8, size=(width, height), layout=side_by_side, with_arms=rng.random() < 0.2)


def _rightness(quad: np.ndarray, cards: Sequence[TrueCard]) -> float:
    near = quads.near([quad], [card.corners for card in cards])[0]
    overlaps = (quads.overlap(quad, card.corners) for card, close in zip(cards, near, strict=True) if close)
    return float(np.interp(max(overlaps, default=0), _OVERLAPS, (0, 1)))


def batches(rng: Generator) -> Iterator[Batch]:
    detector = CardDetector.load(Path(__file__).parents[1])
    pictures = list[np.ndarray]()
    while True:
        found = detector.candidates((shot := _picture(rng)).image)
        if found.fits:
            cards = [card for card in shot.cards if card.visible_share > _LEAST_VISIBLE]
            pictures.append(np.c_[found.evidence, [_rightness(fit.quad, cards) for fit in found.fits]])
        if len(pictures) > 20:
            rows = np.concatenate(pictures).astype(np.float32)
            # A picture of two cards must not count for next to nothing beside one of a hundred.
            weights = np.concatenate([np.full(len(each), len(each) ** -0.5) for each in pictures])
            for batch in rng.choice(rows, (_STEPS_A_PICTURE, _BATCH), p=weights / weights.sum()):
                yield batch[:, :-1], batch[:, -1]


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    evidence, right = batch
    return {"card": cross_entropy(net(evidence)[:, 0], right)}


RECIPE = Recipe(
    name="verifier",
    net=_net,
    batches=batches,
    losses=losses,
    stages=(Stage(4000, 1), Stage(3000, 0.01)),
    input_shape=(2, EVIDENCE),
    axes={name: {0: "count"} for name in ("evidence", "odds")},
)

if __name__ == "__main__":
    run(RECIPE)
