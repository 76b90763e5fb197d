"""The training loop that every recipe shares: Muon, averaged weights, checkpoints and export."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, IterableDataset

from models.training.warm import start_from

Batch = Sequence[np.ndarray]
_CHECKPOINT_STEPS = 250
_WARM_UP_STEPS = 100


@dataclass(frozen=True)
class Recipe:
    name: str
    net: Callable[[], nn.Module]
    batches: Callable[[np.random.Generator], Iterator[Batch]]
    losses: Callable[[nn.Module, Sequence[Tensor]], dict[str, Tensor]]
    steps: int
    input_shape: tuple[int, ...]
    axes: dict[str, dict[int, str]]
    """The input and then each output, with the names of its free axes."""


class _Muon:
    """Momentum made orthogonal before each step (Jordan et al., 2024).

    PyTorch's own takes only matrices, and works in bfloat16, which most CPUs emulate slowly.
    """

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._momenta = [(weight, torch.zeros_like(weight)) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self._momenta:
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.1)
            update = weight.grad.lerp(momentum, 0.9).flatten(1)
            update = update / (update.norm() + 1e-9)
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (-4.775 * gram + 2.0315 * gram @ gram) @ update
            weight.mul_(1 - rate * 0.03).sub_(update.view(weight.shape), alpha=rate)


class _Stream(IterableDataset[Batch]):
    def __init__(self, recipe: Recipe, seed: list[int]) -> None:
        self._recipe, self._seed = recipe, seed

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(1)
        return self._recipe.batches(np.random.default_rng(self._seed))


def run(recipe: Recipe) -> None:
    """Train from the command line, resuming from the run's folder if it has a checkpoint."""
    parser = argparse.ArgumentParser(description=f"Train the {recipe.name}.")
    parser.add_argument("--out", type=Path, default=Path("runs"), help="folder for the checkpoint and the ONNX file")
    parser.add_argument("--steps", type=int, default=recipe.steps)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--start", type=Path, help="an ONNX file of this network, to go on from")
    parser.add_argument("--pace", type=float, default=1, help="a factor on the learning rates")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    options.out.mkdir(parents=True, exist_ok=True)
    _train(recipe, options.out / f"{recipe.name}.pt", options.steps, options.seed, options.start, options.pace)


def _train(recipe: Recipe, checkpoint: Path, steps: int, seed: int, start: Path | None, top_pace: float) -> None:
    net = recipe.net().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
    hidden = {m.weight for m in net.modules() if isinstance(m, nn.Conv2d) and m.bias is None}
    muon = _Muon(hidden)
    adam = torch.optim.AdamW([p for p in net.parameters() if p not in hidden], betas=(0.9, 0.98), weight_decay=0)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        adam.load_state_dict(saved["adam"])
        done = saved["step"]
    batches = DataLoader(_Stream(recipe, [seed, done]), batch_size=None, num_workers=1, prefetch_factor=8)
    totals: dict[str, float] = defaultdict(float)
    started = time.monotonic()
    for step, batch in zip(range(done + 1, steps + 1), batches, strict=False):
        if start and step == 1:
            start_from(start, net, partial(recipe.losses, net, batch))
        pace = top_pace * min(step / _WARM_UP_STEPS, 1.01 - step / steps)
        losses = recipe.losses(net, batch)
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        adam.param_groups[0]["lr"] = 0.003 * pace
        adam.step()
        muon.step(0.012 * pace)
        if step % 4 == 0:
            average.update_parameters(net)
        for name, loss in losses.items():
            totals[name] += loss.item() / _CHECKPOINT_STEPS
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            torch.save(
                {"net": net.state_dict(), "adam": adam.state_dict(), "step": step}, checkpoint.with_suffix(".new")
            )
            checkpoint.with_suffix(".new").replace(checkpoint)
            _export(recipe, average.module, checkpoint.with_suffix(".onnx"))
            means = " ".join(f"{name} {total:.4f}" for name, total in totals.items())
            print(f"step {step}/{steps} after {time.monotonic() - started:.0f} s: {means}", flush=True)
            totals.clear()


def _export(recipe: Recipe, net: nn.Module, path: Path) -> None:
    names, scratch = list(recipe.axes), path.with_suffix(".new")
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
