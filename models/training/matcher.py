"""Trains the matcher: `uv run --group train python -m models.training.matcher`."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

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
from vision.core.network import Network
from vision.matching.faces import FACE_PX
from vision.matching.pairs import HIDDEN, MOST_UNITS, PAIR_CHANNELS, swap_faces

_BATCH = 48
_POOL = 50_000
_EASY_MARGINS = (3, 5, 8)  # in log odds
_KEPT_SHARES = (1, 0.3, 0.08)
_STEPS_A_UNIT = 127 / MOST_UNITS


class MatcherNet(nn.Module):
    """An aligned pair to the log odds that they are twins, and that they differ in each of 16 by 16 places."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(PAIR_CHANNELS, 32, stride=2, size=4), conv(32, 48, stride=2), Residual(48))
        self.coarse = nn.Sequential(conv(48, 64, stride=2), Residual(64), Residual(64))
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
    """Yield mostly pairs that the shipped weights find hard. The few easy ones weigh more, so the odds stay true."""
    shipped = Network(Path(__file__).parents[1] / "matcher.onnx", threads=1)
    pool: deque[tuple[np.ndarray, np.ndarray, bool, np.float32]] = deque(maxlen=_POOL)
    while True:
        for each in examples(rng):
            margin = shipped(each.pair[None])[0][0, 0] * (1 if each.same else -1)
            if rng.random() < (share := np.interp(margin, _EASY_MARGINS, _KEPT_SHARES)):
                packed = np.rint(each.pair * _STEPS_A_UNIT).clip(-127, 127).astype(np.int8).transpose(1, 2, 0)
                pool.append((packed.copy(), each.where, each.same, np.float32(1 / share)))
        if len(pool) > 2000:
            chosen = [pick(rng, pool) for _ in range(_BATCH)]
            turned = [(*_turned(rng, pair, where), same, weight) for pair, where, same, weight in chosen]
            yield [*(np.stack(part) for part in zip(*turned, strict=True)), _mixing(rng)]


def _turned(rng: Generator, pair: np.ndarray, where: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return it in any of a square's eight symmetries. Designs are drawn upright, and real cards lie any way round."""
    turn = int(rng.integers(4))
    if rng.random() < 0.5:
        pair, where = cv2.flip(pair, 1), cv2.flip(where, 1)
    return quads.turned(pair, turn), quads.turned(where, turn)


def _mixing(rng: Generator) -> np.ndarray:
    """A matrix that unpacks a pair's channels, and may exchange its colours and its two faces."""
    colours = rng.permutation(3) if rng.random() < 0.4 else np.arange(3)
    order = [*np.add.outer(range(0, HIDDEN, 3), colours).ravel(), *range(HIDDEN, PAIR_CHANNELS)]
    matrix = np.eye(PAIR_CHANNELS, dtype=np.float32)[:, order] / _STEPS_A_UNIT
    return swap_faces(matrix) if rng.random() < 0.5 else matrix


def losses(net: nn.Module, batch: Sequence[Tensor]) -> dict[str, Tensor]:
    packed, true_where, same, weights, mixing = batch
    odds, where = net((packed.float() @ mixing).permute(0, 3, 1, 2))
    return {
        "same": cross_entropy(odds[:, 0], same.float(), weights),
        "where": cross_entropy(where[:, 0], true_where, weights.sqrt()[:, None, None]),
    }


RECIPE = Recipe(
    name="matcher",
    net=MatcherNet,
    batches=batches,
    losses=losses,
    stages=(
        Stage(28_000, 0.45),
        Stage(22_000, 0.15),
        Stage(10_000, 0.005),
        Stage(100, 0.06),
        Stage(4_900, 0.002),
        Stage(100, 0.03),
        Stage(3_900, 0.002),
    ),
    input_shape=(2, PAIR_CHANNELS, FACE_PX, FACE_PX),
    axes={name: {0: "count"} for name in ("pairs", "odds", "where")},
)

if __name__ == "__main__":
    run(RECIPE)
