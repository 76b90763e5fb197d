"""Decides when a camera's focus, exposure and white balance are held, so that arms do not make them hunt."""

import math
from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np

from referee.observation.layout import Layout
from vision.core.frame import Frame
from vision.sources.source import CONTROLS, Control
from vision.view.conditions import measure_conditions

_CHECK_S = 1.0  # shorter holds the controls sooner, and takes an arm's pause for a still table
_SETTLING_S = 2.0  # for a change to reach a phone, and its pictures to come back
_THUMBNAIL_PX = 64, 36
_CHANGED_LEVELS = 10  # lower takes noise for change
_CHANGED_SHARE = 0.01  # of the pixels; higher takes an arm for a still table
_DARK_LEVELS = 8  # added to each colour; less takes the noise of a dark picture for a change of light
_MOST_TRIES = 2  # a control that spoils the picture so often is left to the camera
# The changes that spoil a picture. Lower follows the evening sooner, and hunts more often.
_LIGHT_RATIO = 1.2
_TINT_RATIO = 1.08
_BLUR_RATIO = 1.3


@dataclass(frozen=True, eq=False)
class _PictureQuality:
    """What the three controls decide about a picture. Medians, so that an arm or a card changes little."""

    colour: np.ndarray
    cards: int
    blur_px: float | None

    def spoilt_since(self, before: "_PictureQuality") -> set[Control]:
        gains = np.log(self.colour / before.colour)
        blurred = self.blur_px and before.blur_px and self.blur_px > _BLUR_RATIO * max(before.blur_px, 1)
        spoilt: dict[Control, object] = {
            "exposure": abs(gains.mean()) > math.log(_LIGHT_RATIO),
            "white_balance": np.ptp(gains) > math.log(_TINT_RATIO),
            "focus": blurred or not self.cards,
        }
        return {control for control, is_so in spoilt.items() if is_so}


class ControlHolder:
    """Holds one control at a time while cards lie still, and checks each: many cameras jump when switched to manual.

    A control is given back, and later held anew, when a still table shows that the light or the distance has changed.
    """

    def __init__(self) -> None:
        self._held: dict[Control, _PictureQuality] = {}
        """With how the picture looked just before."""
        self._testing: Control | None = None
        self._failures: Counter[Control] = Counter()
        self._due_s = -math.inf
        self._last: np.ndarray | None = None
        self._last_checked: np.ndarray | None = None

    @property
    def held(self) -> frozenset[Control]:
        """The controls that the camera is to hold. For any thread."""
        return frozenset(self._held.copy())

    def update(self, frame: Frame, layout: Layout) -> None:
        if frame.time_s < self._due_s or frame.size != (layout.width, layout.height):
            return
        thumbnail = cv2.resize(frame.thumbnail, _THUMBNAIL_PX, interpolation=cv2.INTER_AREA)
        before = self.held
        if self._testing:
            if _measure(frame, layout, thumbnail).spoilt_since(self._held[self._testing]):
                self._failures[self._testing] += 1
                del self._held[self._testing]
            self._testing = None
        elif _is_same(thumbnail, self._last) and (
            (self._untried and layout.cards) or not _is_same(thumbnail, self._last_checked)
        ):
            self._last_checked = thumbnail
            self._hold_or_release(_measure(frame, layout, thumbnail))
        self._last = thumbnail
        self._due_s = frame.time_s + (_CHECK_S if self.held == before else _SETTLING_S)

    @property
    def _untried(self) -> list[Control]:
        return [each for each in CONTROLS if each not in self._held and self._failures[each] < _MOST_TRIES]

    def _hold_or_release(self, quality: _PictureQuality) -> None:
        if stale := [control for control, before in self._held.items() if control in quality.spoilt_since(before)]:
            for control in stale:
                del self._held[control]
        elif quality.cards and self._untried:
            self._testing = self._untried[0]
            self._held[self._testing] = quality


def _measure(frame: Frame, layout: Layout, thumbnail: np.ndarray) -> _PictureQuality:
    seen = measure_conditions(frame, layout)
    return _PictureQuality(np.median(thumbnail.reshape(-1, 3), axis=0) + _DARK_LEVELS, seen.cards, seen.blur_px)


def _is_same(thumbnail: np.ndarray, other: np.ndarray | None) -> bool:
    return other is not None and bool(
        (cv2.absdiff(thumbnail, other).max(axis=2) > _CHANGED_LEVELS).mean() < _CHANGED_SHARE
    )
