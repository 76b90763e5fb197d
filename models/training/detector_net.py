"""The detector: a small U-shaped network. `models/detector.md` describes its outputs."""

import torch
from torch import Tensor, nn

from models.training.layers import Residual, Rise, conv

MAPS = ("card", "edge", "arm")
VOTE_CHANNELS = 8  # a score, and the 7 numbers of `vision.detection.votes.decode_quads`


class DetectorNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(conv(3, 16, stride=2, size=4), conv(16, 32, stride=2), conv(32, 32))
        self.down8 = nn.Sequential(conv(32, 56, stride=2), Residual(56))
        self.down16 = nn.Sequential(conv(56, 96, stride=2), Residual(96), Residual(96))
        self.down32 = nn.Sequential(conv(96, 128, stride=2), Residual(128))
        self.up16, self.up8, self.up4 = Rise(128, 96), Rise(96, 56), Rise(56, 32)
        self.votes = nn.Sequential(conv(56, 56), nn.Conv2d(56, VOTE_CHANNELS, 1))
        self.maps = nn.Sequential(nn.Conv2d(32, len(MAPS) * 4, 1), nn.PixelShuffle(2))

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        """(n, 3, h, w) BGR levels to map logits at half size and votes at an eighth."""
        at4 = self.down4(torch.log(image + 24) - 4.7)  # in logarithms, a shadow only adds a constant
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        at8 = self.up8(self.up16(self.down32(at16), at16), at8)
        return self.maps(self.up4(at8, at4)), self.votes(at8)
