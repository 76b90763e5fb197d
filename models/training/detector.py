"""Trains the detector: `uv run --group train python -m models.training.detector`."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from models.training.detector_net import DetectorNet
from models.training.detector_targets import CROP_PX, crop, label
from models.training.loop import Batch, Recipe, run
from models.training.scenes import detector_scene
from samples.paint import pick

_BATCH = 6
_POOL = 1500  # scenes kept: drawing costs as much as learning, so each is cropped about 18 times


def batches(rng: Generator) -> Iterator[Batch]:
    pool = deque((label(detector_scene(rng)) for _ in range(120)), maxlen=_POOL)
    while True:
        pool.append(label(detector_scene(rng)))
        for _ in range(3):
            crops = [crop(rng, pick(rng, pool)) for _ in range(_BATCH)]
            yield [np.stack(part) for part in zip(*crops, strict=True)]


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    image, true_maps, truth = (part.permute(0, 3, 1, 2) for part in batch)
    maps, votes = net(image)
    card, edge, arm = cross_entropy(maps, true_maps, reduction="none").mean(dim=(0, 2, 3))
    score_weight, shape_weight, half_size = truth[:, 8:].unbind(1)
    off = (votes[:, 1:] - truth[:, 1:8]).abs()
    place, shape, angle = off[:, :2].sum(1) / half_size, off[:, 2:5].sum(1), off[:, 5:].sum(1) / 4
    # The score learns how good the cell's own answer is, so that good votes outweigh bad ones.
    quality = torch.exp(-((place + shape + angle).detach() ** 2)).clamp(min=0.3)
    score = cross_entropy(votes[:, 0], truth[:, 0] * quality, score_weight, reduction="mean")
    shares = shape_weight / shape_weight.sum().clamp(min=100)
    return {
        "card": card,
        "edge": 4 * edge,
        "arm": 5 * arm,
        "score": 3 * score,
        "place": (place * shares).sum(),
        "shape": (shape * shares).sum(),
        "angle": (angle * shares).sum(),
    }


RECIPE = Recipe(
    name="detector",
    net=DetectorNet,
    batches=batches,
    losses=losses,
    steps=14_250,
    input_shape=(1, 3, CROP_PX, CROP_PX),
    axes={name: {2: f"{name}_height", 3: f"{name}_width"} for name in ("image", "maps", "votes")},
)

if __name__ == "__main__":
    run(RECIPE)
