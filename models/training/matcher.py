"""Trains the matcher: `uv run --group train python -m models.training.matcher`."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.training.layers import Residual, conv
from models.training.loop import Batch, Recipe, run
from models.training.pairs import Example, examples
from samples.paint import pick
from vision.matching.faces import FACE_PX, PAIR_CHANNELS

_BATCH = 48
_POOL = 30_000


class MatcherNet(nn.Module):
    """An aligned pair to the log odds that they are twins."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            *(conv(PAIR_CHANNELS, 24, stride=2, size=4), conv(24, 40, stride=2), conv(40, 40)),
            *(conv(40, 64, stride=2), Residual(64)),
        )
        self.head = nn.Sequential(nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, pairs: Tensor) -> Tensor:
        features = self.features(pairs)
        # The maximum lets one small difference outweigh any amount of likeness.
        odds: Tensor = self.head(torch.cat([features.amax(dim=(2, 3)), features.mean(dim=(2, 3))], dim=1))
        return odds


def batches(rng: Generator) -> Iterator[Batch]:
    pool: deque[Example] = deque(maxlen=_POOL)
    while True:
        pool.extend(Example(example.pair.astype(np.float16), example.same) for example in examples(rng))
        if len(pool) > 1000:
            chosen = [pick(rng, pool) for _ in range(_BATCH)]
            yield np.stack([_varied(rng, e.pair) for e in chosen]), np.array([e.same for e in chosen], np.float32)


def _varied(rng: Generator, pair: np.ndarray) -> np.ndarray:
    """Turned, flipped and with its colours exchanged, channels last."""
    colours = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
    pair = np.rot90(pair[[*colours, *colours + 3, *colours + 6, 9, 10]], int(rng.integers(4)), axes=(1, 2))
    return pair[:, :: pick(rng, (1, -1))].transpose(1, 2, 0)


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    pairs, same = batch
    return {"same": functional.binary_cross_entropy_with_logits(net(pairs.float().permute(0, 3, 1, 2))[:, 0], same)}


RECIPE = Recipe(
    name="matcher",
    net=MatcherNet,
    batches=batches,
    losses=losses,
    steps=8750,
    input_shape=(2, PAIR_CHANNELS, FACE_PX, FACE_PX),
    axes={"pairs": {0: "count"}, "odds": {0: "count"}},
)

if __name__ == "__main__":
    run(RECIPE)
