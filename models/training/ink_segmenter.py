"""Trains the network that tells the inks apart: `uv run --group train python -m models.training.ink_segmenter`."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.training.ink_prints import SIDE_PX, photographed_print
from models.training.layers import Residual, Rise, conv
from models.training.loop import Batch, Recipe, Stage, run
from samples.art.paint import pick
from vision.colours.segmentation import INPUTS, KINDS

_BATCH = 8
_NEW_A_BATCH = 2
_POOL = 3000
_LEAST_POOL = 100
_CROP_PX = 64
_LEAST_ERROR = 3e-4


class InkSegmenterNet(nn.Module):
    """A small U-Net. The coarse levels follow the light, and the finest places the edges."""

    def __init__(self) -> None:
        super().__init__()
        self.at1 = conv(INPUTS + 3, 16)
        self.at2 = nn.Sequential(conv(16, 24, stride=2, size=4), conv(24, 24))
        self.at4 = nn.Sequential(conv(24, 32, stride=2, size=4), conv(32, 32))
        self.at8 = nn.Sequential(conv(32, 32, stride=2, size=4), Residual(32))
        self.up4 = Rise(32, 32)
        self.up2 = Rise(32, 24)
        self.up1 = Rise(24, 16)
        self.mix = nn.Sequential(conv(16, 16, size=1), nn.Conv2d(16, KINDS, 1))
        self.errors = nn.Sequential(conv(24, 24, size=1), nn.Conv2d(24, 4, 1))

    def forward(self, face: Tensor) -> tuple[Tensor, Tensor]:
        at1 = self.at1(torch.cat([torch.log(face[:, :3] + 0.03) / 2 + 0.5, 2 * face - 1], dim=1))
        at2 = self.at2(at1)
        at4 = self.at4(at2)
        at2 = self.up2(self.up4(self.at8(at4), at4), at2)
        return (3 * self.mix(self.up1(at2, at1))).softmax(dim=1), (2 * self.errors(at2) - 4).sigmoid()


def _crop(rng: Generator, planes: np.ndarray) -> np.ndarray:
    top, left = rng.integers(SIDE_PX - _CROP_PX + 1, size=2)
    return np.rot90(planes[top : top + _CROP_PX, left : left + _CROP_PX], int(rng.integers(4)))


def batches(rng: Generator) -> Iterator[Batch]:
    pool = deque((photographed_print(rng) for _ in range(_LEAST_POOL)), maxlen=_POOL)
    while True:
        pool.extend(photographed_print(rng) for _ in range(_NEW_A_BATCH))
        yield np.split(np.array([_crop(rng, pick(rng, pool)) for _ in range(_BATCH)]), [INPUTS], axis=3)


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    face, wanted = (part.permute(0, 3, 1, 2).contiguous(memory_format=torch.channels_last) for part in batch)
    cover, errors = net(face)
    off = functional.avg_pool2d((cover - wanted)[:, 1:5], 16)
    expected = functional.avg_pool2d(errors, 16) + _LEAST_ERROR
    return {
        "pixels": -(wanted * (cover + 1e-6).log()).sum(dim=1).mean(),
        "areas": 8 * off.abs().mean(),
        "errors": 0.02 * (functional.avg_pool2d(off.detach(), 2).abs() / expected + expected.log()).mean(),
    }


RECIPE = Recipe(
    name="ink_segmenter",
    net=InkSegmenterNet,
    batches=batches,
    losses=losses,
    stages=(Stage(4000, 0.01),),
    input_shape=(1, INPUTS, _CROP_PX, _CROP_PX),
    axes={name: {0: "count", 2: f"{name}_height", 3: f"{name}_width"} for name in ("face", "cover", "errors")},
)

if __name__ == "__main__":
    run(RECIPE)
