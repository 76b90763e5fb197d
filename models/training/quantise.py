"""Makes a trained network 8-bit."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from vision.core.network import Network

_EXAMPLES_A_BATCH = 8  # the edge refiner takes its strips in fours


class _Examples:
    """Feeds calibration inputs to onnxruntime's quantiser."""

    def __init__(self, name: str, batches: Sequence[np.ndarray]) -> None:
        self._feeds = ({name: batch[:_EXAMPLES_A_BATCH].astype(np.float32).transpose(0, 3, 1, 2)} for batch in batches)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


class Exported(nn.Module):
    """So that a recipe's own losses can judge an ONNX file."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._network = Network(path)

    def forward(self, batch: Tensor) -> Tensor | list[Tensor]:
        outputs = [torch.from_numpy(output) for output in self._network(batch.numpy())]
        return outputs if len(outputs) > 1 else outputs[0]


def quantise(weights: Path, inputs: Sequence[np.ndarray]) -> None:
    """Rewrite the file, given batches of inputs, channels last. The heads stay exact, for their sub-pixel places."""
    graph = onnx.load(weights).graph
    inner = {name for node in graph.node if node.op_type in ("Relu", "Add") for name in node.input}
    quantization.quantize_static(
        weights,
        weights,
        _Examples(graph.input[0].name, inputs),
        op_types_to_quantize=["Conv", "Add", "Relu", "Resize"],
        nodes_to_exclude=[node.name for node in graph.node if node.op_type == "Conv" and node.output[0] not in inner],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # without VNNI, sums of 8-bit products overflow
        calibrate_method=quantization.CalibrationMethod.Percentile,
        extra_options={"CalibPercentile": 99.999, "CalibTensorRangeSymmetric": False},
    )
