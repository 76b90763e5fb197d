"""The detector: a small U-shaped network. `models/detector.md` describes its outputs."""

import torch
from torch import Tensor, nn

from models.training.layers import Residual, Rise, conv, mixed_precision

MAPS = ("card", "edge", "arm", "cover")
VOTE_CHANNELS = 8  # a score, and the 7 numbers of `vision.detection.votes.decode_quads`


class DetectorNet(nn.Module):
    """A U-shaped network from a picture and its surface map to maps and votes."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(conv(5, 16, stride=2, size=4), conv(16, 32, stride=2), conv(32, 32))
        self.down8 = nn.Sequential(conv(32, 64, stride=2), Residual(64))
        self.down16 = nn.Sequential(conv(64, 96, stride=2), Residual(96), Residual(96))
        self.down32 = nn.Sequential(conv(96, 144, stride=2), Residual(144))
        self.up16 = Rise(144, 96)
        self.up8 = Rise(96, 64)
        self.up4 = Rise(64, 32)
        self.voters = conv(64, 64)
        self.votes = nn.Conv2d(64, VOTE_CHANNELS, 1)
        self.maps = nn.Sequential(nn.Conv2d(32, len(MAPS) * 4, 1), nn.PixelShuffle(2))

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        """(n, 5, h, w) levels of BGR and the surface map, to map logits at half size and votes at an eighth."""
        logs = torch.log(image + 24) - 4.7  # in logarithms, a shadow only adds a constant
        with mixed_precision(self):
            at4 = self.down4(logs)
            at8 = self.down8(at4)
            at16 = self.down16(at8)
            at8 = self.up8(self.up16(self.down32(at16), at16), at8)
            at4 = self.up4(at8, at4)
            voters = self.voters(at8)
        return self.maps(at4.float()), self.votes(voters.float())
