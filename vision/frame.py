"""One picture from a source."""

from dataclasses import dataclass

import cv2
import numpy as np

_BLANK = (30, 36, 46)


@dataclass(frozen=True, eq=False)
class Frame:
    image: np.ndarray
    """(h, w, 3) uint8 BGR."""
    time_s: float
    """Since the source began, by the source's own clock."""
    table: np.ndarray | None = None
    """(h, w) uint8: not 0 within the table's outline. None is everywhere."""

    def on_table(self, quad: np.ndarray) -> bool:
        if self.table is None:
            return True
        x, y = quad.round().clip(0, np.array(self.table.shape[::-1]) - 1).astype(int).T
        return bool(self.table[y, x].all())

    def blanked(self) -> np.ndarray:
        """For whatever is shown or kept. Not for the finder, which takes a table on a plain ground for a card."""
        if self.table is None:
            return self.image
        blank = cv2.rectangle(np.empty_like(self.image), (0, 0), self.image.shape[1::-1], _BLANK, cv2.FILLED)
        return cv2.copyTo(self.image, self.table, blank)
