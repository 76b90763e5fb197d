"""Starts a network from exported weights, in which each batch norm has been folded into its convolution."""

from collections.abc import Callable, Iterator
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_FILTER_NORM = 3.0  # about where Muon leaves a filter, so that its steps are as large as they were


@torch.no_grad()
def start_from(path: Path, net: nn.Module, run: Callable[[], object]) -> None:
    """`run` passes one batch through the network, whose layers take their weights as it reaches them."""
    layers, folded = _layers(path), list[tuple[Tensor, Tensor]]()

    def load(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            (scale, bias), mean, variance = folded.pop(), inputs[0].mean((0, 2, 3)), inputs[0].var((0, 2, 3))
            values = {"running_mean": mean, "running_var": variance, "bias": bias + scale * mean}
            layer.load_state_dict({**values, "weight": scale * (variance + layer.eps).sqrt()}, strict=False)
            return
        weight, bias = next(layers)
        if layer.bias is None:
            scale = weight.flatten(1).norm(dim=1).clamp(min=1e-9) / _FILTER_NORM
            folded.append((scale, bias))
            weight = weight / scale[:, None, None, None]
        layer.load_state_dict({"weight": weight, "bias": bias}, strict=False)

    weighted = (each for each in net.modules() if isinstance(each, nn.Conv2d | nn.Linear | nn.BatchNorm2d))
    hooks = [layer.register_forward_pre_hook(load) for layer in weighted]
    net.eval()
    run()
    net.train()
    for hook in hooks:
        hook.remove()


def _layers(path: Path) -> Iterator[tuple[Tensor, Tensor]]:
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:  # 8-bit weights are symmetrical
            values, scales = (stored[name] for name in node.input[:2])
            stored[node.output[0]] = values * scales.reshape(-1, *[1] * (values.ndim - 1))
    return ((stored[node.input[1]], stored[node.input[2]]) for node in graph.node if node.op_type in ("Conv", "Gemm"))
