"""Trains the name scorer on what the shipped matcher and the fine difference make of drawn cards.

`uv run --group train python -m models.training.name_scorer`, after either of those has changed.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from models.training.loop import Batch, Recipe, Stage, run
from models.training.pairs import naming_trials
from models.training.taught_decks import BATCH, EDITIONS, decks, photographed
from samples.art.paint import pick
from vision.matching.matcher import Matcher
from vision.recognition.face_index import FaceFit, FaceIndex, LabelledFace
from vision.recognition.ink_map import InkMap
from vision.recognition.scorer import EVIDENCE, HOPELESS_COST, name_evidence

_Trial = tuple[InkMap, FaceFit, bool]
_BATCH = 512
_STEPS_A_DECK = 25
_FAMILIES_A_DECK = 4


def _net() -> nn.Module:
    return nn.Sequential(nn.Linear(EVIDENCE, 32), nn.Tanh(), nn.Dropout(0.05), nn.Linear(32, 1))


def _of_a_deck(rng: Generator) -> Iterator[_Trial]:
    """Part of a deck is taught. Each card is tried on its own picture, and on the others as if it had none."""
    pictures = pick(rng, list(decks(rng, int(rng.integers(*EDITIONS))).values()))
    pictures = pictures[rng.integers(len(pictures) - 2 * BATCH + 1) :][: 2 * BATCH]
    taught, met = (photographed(rng, pictures, rng.uniform(0.1, most)) for most in (0.6, 0.9))
    gallery = FaceIndex([LabelledFace(str(index), face) for index, face in enumerate(taught)])
    for example, face in zip(gallery.examples, met, strict=True):
        inks = InkMap.of(face)
        for fit in FaceIndex([example]).match(inks)[:1] + gallery.match(inks, without=example.label)[:2]:
            yield inks, fit, fit.label == example.label


def _trials(rng: Generator) -> Iterator[_Trial]:
    yield from _of_a_deck(rng)
    for _ in range(_FAMILIES_A_DECK):  # these are also worn, smaller, tilted or partly covered
        yield from ((inks, fit, one is other) for inks, fit, (one, other) in naming_trials(rng))


def batches(rng: Generator) -> Iterator[Batch]:
    matcher = Matcher(Path(__file__).parents[1] / "matcher.onnx")
    rows = np.empty((0, EVIDENCE + 1), np.float32)
    while True:
        hopeful = (trial for trial in _trials(rng) if trial[1].cost < HOPELESS_COST)
        new = [(*name_evidence(inks, fit, matcher), same) for inks, fit, same in hopeful]
        rows = np.vstack([rows, *new], dtype=np.float32)
        if len(rows) > 4 * _BATCH:
            for batch in rng.choice(rows, (_STEPS_A_DECK, _BATCH)):
                yield batch[:, :-1], batch[:, -1]


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    evidence, same = batch
    return {"same": cross_entropy(net(evidence)[:, 0], same)}


RECIPE = Recipe(
    name="name_scorer",
    net=_net,
    batches=batches,
    losses=losses,
    stages=(Stage(100, 2), Stage(3900, 2), Stage(1500, 0.01)),
    input_shape=(2, EVIDENCE),
    axes={name: {0: "count"} for name in ("evidence", "odds")},
)

if __name__ == "__main__":
    run(RECIPE)
