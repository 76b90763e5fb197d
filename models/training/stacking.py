"""Trains the network that tells which hand is on top: `uv run --group train python -m models.training.stacking`."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.training.layers import Residual, Rise, conv, mixed_precision
from models.training.loop import Batch, Recipe, Stage, run
from models.training.reaches import ReachRenderer, hand_width_px, random_lamps, random_light
from samples.art import paint
from samples.art.paint import log_uniform, pick
from samples.simulator.people.appearance import FINGERTIPS_MM, HAND_MM, Grip
from samples.simulator.people.body import LEFT, RIGHT, Person, Pose
from samples.simulator.people.layer import Layer, project
from samples.simulator.table.camera import View
from vision.core.jpeg import to_jpeg
from vision.hands.stacking import HAND_PX, SIDE_PX, HandPlace, crop_matrix, stacked

_BATCH = 32
_NEW_A_BATCH = 8  # drawing costs more than learning, so each stack is seen four times
_POOL = 6000
_SCENE_PX = 144
_CELLS = SIDE_PX // 8
_GRAIN = np.random.default_rng(0).normal(0, 1, (1000, _SCENE_PX, 3)).astype(np.float32)


class StackingNet(nn.Module):
    """Gives the log odds that the first hand is the lower, and as an aid to learning, which hand shows where."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(
            conv(5, 16, stride=2, size=4), conv(16, 32, stride=2, size=4), conv(32, 48, stride=2), Residual(48)
        )
        self.down16 = nn.Sequential(conv(48, 64, stride=2), Residual(64), Residual(64))
        self.up8 = Rise(64, 48)
        self.owners = nn.Conv2d(48, 3, 1)
        self.votes = nn.Conv2d(48, 1, 1)

    def forward(self, stack: Tensor) -> tuple[Tensor, Tensor]:
        with mixed_precision(self):
            at8 = self.down8(stack)
            at8 = self.up8(self.down16(at8), at8)
        at8 = at8.float()
        return 4 * self.votes(at8).mean(dim=(1, 2, 3)), self.owners(at8)


@dataclass(frozen=True, eq=False)
class _Stack:
    """A drawing of hands on one place."""

    image: np.ndarray
    owners: np.ndarray
    """The index of the hand that shows at each pixel."""
    hands: list[HandPlace]
    """From the lowest up."""


def _draw(rng: Generator, stock: ReachRenderer) -> _Stack:
    tilt_deg = pick(rng, (rng.uniform(0, 20), rng.uniform(0, 50), rng.uniform(45, 65)))
    px_per_mm = HAND_PX / HAND_MM * rng.uniform(1.1, 1.4) / np.sqrt(np.cos(np.radians(tilt_deg)))
    view = View(_SCENE_PX, _SCENE_PX, px_per_mm, tilt_deg, 0, 4)
    layer = Layer(view, random_lamps(rng), contact_shadow=pick(rng, (0, *rng.uniform(0.05, 0.5, 3))), labelled=True)
    appearance = pick(rng, stock.appearances)
    angle_rad = rng.uniform(0, 7)
    hands = []
    for index in range(pick(rng, (2, 2, 2, 2, 3))):
        angle_rad += pick(rng, (rng.uniform(0.3, 2 * np.pi - 0.3), rng.normal(np.pi, 0.2)))
        outward = np.array([np.cos(angle_rad), np.sin(angle_rad)])
        appearance = appearance if rng.random() < 0.25 else pick(rng, stock.appearances)  # a family shares its skin
        fingertips = rng.random() < 0.25
        place = rng.normal(0, 10, 2) + outward * (FINGERTIPS_MM * 0.9 if fingertips else rng.uniform(-25, 40))
        grip = pick(rng, (Grip.TWO_FINGERS, Grip.POINT, Grip.FLAT)) if fingertips else Grip.FLAT
        person = Person(appearance, outward * rng.uniform(350, 700), -outward, rng.uniform(0, 0.6), rng.uniform(0, 170))
        smear_mm = outward * pick(rng, (0, 0, 0, rng.uniform(0, 15)))
        height_mm = 10 + index * rng.uniform(4, 20)
        pose = Pose(person, pick(rng, (LEFT, RIGHT)), np.r_[place, height_mm], grip, (smear_mm[0], smear_mm[1]))
        layer.arm(pose, index)
        middle, end = project(view, pose.on_forearm(np.array([[0, 0], [0, 200]])))
        hands.append(HandPlace(middle, (end - middle) / np.linalg.norm(end - middle), hand_width_px(view, pose)))
    square = np.s_[:_SCENE_PX, :_SCENE_PX]
    assert layer.owners is not None
    return _Stack(layer.over(stock.table()[square], random_light(rng)[square]), layer.owners, hands)


def _example(rng: Generator, stack: _Stack) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Two of its hands, placed as roughly as the hand network places them, through another camera."""
    indices = rng.permutation(len(stack.hands))[:2]
    one, other = (_misplaced(rng, stack.hands[index]) for index in indices)
    gains = np.exp(rng.normal(0, 0.1, 3) - pick(rng, (0, 0, rng.uniform(0, 1.2))))
    image = cv2.GaussianBlur(stack.image, (0, 0), pick(rng, (0.2, 0.2, rng.uniform(0.3, 1.2))))
    row = rng.integers(len(_GRAIN) - _SCENE_PX)
    grain = _GRAIN[row : row + _SCENE_PX]
    image = cv2.addWeighted(
        cv2.transform(image, np.diag(gains)), 1, grain, log_uniform(rng, 0.3, 3), 0, dtype=cv2.CV_8U
    )
    if rng.random() < 0.3:
        image = np.asarray(cv2.imdecode(np.frombuffer(to_jpeg(image), np.uint8), cv2.IMREAD_COLOR))
    classes = (stack.owners == indices[0]) + 2 * (stack.owners == indices[1]).astype(np.uint8)
    to_cells = crop_matrix(one, other) / 8 - [[0, 0, 7 / 16]] * 2
    owners = cv2.warpAffine(classes, to_cells, (_CELLS, _CELLS), flags=cv2.INTER_NEAREST)
    return stacked(image, one, other).transpose(1, 2, 0), np.array(indices[0] < indices[1], np.float32), owners


def _misplaced(rng: Generator, hand: HandPlace) -> HandPlace:
    error = pick(rng, (0.1, 0.2, 0.35)) * hand.width_px
    at = hand.at + rng.normal(0, error / 2, 2) + hand.axis * rng.normal(0, error)
    return HandPlace(at, paint.rotation(rng.normal(0, 0.12)) @ hand.axis, hand.width_px * np.exp(rng.normal(0, 0.12)))


def batches(rng: Generator) -> Iterator[Batch]:
    stock = ReachRenderer(rng)
    pool = deque((_draw(rng, stock) for _ in range(300)), maxlen=_POOL)
    while True:
        stock.restock()
        pool.extend(_draw(rng, stock) for _ in range(_NEW_A_BATCH))
        yield [np.stack(part) for part in zip(*(_example(rng, pick(rng, pool)) for _ in range(_BATCH)), strict=True)]


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    stack, is_under, owners = batch
    odds, shown = net(stack.permute(0, 3, 1, 2))
    return {
        "order": functional.binary_cross_entropy_with_logits(odds, is_under),
        "owners": 2 * functional.cross_entropy(shown, owners.long()),
    }


RECIPE = Recipe(
    name="stacking",
    net=StackingNet,
    batches=batches,
    losses=losses,
    stages=(Stage(1_000, 1), Stage(3_000, 0.01), Stage(100, 0.6), Stage(3_400, 0.01)),
    input_shape=(1, 5, SIDE_PX, SIDE_PX),
    axes={name: {0: "count"} for name in ("stack", "under", "owners")},
)

if __name__ == "__main__":
    run(RECIPE)
