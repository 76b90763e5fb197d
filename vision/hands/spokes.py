"""Which ways arms run from a card, by the mask alone. It shows the arm of a hand that was never found."""

import cv2
import numpy as np

from referee.observation.layout import Point
from vision.hands.tracker import HandFrame

_CLOCKS = np.arange(24) / 2
_ALONG = np.linspace(1, 3, 8)  # hand widths from the card; nearer is the hands themselves
_COVERED = 0.8  # of that stretch; lower takes an arm that passes by for one that ends there
_SAMPLES = np.c_[np.sin(_CLOCKS * np.pi / 6), -np.cos(_CLOCKS * np.pi / 6)][:, None] * _ALONG[:, None]


def spokes(hand_frame: HandFrame, middle: Point, hand_px: float) -> tuple[float, ...]:
    """Return the clock positions, as seen from a card's middle, along which an arm lies."""
    places = ((_SAMPLES * hand_px + middle) / hand_frame.shrink).astype(np.float32)
    covered = cv2.remap(hand_frame.arms, places[..., 0], places[..., 1], cv2.INTER_NEAREST).mean(axis=1)
    return tuple(_CLOCKS[covered > _COVERED].tolist())
