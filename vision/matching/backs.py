"""Tells face-down cards from face-up ones, in any box: the back is the face that most cards share.

The matcher is not asked. Backs are many, often plain, and on wood no two are quite the same.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.core.arrays import kernel
from vision.matching.faces import Face, shrunk

_FEWEST = 3  # cards that share a face before it is the back, since two are a pair
_LEAST_SHARE = 1 / 3  # of the cards; lower takes look-alike fronts for backs, and higher is misled by won pairs
_KEPT_S = 20.0  # with no back in view; lower loses it while the last two cards are up, and higher delays another box
_SAME_TONES = 0.095  # in log levels; higher takes a faint front for a plain back, and lower a shiny back for a front
_SAME_TEXTURE = 0.9  # its log ratio in the worst cell; higher misses a small figure, and lower takes a shadow for one
_NOISE_TEXTURE = 0.08  # lower takes a camera's grain for a design
_SAME_SKETCH = 0.55  # a printed back's likeness; lower takes a front with the same border for it
_NEAR_TONES = 0.24  # which is then enough, since grain and a slipped outline alter the tones
_TEXTURE_WEIGHT = 4  # against colour; lower misses a small picture on the back's own ground
_CELLS = 9
_INNER = np.s_[5:-5, 5:-5]


@dataclass(frozen=True, eq=False)
class _Tones:
    """A face in so few cells that neither a fine pattern nor the light shows."""

    cells: np.ndarray
    """(4, _CELLS, _CELLS, 4), for each quarter turn: three log colours less the light, and the texture's strength."""
    shown: np.ndarray
    """(4, _CELLS, _CELLS, 1) bool."""
    sketches: np.ndarray

    @classmethod
    def of(cls, face: Face) -> Self:
        logs = face.logs[_INNER]
        colours = shrunk(logs, _CELLS)
        colours -= cv2.GaussianBlur(colours.mean(axis=2), (0, 0), 2)[..., None]
        texture = np.sqrt(shrunk(((logs - cv2.blur(logs, (7, 7))) ** 2).mean(axis=2), _CELLS))
        cells = cv2.GaussianBlur(np.dstack([colours, _TEXTURE_WEIGHT * texture]), (3, 3), 0.7)
        hidden = cv2.dilate(shrunk(face.hidden[_INNER], _CELLS), kernel(3))
        return cls(_turns(cells), _turns(hidden[..., None] < 0.5), face.sketches)

    def is_like(self, other: Self) -> bool:
        if (other.sketches @ self.sketches[0]).max() > _SAME_SKETCH:
            return self.distance(other) < _NEAR_TONES
        ratios = np.log((other.cells[..., 3:] + _NOISE_TEXTURE) / (self.cells[0, ..., 3:] + _NOISE_TEXTURE))
        worst = abs(ratios * (self.shown[0] & other.shown)).max(axis=(1, 2, 3)).min()
        return bool(worst < _SAME_TEXTURE) and self.distance(other) < _SAME_TONES

    def distance(self, other: Self) -> float:
        """Return the root mean square difference of what both show, in the quarter turn that suits best."""
        shown = self.shown[0] & other.shown
        squares = ((self.cells[0] - other.cells) ** 2 * shown).mean(axis=3).sum(axis=(1, 2))
        return float(np.sqrt(squares / shown.sum(axis=(1, 2, 3)).clip(1)).min())


class BackFinder:
    """A finder of one table's backs. It keeps the back that it has learnt until no card has shown it for a while."""

    def __init__(self) -> None:
        self._back: _Tones | None = None
        self._former: _Tones | None = None
        """It comes back at once, in case it was ousted by won cards that look alike."""
        self._shown_s = -math.inf
        self._verdicts: WeakKeyDictionary[Face, bool] = WeakKeyDictionary()
        self._searched: tuple[list[Face], bool] = [], False

    def face_down(self, faces: Mapping[int, Face], time_s: float) -> set[int]:
        """Return the ids of the backs."""
        if not any(map(self._is_back, faces.values())):
            self._learn([*faces.values()], is_overdue=time_s - self._shown_s > _KEPT_S)
        backs = {card for card, face in faces.items() if self._is_back(face)}
        if backs:
            self._shown_s = time_s
        return backs

    def _learn(self, faces: list[Face], *, is_overdue: bool) -> None:
        if self._searched == (faces, is_overdue):
            return
        self._searched = faces, is_overdue
        back = _commonest(faces)
        if back and (is_overdue or (self._former and self._former.is_like(back))):
            self._former = self._back
            self._back = back
            self._verdicts.clear()

    def _is_back(self, face: Face) -> bool:
        if face not in self._verdicts:
            self._verdicts[face] = self._back is not None and self._back.is_like(_Tones.of(face))
        return self._verdicts[face]


def _commonest(faces: list[Face]) -> _Tones | None:
    """Return the most typical copy of the face that most uncovered cards share, if they are enough for backs."""
    fewest = max(_FEWEST, _LEAST_SHARE * len(faces))
    whole = [tones for tones in map(_Tones.of, faces) if tones.shown.all()]
    copies = max(([other for other in whole if each.is_like(other)] for each in whole), key=len, default=[])
    return min(copies, key=lambda each: sum(map(each.distance, copies))) if len(copies) >= fewest else None


def _turns(picture: np.ndarray) -> np.ndarray:
    return np.stack([np.rot90(picture, turn) for turn in range(4)])
