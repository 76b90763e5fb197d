"""Building blocks. Plain 3x3 convolutions: on a CPU they do the most work for their time."""

from torch import Tensor, nn


def conv(inputs: int, outputs: int, *, stride: int = 1, size: int = 3) -> nn.Sequential:
    """An even `size` with stride 2 keeps the output centred on its input, so that pixel grids line up."""
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        last = nn.BatchNorm2d(channels)
        nn.init.constant_(last.weight, 0.3)
        self.branch = nn.Sequential(conv(channels, channels), nn.Conv2d(channels, channels, 3, 1, 1, bias=False), last)

    def forward(self, features: Tensor) -> Tensor:
        total: Tensor = features + self.branch(features)
        return total.relu()
