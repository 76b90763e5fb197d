"""Trains the edge refiner: `uv run --group train python -m models.training.edge_refiner`."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from models.training.decks import KINDS, PATTERN_KINDS
from models.training.layers import mixed_precision
from models.training.loop import Batch, Recipe, Stage, run
from models.training.scenes import SCENE_PX, surface_map, table_scene
from samples.art.paint import log_uniform, pick
from samples.simulator.table.scene import Shot, TrueCard
from vision.core import quads
from vision.detection import sides

_CARDS_A_BATCH = 32
EDGE_KINDS = (*KINDS, *PATTERN_KINDS[::2])  # edge-to-edge patterns have the hardest edges
_POOL = 1500
_ROWS = sides.SAMPLES // 4
_WIDTH = 32


def _line_averages(rows: int) -> np.ndarray:
    """Return the matrix that takes a flattened strip of so many rows to its mean along each of `sides.LINES`."""
    along = (np.arange(rows) + 0.5) / rows
    offsets = sides.LINES[:, :1] * (1 - along) + sides.LINES[:, 1:] * along
    weights = np.maximum(1 - abs(offsets[..., None] - sides.ACROSS) / sides.STEP, 0) / rows
    return np.asarray(weights.reshape(len(sides.LINES), -1).T, np.float32)


class EdgeRefinerNet(nn.Module):
    """Strips across a card's four sides to a logit for each of `sides.LINES`, against 0 for "no edge shows here"."""

    def __init__(self) -> None:
        super().__init__()
        convolutions = (
            nn.Conv2d(5, 16, (4, 3), (2, 1), 1, bias=False),
            nn.Conv2d(16, _WIDTH, (4, 3), (2, 1), 1, bias=False),
            *(nn.Conv2d(_WIDTH, _WIDTH, 3, 1, reach, reach, bias=False) for reach in ((1, 1), (1, 3), (2, 6))),
        )
        blocks = [nn.Sequential(layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU()) for layer in convolutions]
        self.near = nn.Sequential(*blocks[:2])
        self.far = nn.ModuleList(blocks[2:])
        self.all_round = nn.Conv2d(2 * _WIDTH, _WIDTH, (1, 5), padding=(0, 2))
        self.evidence = nn.Conv2d(_WIDTH, 1, (1, 3), padding=(0, 1))
        self.averages = nn.Buffer(torch.from_numpy(_line_averages(_ROWS)) * _ROWS)
        self.prior = nn.Buffer(torch.from_numpy(-2 * abs(sides.LINES).sum(axis=1) - 3).float())

    def forward(self, strips: Tensor) -> Tensor:
        logs = torch.log(strips + 24)
        colours = (logs[:, :3] - logs[:, :3].mean(dim=(2, 3), keepdim=True)) * 3
        with mixed_precision(self):
            features = self.near(torch.cat([colours, logs[:, 3:] - 4.7], dim=1))
            features = features + self.far[0](features)
            # Each side hears of the other three, since a border or a sleeve runs all round a card.
            side = features.mean(dim=2, keepdim=True)
            card = side.reshape(-1, 4, _WIDTH, 1, sides.SAMPLES).mean(dim=1, keepdim=True).expand(-1, 4, -1, -1, -1)
            features = features + self.all_round(torch.cat([side, card.reshape(-1, _WIDTH, 1, sides.SAMPLES)], dim=1))
            for block in self.far[1:]:
                features = features + block(features)
        logits: Tensor = self.evidence(features.float()).flatten(1) @ self.averages + self.prior
        return logits


@dataclass(frozen=True, eq=False)
class _Scene:
    """A drawn picture, its surface map and its cards' true outlines."""

    shot: Shot
    surface: np.ndarray
    cards: list[TrueCard]
    pile_px: float
    """How far a pile's side reaches down the picture, if they are piles."""


def _example(rng: Generator, scene: _Scene) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A rough outline's four strips, the true line across each, and whether that edge shows."""
    shot = scene.shot
    card = pick(rng, scene.cards)
    width_px = quads.width(card.corners)
    reach = pick(rng, (0.14, 0.3 if scene.pile_px else 0.14, log_uniform(rng, 0.04, 0.14)))
    reach_px = max(width_px * reach, 4) * rng.uniform(0.85, 1.15)
    error = rng.standard_t(4) * 0.7 + rng.standard_t(4, (4, 1)) * 0.8 + rng.standard_t(4, (4, 2)) * 0.5
    error *= pick(rng, (0.05, 0.15, 0.3))
    if rng.random() < 0.35:  # on another of several nested edges, most often a holder's or a zone's
        error = rng.uniform(-0.6, 0.95) + rng.normal(0, 0.2, (4, 1)) + rng.normal(0, 0.08, (4, 2))
    true_normals = sides.outward(card.corners)
    error = error.clip(-0.9, 0.9)
    if scene.pile_px and rng.random() < 0.6:  # round the whole pile
        error = error / 3 + true_normals[:, 1:].clip(0) * min(scene.pile_px * rng.uniform(0.6, 1.2) / reach_px, 2.5)
    rough = sides.moved(card.corners, error, reach_px)
    astray = rng.random() < 0.06
    if astray:
        rough = rough + rng.uniform(0.3, 2, 2) * rng.choice((-1, 1), 2) * width_px
    ends = np.stack([rough, rough[[1, 2, 3, 0]]], axis=1)
    gaps_px = ((card.corners[:, None] - ends) * true_normals[:, None]).sum(axis=2)
    lines = gaps_px / (true_normals * sides.outward(rough)).sum(axis=1, keepdims=True) / reach_px
    inside = (sides.places(card.corners, 2)[..., 0, :] + 0.5).astype(int).clip(0, SCENE_PX - 1)
    shows = (shot.layers[inside[..., 1], inside[..., 0]] == card.layer).mean(axis=1) > 0.2
    middles = (card.corners + card.corners[[1, 2, 3, 0]]) / 2
    shows &= ((middles > 0) & (middles < SCENE_PX)).all(axis=1) & (abs(lines.mean(axis=1)) < 1.1) & (not astray)
    strips = sides.strips(shot.image, scene.surface, rough, reach_px)[..., [*rng.permutation(3), 3, 4]]
    if rng.random() < 0.5:
        strips = strips[:, ::-1]
        lines = lines[:, ::-1]
    return strips, lines.clip(-1, 1).astype(np.float32), shows


def any_scene(rng: Generator) -> tuple[Shot, float]:
    """Return a scene, and its `pile_px`."""
    return table_scene(rng, log_uniform(rng, 40, 130), kinds=EDGE_KINDS, sleeved_share=0.3), 0


def batches(rng: Generator, draw: Callable[[Generator], tuple[Shot, float]] = any_scene) -> Iterator[Batch]:
    pool: deque[_Scene] = deque(maxlen=_POOL)
    while True:
        shot, pile_px = draw(rng)
        if cards := [card for card in shot.cards if card.visible_share > 0.35]:
            pool.append(_Scene(shot, surface_map(rng, shot), cards, pile_px))
        for _ in range(4 if len(pool) > 150 else 0):
            examples = [_example(rng, pick(rng, pool)) for _ in range(_CARDS_A_BATCH)]
            yield [np.concatenate(part) for part in zip(*examples, strict=True)]


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    strips, lines, shows = batch
    logits = net(strips.float().permute(0, 3, 1, 2))
    off = (torch.from_numpy(sides.LINES).float() - lines[:, None]) / sides.TAUGHT_SPREAD
    wanted = (-off.square().sum(dim=2) / 2).softmax(dim=1) * shows[:, None]
    log_chances = torch.cat([logits, torch.zeros(len(logits), 1)], dim=1).log_softmax(dim=1)
    return {"line": -(torch.cat([wanted, ~shows[:, None]], dim=1) * log_chances).sum(dim=1).mean()}


RECIPE = Recipe(
    name="edge_refiner",
    net=EdgeRefinerNet,
    batches=batches,
    losses=losses,
    stages=(Stage(14_000, 0.01), Stage(100, 0.3), Stage(4900, 0.01)),
    input_shape=(8, 5, sides.SAMPLES, sides.SAMPLES),
    axes={"strips": {0: "count"}, "lines": {0: "count"}},
    eight_bit=True,
)

if __name__ == "__main__":
    run(RECIPE)
