"""Trains the edge refiner: `uv run --group train python -m models.training.edge_refiner`."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from models.training.loop import Batch, Recipe, run
from models.training.scenes import table_scene
from samples.other_cards import KINDS, pattern_card
from samples.paint import log_uniform, pick
from samples.table.scene import Shot
from vision import quads
from vision.detection import sides

_CARDS_A_BATCH = 32
_KINDS = (*KINDS, *[pattern_card] * 6)  # edge-to-edge patterns have the hardest edges
_POOL = 1000
_ROWS = sides.SAMPLES // 4


class EdgeRefinerNet(nn.Module):
    """A strip across a card's side to a logit for each of `sides.LINES`, against 0 for "no edge shows here"."""

    def __init__(self) -> None:
        super().__init__()
        convolutions = (
            nn.Conv2d(3, 16, (4, 3), (2, 1), 1, bias=False),
            nn.Conv2d(16, 24, (4, 3), (2, 1), 1, bias=False),
            *(nn.Conv2d(24, 24, 3, 1, reach, reach, bias=False) for reach in ((1, 1), (1, 3), (2, 6))),
        )
        blocks = [nn.Sequential(layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU()) for layer in convolutions]
        self.near, self.far = nn.Sequential(*blocks[:2]), nn.ModuleList(blocks[2:])
        self.evidence = nn.Conv2d(24, 1, (1, 3), padding=(0, 1))
        self.averages = nn.Buffer(torch.from_numpy(sides.line_averages(_ROWS)) * _ROWS)
        self.prior = nn.Buffer(torch.from_numpy(-2 * abs(sides.LINES).sum(axis=1) - 3).float())

    def forward(self, strips: Tensor) -> Tensor:
        logs = torch.log(strips + 24)
        features = self.near((logs - logs.mean(dim=(2, 3), keepdim=True)) * 3)
        for block in self.far:
            features = features + block(features)
        logits: Tensor = self.evidence(features).flatten(1) @ self.averages + self.prior
        return logits


def _example(rng: Generator, shot: Shot) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A rough outline's four strips, the true line across each, and whether that edge shows."""
    card = pick(rng, [card for card in shot.cards if card.visible_share > 0.5])
    width_px = quads.width(card.corners)
    reach_px = max(width_px * pick(rng, (0.14, 0.14, log_uniform(rng, 0.04, 0.14))), 4) * rng.uniform(0.85, 1.15)
    error = (rng.standard_t(4, (4, 1)) + rng.standard_t(4, (4, 2)) * 0.6) * pick(rng, (0.05, 0.15, 0.3))
    rough = sides.moved(card.corners, error.clip(-0.9, 0.9), reach_px)
    astray = rng.random() < 0.06
    if astray:
        rough = rough + rng.uniform(0.3, 2, 2) * rng.choice((-1, 1), 2) * width_px
    true_normals, ends = sides.outward(card.corners), np.stack([rough, rough[[1, 2, 3, 0]]], axis=1)
    gaps_px = ((card.corners[:, None] - ends) * true_normals[:, None]).sum(axis=2)
    lines = gaps_px / (true_normals * sides.outward(rough)).sum(axis=1, keepdims=True) / reach_px
    own = (shot.layers == card.layer).astype(np.uint8)
    shows = sides.strips(own, card.corners, 2)[:, :, 0].mean(axis=1) > 0.2
    middles = (card.corners + card.corners[[1, 2, 3, 0]]) / 2
    shows &= ((middles > 0) & (middles < len(own))).all(axis=1) & (not astray)
    strips = sides.strips(shot.image, rough, reach_px)[..., rng.permutation(3)]
    if rng.random() < 0.5:
        strips, lines = strips[:, ::-1], lines[:, ::-1]
    return strips, lines.clip(-1, 1).astype(np.float32), shows


def batches(rng: Generator) -> Iterator[Batch]:
    pool: deque[Shot] = deque(maxlen=_POOL)
    while True:
        shot = table_scene(rng, log_uniform(rng, 42, 130), kinds=_KINDS)
        if any(card.visible_share > 0.5 for card in shot.cards):
            pool.append(shot)
        for _ in range(2 if len(pool) > 40 else 0):
            examples = [_example(rng, pick(rng, pool)) for _ in range(_CARDS_A_BATCH)]
            yield [np.concatenate(part) for part in zip(*examples, strict=True)]


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    strips, lines, shows = batch
    logits = net(strips.float().permute(0, 3, 1, 2))
    steps_off = (torch.from_numpy(sides.LINES).float() - lines[:, None]) / sides.STEP
    wanted = (-steps_off.square().sum(dim=2) / (2 * 0.55**2)).softmax(dim=1) * shows[:, None]
    log_chances = torch.cat([logits, torch.zeros(len(logits), 1)], dim=1).log_softmax(dim=1)
    return {"line": -(torch.cat([wanted, ~shows[:, None]], dim=1) * log_chances).sum(dim=1).mean()}


RECIPE = Recipe(
    name="refiner",
    net=EdgeRefinerNet,
    batches=batches,
    losses=losses,
    steps=3000,
    input_shape=(4, 3, sides.SAMPLES, sides.SAMPLES),
    axes={"strips": {0: "count"}, "lines": {0: "count"}},
)

if __name__ == "__main__":
    run(RECIPE)
