"""Makes a trained network 8-bit."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import InferenceSession, quantization
from torch import Tensor, nn

from vision.core.network import LOOKUP_TABLE, Network

_EXAMPLES_A_BATCH = 8  # the edge refiner takes its strips in fours


class _Examples:
    """Feeds calibration inputs to onnxruntime's quantiser."""

    def __init__(self, name: str, batches: Sequence[np.ndarray]) -> None:
        self._feeds = ({name: batch[:_EXAMPLES_A_BATCH].astype(np.float32).transpose(0, 3, 1, 2)} for batch in batches)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


class Exported(nn.Module):
    """An ONNX file as a module, so that a recipe's own losses can judge it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._network = Network(path)

    def forward(self, batch: Tensor) -> Tensor | list[Tensor]:
        batch = batch if self._network.lookup_table is None else batch.byte().permute(0, 2, 3, 1)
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


def tabulate_first_layers(weights: Path) -> None:
    """Replace an 8-bit file's layers before its first convolution, which treat each byte alone, by a lookup table.

    They would turn bytes into floats, logarithms and bytes again, for a sixth of the detector's time.
    """
    model = onnx.shape_inference.infer_shapes(onnx.load(weights))
    graph = model.graph
    name = graph.input[0].name
    channels = graph.input[0].type.tensor_type.shape.dim[1].dim_value
    makers = {output: node for node in graph.node for output in node.output}
    quantised = makers[next(node for node in graph.node if node.op_type == "Conv").input[0]].input[0]
    first_layers = onnx.utils.Extractor(model).extract_model([name], [quantised])
    levels = np.tile(np.arange(256, dtype=np.float32), (1, channels, 1, 1))
    table = InferenceSession(first_layers.SerializeToString()).run(None, {name: levels})[0][0, 0, 0]
    makers[quantised].CopyFrom(onnx.helper.make_node("Transpose", [name], [quantised], perm=[0, 3, 1, 2]))
    axes = ["count", "height", "width", channels]
    graph.input[0].CopyFrom(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.UINT8, axes))
    rest = onnx.utils.Extractor(model).extract_model([name], [output.name for output in graph.output])
    del rest.graph.value_info[:]
    onnx.helper.set_model_props(rest, {LOOKUP_TABLE: table.tobytes().hex()})
    onnx.save(rest, weights)
