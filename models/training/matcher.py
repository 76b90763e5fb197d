"""Trains the matcher: `uv run --group train python -m models.training.matcher`."""

from collections import deque
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from models.training.layers import Residual, conv, mixed_precision
from models.training.loop import Batch, Recipe, Stage, run
from models.training.pairs import examples
from samples.art.paint import pick
from vision.core import quads
from vision.matching.faces import FACE_PX
from vision.matching.pairs import HIDDEN, MOST_UNITS, PAIR_CHANNELS, swap_faces

_BATCH = 48
_POOL = 40_000
_STEPS_A_UNIT = 127 / MOST_UNITS


class MatcherNet(nn.Module):
    """An aligned pair to the log odds that they are twins, and that they differ in each of 16 by 16 places."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(PAIR_CHANNELS, 32, stride=2, size=4), conv(32, 48, stride=2), Residual(48))
        self.coarse = nn.Sequential(conv(48, 64, stride=2), Residual(64))
        self.where = nn.Conv2d(48, 1, 3, padding=1)
        self.head = nn.Sequential(nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, pairs: Tensor) -> tuple[Tensor, Tensor]:
        with mixed_precision(self):
            fine = self.fine(pairs)
            coarse = self.coarse(fine).float()
            where = self.where(fine).float()
        # The maximum lets one small difference outweigh any amount of likeness.
        return self.head(torch.cat([coarse.amax(dim=(2, 3)), coarse.mean(dim=(2, 3))], dim=1)), where


def batches(rng: Generator) -> Iterator[Batch]:
    pool: deque[tuple[np.ndarray, np.ndarray, bool]] = deque(maxlen=_POOL)
    while True:
        for each in examples(rng):
            packed = np.rint(each.pair * _STEPS_A_UNIT).clip(-127, 127).astype(np.int8).transpose(1, 2, 0)
            pool.append((packed.copy(), each.where, each.same))
        for _ in range(2 if len(pool) > 4000 else 0):
            chosen = (_turned(rng, *pick(rng, pool)) for _ in range(_BATCH))
            yield [*(np.stack(part) for part in zip(*chosen, strict=True)), _mixing(rng)]


def _turned(rng: Generator, pair: np.ndarray, where: np.ndarray, same: bool) -> tuple[np.ndarray, np.ndarray, bool]:
    """Return it in any of a square's eight symmetries. Designs are drawn upright, and real cards lie any way round."""
    turn = int(rng.integers(4))
    if rng.random() < 0.5:
        pair, where = cv2.flip(pair, 1), cv2.flip(where, 1)
    return quads.turned(pair, turn), quads.turned(where, turn), same


def _mixing(rng: Generator) -> np.ndarray:
    """A matrix that unpacks a pair's channels, and may exchange its colours and its two faces."""
    colours = rng.permutation(3) if rng.random() < 0.4 else np.arange(3)
    order = [*np.add.outer(range(0, HIDDEN, 3), colours).ravel(), *range(HIDDEN, PAIR_CHANNELS)]
    matrix = np.eye(PAIR_CHANNELS, dtype=np.float32)[:, order] / _STEPS_A_UNIT
    return swap_faces(matrix) if rng.random() < 0.5 else matrix


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    packed, true_where, same, mixing = batch
    odds, where = net((packed.float() @ mixing).permute(0, 3, 1, 2))
    return {"same": cross_entropy(odds[:, 0], same.float()), "where": cross_entropy(where[:, 0], true_where)}


RECIPE = Recipe(
    name="matcher",
    net=MatcherNet,
    batches=batches,
    losses=losses,
    stages=(Stage(11_000, 0.5), Stage(16_000, 0.07), Stage(900, 0.005)),
    input_shape=(2, PAIR_CHANNELS, FACE_PX, FACE_PX),
    axes={name: {0: "count"} for name in ("pairs", "odds", "where")},
)

if __name__ == "__main__":
    run(RECIPE)
