"""Trains the detector: `uv run --group train python -m models.training.detector`."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from models.training.detector_net import DetectorNet
from models.training.detector_targets import Labelled, crop, hardest_place, label
from models.training.layouts import side_by_side
from models.training.loop import Batch, Recipe, Stage, run
from models.training.quantise import tabulate_first_layers
from models.training.scenes import surface_map, table_scene
from samples.art.paint import log_uniform, pick
from samples.simulator.table.scene import Shot
from vision.core.network import Network
from vision.core.quads import rescaled
from vision.detection.pyramid import Pyramid

_CROP_PX = 192
_TABLE_CROPS = 6
_HARD_CROPS = 6  # round places where the shipped weights err
_HARD = 0.6  # see `hardest_place`; higher leaves more that nobody could see
_MOSAICS = 4  # each holds four small whole pictures
_POOL = 3000  # scenes kept: drawing costs as much as learning, so each is cropped about 12 times


def _table(rng: Generator) -> Shot:
    """Mostly cards of a size that the detector reads, and some too small or too large, which it must learn to leave."""
    card_px = log_uniform(
        rng, *pick(rng, [(20, 76)] * 7 + [(34, 80)] * 9 + [(80, 150), (105, 250), (105, 250), (6, 16)])
    )
    return table_scene(rng, card_px, sharp_share=0.7)  # the detector mostly sees shrunken pictures


def _close_up(rng: Generator) -> Shot:
    """A whole photo of a few cards, at the coarse scale that reads them."""
    card_px = log_uniform(rng, 24, 70)
    width, height = (card_px * np.array([log_uniform(rng, 1.1, 3.6), log_uniform(rng, 1.2, 2.6)]) / 2).astype(int) * 2
    size = (int(width), int(height))
    with_arms = rng.random() < 0.15
    return table_scene(rng, card_px, 1, size=size, layout=side_by_side, with_arms=with_arms)


def _from_afar(shot: Shot, shrink: int) -> Shot:
    """Return the shot at a coarse scale, where a group of cards or a piece of the cloth may look like one card."""
    image, bare = (Pyramid(each).picture(shrink) for each in (shot.image, shot.bare))
    layers, arms, clutter = (
        each[shrink // 2 :: shrink, shrink // 2 :: shrink] for each in (shot.layers, shot.arms, shot.clutter)
    )
    cards = tuple(replace(card, corners=rescaled(card.corners, 1 / shrink)) for card in shot.cards)
    return Shot(image, cards, layers, arms, clutter, bare)


def batches(rng: Generator) -> Iterator[Batch]:
    def labelled(shot: Shot) -> Labelled:
        return label(shot, surface_map(rng, shot))

    shipped = Network(Path(__file__).parents[1] / "detector.onnx", threads=1)
    tables, close_ups = (deque((labelled(draw(rng)) for _ in range(300)), _POOL) for draw in (_table, _close_up))
    hard = deque(((each, hardest_place(each, shipped)[1]) for each in tables), _POOL // 2)
    while True:
        for _ in range(2):
            tables.append(labelled(table := _table(rng)))
            error, place = hardest_place(tables[-1], shipped)
            if error > _HARD:
                hard.append((tables[-1], place))
        close_ups.append(labelled(_close_up(rng)))
        if rng.random() < 0.5:
            close_ups.append(labelled(_from_afar(table, pick(rng, (2, 4, 4)))))
        for _ in range(2):
            crops = [crop(rng, pick(rng, tables), _CROP_PX) for _ in range(_TABLE_CROPS)]
            crops += [crop(rng, each, _CROP_PX, place) for each, place in (pick(rng, hard) for _ in range(_HARD_CROPS))]
            crops += [_mosaic(rng, close_ups) for _ in range(_MOSAICS)]
            yield [np.stack(part) for part in zip(*crops, strict=True)]


def _mosaic(rng: Generator, scenes: Sequence[Labelled]) -> tuple[np.ndarray, ...]:
    quarters = zip(*(crop(rng, pick(rng, scenes), _CROP_PX // 2) for _ in range(4)), strict=True)
    return tuple(np.vstack([np.hstack(part[:2]), np.hstack(part[2:])]) for part in quarters)


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    image, true_maps, truth = (part.permute(0, 3, 1, 2).float() for part in batch)
    maps, votes = net(image)
    card, edge, arm, cover = cross_entropy(maps, true_maps / 255, reduction="none").mean(dim=(0, 2, 3))
    score_weight, shape_weight, half_size = truth[:, 8:].unbind(1)
    off = (votes[:, 1:] - truth[:, 1:8]).abs()
    place = off[:, :2].sum(1) / half_size
    shape = off[:, 2:5].sum(1)
    angle = off[:, 5:].sum(1) / 4
    # The score learns how good the cell's own answer is, so that good votes outweigh bad ones.
    quality = torch.exp(-((place + shape + angle).detach() ** 2)).clamp(min=0.5)
    score = cross_entropy(votes[:, 0], truth[:, 0] * quality, score_weight, reduction="mean")
    shares = shape_weight / shape_weight.sum().clamp(min=100)
    return {
        "card": card,
        "edge": 4 * edge,
        "arm": 4 * arm,
        "cover": 14 * cover,
        "score": 5 * score,
        "place": (place * shares).sum(),
        "shape": (shape * shares).sum(),
        "angle": (angle * shares).sum(),
    }


RECIPE = Recipe(
    name="detector",
    net=DetectorNet,
    batches=batches,
    losses=losses,
    stages=(
        Stage(18_000, 0.55),
        Stage(18_000, 0.01),
        Stage(200, 0.45),
        Stage(10_800, 0.28),
        Stage(4_000, 0.005),
        Stage(300, 0.5),
        Stage(15_700, 0.2),
        Stage(3_000, 0.005),
    ),
    input_shape=(1, 5, _CROP_PX, _CROP_PX),
    axes={name: {0: "count", 2: f"{name}_height", 3: f"{name}_width"} for name in ("image", "maps", "votes")},
    eight_bit=True,
    finish=tabulate_first_layers,
)

if __name__ == "__main__":
    run(RECIPE)
