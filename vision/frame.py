"""One picture from a source."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Frame:
    image: np.ndarray
    """(h, w, 3) uint8 BGR."""
    time_s: float
    """Since the source began, by the source's own clock."""
