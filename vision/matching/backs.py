"""Tells face-down cards from face-up ones, in any box: the back is the face that most cards share.

The matcher is not asked. Backs are many, often plain, and on wood no two are quite the same.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.matching.faces import Face, shrunk

_FEWEST = 3  # cards that share a face before it is the back, since two are a pair
_LEAST_SHARE = 1 / 3  # of the cards; lower takes look-alike fronts for backs, and higher is misled by won pairs
_OUSTING_SHARE = 0.8  # the same, to take the place of a known back; lower loses it while the last two cards are up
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
        hidden = cv2.dilate(shrunk(face.hidden[_INNER], _CELLS), np.ones((3, 3), np.uint8))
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
    """A finder of one table's backs. It keeps the back that it has learnt for as long as any card shows it."""

    def __init__(self) -> None:
        self._back: _Tones | None = None
        self._verdicts: WeakKeyDictionary[Face, bool] = WeakKeyDictionary()

    def face_down(self, faces: Mapping[int, Face]) -> set[int]:
        """Return the ids of the backs."""
        is_news = any(face not in self._verdicts for face in faces.values())
        backs = {card for card, face in faces.items() if self._is_back(face)}
        fewest = (
            max(_FEWEST + 1, _OUSTING_SHARE * len(faces)) if self._back else max(_FEWEST, _LEAST_SHARE * len(faces))
        )
        if is_news and not backs and (back := _commonest(faces.values(), fewest)):
            self._back = back
            self._verdicts.clear()
            backs = {card for card, face in faces.items() if self._is_back(face)}
        return backs

    def _is_back(self, face: Face) -> bool:
        if face not in self._verdicts:
            self._verdicts[face] = self._back is not None and self._back.is_like(_Tones.of(face))
        return self._verdicts[face]


def _commonest(faces: Iterable[Face], fewest: float) -> _Tones | None:
    """Return the most typical copy of the face that most uncovered cards share, if there are so many."""
    whole = [tones for tones in map(_Tones.of, faces) if tones.shown.all()]
    copies = max(([other for other in whole if each.is_like(other)] for each in whole), key=len, default=[])
    return min(copies, key=lambda each: sum(map(each.distance, copies))) if len(copies) >= fewest else None


def _turns(picture: np.ndarray) -> np.ndarray:
    return np.stack([np.rot90(picture, turn) for turn in range(4)])
