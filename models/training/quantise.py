"""Makes a trained network 8-bit: `uv run --group train python -m models.training.quantise hands runs/hands.onnx`."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from models.training.loop import Batch, Recipe
from vision.network import Network

_CALIBRATING, _JUDGING = 30, 60  # batches
# An exact first convolution would be half of the hand network's time. The edge refiner is no faster in 8 bits.
_EXACT_INPUT = {"detector": True, "hands": False, "matcher": True}


class _Examples:
    def __init__(self, name: str, batches: Sequence[Batch]) -> None:
        self._feeds = ({name: batch[0].astype(np.float32).transpose(0, 3, 1, 2)} for batch in batches)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


class _Exported(nn.Module):
    """So that a recipe's own losses can judge an ONNX file."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._network = Network(path)

    def forward(self, batch: Tensor) -> Tensor | list[Tensor]:
        answers = zip(*(self._network(each[None].numpy()) for each in batch), strict=True)
        outputs = [torch.from_numpy(np.concatenate(parts)) for parts in answers]
        return outputs if len(outputs) > 1 else outputs[0]


def quantise(source: Path, out: Path, batches: Sequence[Batch], *, exact_input: bool) -> None:
    """The heads stay exact, since sub-pixel places pass through them."""
    graph = onnx.load(source).graph
    convolutions = [node for node in graph.node if node.op_type == "Conv"]
    inner = {name for node in graph.node if node.op_type in ("Relu", "Add") for name in node.input}
    heads = [node.name for node in convolutions if node.output[0] not in inner]
    inputs = [node.name for node in graph.node[: list(graph.node).index(convolutions[0]) + 1]]
    singly = [[batch[0][index : index + 1]] for batch in batches for index in range(min(len(batch[0]), 6))]
    quantization.quantize_static(
        source,
        out,
        _Examples(graph.input[0].name, singly),
        op_types_to_quantize=["Conv", "Add", "Relu", "Resize"],
        nodes_to_exclude=heads + inputs * exact_input,
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # without VNNI, sums of 8-bit products overflow
        calibrate_method=quantization.CalibrationMethod.Percentile,
        extra_options={"CalibPercentile": 99.999, "CalibTensorRangeSymmetric": False},
    )


def _losses(recipe: Recipe, path: Path, batches: Sequence[Batch]) -> str:
    net, totals = _Exported(path), Counter[str]()
    for batch in batches:
        totals.update({name: loss.item() for name, loss in recipe.losses(net, [*map(torch.tensor, batch)]).items()})
    return " ".join(f"{name} {total / len(batches):.4f}" for name, total in totals.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=list(_EXACT_INPUT))
    parser.add_argument("weights", type=Path)
    options = parser.parse_args()
    recipe: Recipe = import_module(f"models.training.{options.name}").RECIPE
    drawn: Iterator[Batch] = recipe.batches(np.random.default_rng(999))
    out, exact_input = options.weights.with_suffix(".8bit.onnx"), _EXACT_INPUT[options.name]
    quantise(options.weights, out, list(islice(drawn, _CALIBRATING)), exact_input=exact_input)
    unseen = list(islice(drawn, _JUDGING))
    for path in (options.weights, out):
        print(f"{path}: {_losses(recipe, path, unseen)}")


if __name__ == "__main__":
    main()
