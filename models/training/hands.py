"""Trains the hand network: `uv run --group train python -m models.training.hands`."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from models.training.layers import Residual, Rise, conv, mixed_precision
from models.training.loop import Batch, Recipe, Stage, run
from models.training.reaches import HEIGHT_PX, KNOWN, OWN_SIZE, WIDTH_PX, ReachRenderer, varied
from samples.art.paint import pick
from vision.hands import maps

_BATCH = 12
_NEW_A_BATCH = 4  # drawing costs more than learning, so each moment is seen three times
_POOL = 3000


class HandsNet(nn.Module):
    """A small network that maps arms, hands and fingertips."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(conv(9, 16, stride=2, size=4), conv(16, 32, stride=2, size=4))
        self.down8 = nn.Sequential(conv(32, 48, stride=2), Residual(48))
        self.down16 = nn.Sequential(conv(48, 64, stride=2), Residual(64), Residual(64))
        self.down32 = nn.Sequential(conv(64, 96, stride=2), Residual(96))
        self.up16 = Rise(96, 64)
        self.up8 = Rise(64, 48)
        self.up4 = Rise(48, 32)
        self.head = nn.Conv2d(32, maps.CHANNELS, 1)

    def forward(self, stack: Tensor) -> Tensor:
        with mixed_precision(self):
            at4 = self.down4(stack)
            at8 = self.down8(at4)
            at16 = self.down16(at8)
            at4 = self.up4(self.up8(self.up16(self.down32(at16), at16), at8), at4)
        answer: Tensor = self.head(at4.float())
        return answer


def batches(rng: Generator) -> Iterator[Batch]:
    renderer = ReachRenderer(rng)
    pool = deque((renderer.moment() for _ in range(300)), maxlen=_POOL)
    while True:
        pool.extend(renderer.moment() for _ in range(_NEW_A_BATCH))
        yield [np.stack(part) for part in zip(*(varied(rng, pick(rng, pool)) for _ in range(_BATCH)), strict=True)]


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    stack, truth = batch
    answer = net(stack.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
    arm = cross_entropy(answer[..., maps.ARM], truth[..., maps.ARM], truth[..., KNOWN])
    voter = cross_entropy(answer[..., maps.VOTER], truth[..., maps.VOTER])
    voters = truth[..., maps.VOTER] > 0
    answer = answer[voters]
    truth = truth[voters]
    shares = truth[:, OWN_SIZE] ** 1.5
    shares = shares / shares.sum().clamp(min=100)
    off = answer - truth[:, : maps.CHANNELS]
    # The spread learns how far off the cell's own vote is, in hand widths, so that good votes outweigh bad ones.
    miss = off[:, maps.OFFSET].norm(dim=1) * truth[:, OWN_SIZE] * maps.OFFSET_PX / maps.USUAL_HAND_PX
    turn = off[:, maps.AXIS].norm(dim=1)
    per_cell = {
        "hand": cross_entropy(answer[:, maps.HAND], truth[:, maps.HAND], reduction="none"),
        "offset": torch.log1p(miss * 4),
        "spread": 0.3 * (answer[:, maps.SPREAD] - torch.log(miss + turn / 2 + 0.03).detach()).abs(),
        "axis": 2 * turn,
        "bearing": off[:, maps.BEARING].norm(dim=1),
        "width": off[:, maps.WIDTH].abs(),
        "step": 1.5 * off[:, maps.STEP].abs(),
    }
    return {"arm": 6 * arm, "voter": 4 * voter} | {name: (loss * shares).sum() for name, loss in per_cell.items()}


RECIPE = Recipe(
    name="hands",
    net=HandsNet,
    batches=batches,
    losses=losses,
    stages=(Stage(27_000, 0.01), Stage(200, 0.5), Stage(16_800, 0.01), Stage(100, 0.12), Stage(1_900, 0.01)),
    input_shape=(1, 9, HEIGHT_PX, WIDTH_PX),
    axes={name: {0: "count", 2: f"{name}_height", 3: f"{name}_width"} for name in ("stack", "maps")},
    eight_bit=True,
)

if __name__ == "__main__":
    run(RECIPE)
