"""Building blocks. Plain 3x3 convolutions: on a CPU they do the most work for their time."""

import torch
from torch import Tensor, nn
from torch.nn import functional

FAST_BFLOAT16: bool = torch.cpu._is_avx512_bf16_supported()


def mixed_precision(net: nn.Module) -> torch.autocast:
    """Return a context that trains in bfloat16 where the processor has it, which nearly halves a step."""
    return torch.autocast("cpu", enabled=net.training and FAST_BFLOAT16)


def conv(inputs: int, outputs: int, *, stride: int = 1, size: int = 3) -> nn.Sequential:
    """Return a convolution, batch norm and ReLU. An even `size` with stride 2 keeps the pixel grids lined up."""
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    """Two convolutions, added to their input."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        last = nn.BatchNorm2d(channels)
        nn.init.constant_(last.weight, 0.3)
        self.branch = nn.Sequential(conv(channels, channels), nn.Conv2d(channels, channels, 3, 1, 1, bias=False), last)

    def forward(self, features: Tensor) -> Tensor:
        total: Tensor = features + self.branch(features)
        return total.relu()


class Rise(nn.Module):
    """Doubles the resolution and merges with the features of that size."""

    def __init__(self, coarse: int, fine: int) -> None:
        super().__init__()
        self.narrow = conv(coarse, fine, size=1)
        self.merge = conv(fine, fine)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        merged: Tensor = self.merge(fine + functional.interpolate(self.narrow(coarse), scale_factor=2.0))
        return merged
