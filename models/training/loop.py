"""The training loop that every recipe shares: stages, Muon, averaged weights, checkpoints, scoring and export."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, IterableDataset

from models.training.layers import FAST_BFLOAT16
from models.training.quantise import Exported, quantise

Batch = Sequence[np.ndarray]
_CHECKPOINT_STEPS = 1000
_WARM_UP_STEPS = 100
_HELD_OUT_SEED = 999
_HELD_OUT_BATCHES = 24


@dataclass(frozen=True)
class Stage:
    """A stretch of training steps."""

    steps: int
    end_pace: float
    """The factor on the learning rates moves evenly to this, from 1 or from where the stage before left it."""


@dataclass(frozen=True)
class Recipe:
    """All that the loop needs to train, score and export one network."""

    name: str
    net: Callable[[], nn.Module]
    batches: Callable[[np.random.Generator], Iterator[Batch]]
    losses: Callable[[nn.Module, Sequence[Tensor]], dict[str, Tensor]]
    stages: tuple[Stage, ...]
    input_shape: tuple[int, ...]
    axes: dict[str, dict[int, str]]
    """The input and then each output, with the names of its free axes."""
    eight_bit: bool = False
    finish: Callable[[Path], None] | None = None
    """A last change to the file."""

    @property
    def steps(self) -> int:
        return sum(stage.steps for stage in self.stages)

    def pace(self, step: int) -> float:
        ends = np.cumsum([0, *(stage.steps for stage in self.stages)])
        planned = np.interp(step, ends, [1, *(stage.end_pace for stage in self.stages)])
        return min(step / _WARM_UP_STEPS, float(planned))


class _Muon:
    """Momentum made orthogonal before each step (Jordan et al., 2024).

    PyTorch's own takes only matrices, and always works in bfloat16, which many CPUs emulate slowly.
    """

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._momenta = [(weight, torch.zeros_like(weight)) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self._momenta:
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.1)
            update = weight.grad.lerp(momentum, 0.9).flatten(1)
            update = (update / (update.norm() + 1e-9)).to(torch.bfloat16 if FAST_BFLOAT16 else torch.float32)
            for _ in range(4):
                gram = update @ update.T
                update = torch.addmm(
                    update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445
                )
            weight.mul_(1 - rate * 0.03).sub_(update.view(weight.shape), alpha=rate)


class _Stream(IterableDataset[Batch]):
    """A recipe's endless batches, for a worker process to draw."""

    def __init__(self, recipe: Recipe, seed: list[int]) -> None:
        self._recipe = recipe
        self._seed = seed

    def __iter__(self) -> Iterator[Batch]:
        return self._recipe.batches(np.random.default_rng(self._seed))


def run(recipe: Recipe) -> None:
    """Train from the command line, resuming from the run's folder if it has a checkpoint."""
    parser = argparse.ArgumentParser(description=f"Train the {recipe.name}.")
    parser.add_argument("--out", type=Path, default=Path("runs"), help="folder for the checkpoint and the ONNX file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    options.out.mkdir(parents=True, exist_ok=True)
    held_out = list(islice(recipe.batches(np.random.default_rng(_HELD_OUT_SEED)), _HELD_OUT_BATCHES))
    weights = options.out / f"{recipe.name}.onnx"
    _export(recipe, _train(recipe, weights, options.seed, held_out), weights)
    if recipe.eight_bit:
        quantise(weights, [batch[0] for batch in held_out])
    if recipe.finish:
        recipe.finish(weights)
    print(f"{weights}: held out {_score(recipe, Exported(weights), held_out)}")


def _train(recipe: Recipe, weights: Path, seed: int, held_out: Sequence[Batch]) -> nn.Module:
    """Returns the averaged network."""
    net = recipe.net().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    hidden = [m.weight for m in net.modules() if isinstance(m, nn.Conv2d) and m.bias is None]
    others = [each for each in net.parameters() if not any(each is weight for weight in hidden)]
    muon = _Muon(hidden)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)
    checkpoint = weights.with_suffix(".pt")
    scratch = weights.with_suffix(".new")
    done = 0
    parts = {"net": net, "average": average, "adam": adam}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    batches = DataLoader(_Stream(recipe, [seed, done]), batch_size=None, num_workers=1, prefetch_factor=8)
    started = time.monotonic()
    total = 0.0
    for step, batch in zip(range(done + 1, recipe.steps + 1), batches, strict=False):
        loss = torch.stack(list(recipe.losses(net, batch).values())).sum()
        net.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        adam.param_groups[0]["lr"] = 0.003 * recipe.pace(step)
        adam.step()
        muon.step(0.012 * recipe.pace(step))
        total += loss.item() / _CHECKPOINT_STEPS
        if step % 8 == 0:
            average.update_parameters(net)
        if step % _CHECKPOINT_STEPS == 0 or step == recipe.steps:
            torch.save({name: part.state_dict() for name, part in parts.items()} | {"step": step}, scratch)
            scratch.replace(checkpoint)
            _export(recipe, average.module, weights)
            progress = f"step {step}/{recipe.steps} after {time.monotonic() - started:.0f} s"
            print(f"{progress}: loss {total:.4f}; held out {_score(recipe, average.module, held_out)}", flush=True)
            total = 0
    averaged: nn.Module = average.module
    return averaged


@torch.no_grad()
def _score(recipe: Recipe, net: nn.Module, batches: Sequence[Batch]) -> str:
    totals = Counter[str]()
    for batch in batches:
        totals.update({name: loss.item() for name, loss in recipe.losses(net, [*map(torch.tensor, batch)]).items()})
    return " ".join(f"{name} {total / len(batches):.4f}" for name, total in totals.items())


def _export(recipe: Recipe, net: nn.Module, path: Path) -> None:
    names = list(recipe.axes)
    scratch = path.with_suffix(".new")
    example = (torch.ones(recipe.input_shape),)
    torch.onnx.export(
        *(net.eval(), example, scratch),
        input_names=names[:1],
        output_names=names[1:],
        dynamic_axes=recipe.axes,
        opset_version=17,
        dynamo=False,
    )
    onnx.checker.check_model(scratch)
    scratch.replace(path)
