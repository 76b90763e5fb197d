"""Where two pictures of one place differ, by more than the light explains. All of vision asks it here."""

import cv2
import numpy as np

from vision.core.arrays import Mask, Picture, kernel

MOVED_SLACK = 0.25
"""A `slack` that forgives a fraction of a pixel, as a shaken camera leaves. More misses a card that was nudged."""
UNMOVED_SLACK = 0.08
"""One for a camera that has not moved, which forgives only compression."""
_LEAST_LEVELS = 16  # lower takes noise for change, and higher misses pale cards
_EXPOSURE_GAINS = (0.7, 1.4)  # beyond these the light itself has changed
_SHADE_GAINS = (0.55, 1.8)  # wider takes a plain card of the table's hue for a shadow
_SHADE_PX = 9  # narrower forgives harder shadows, and that card's edges
_UNIT_GAIN = 128
_BLACK = np.zeros(3)


def changes_since(
    then: Picture, now: Picture, *, levels: float = _LEAST_LEVELS, slack: float = 0, shadows: bool = True
) -> Mask:
    """Return a bool mask of where they differ by so many levels, whatever the exposure, without lone pixels.

    With some `slack`, a pixel may differ further by that share of the contrast round it, and by a dim room's noise.
    Soft `shadows` may be left out.
    """
    then = exposed_like(then, now)
    if slack:
        levels = min(max(levels, _noise_levels(then, now)), 2 * levels)
    allowed = cv2.convertScaleAbs(cv2.morphologyEx(then, cv2.MORPH_GRADIENT, kernel(3)), alpha=slack, beta=levels)

    def differs_from(expected: Picture) -> Mask:
        return np.asarray(cv2.inRange(cv2.subtract(cv2.absdiff(now, expected), allowed), _BLACK, _BLACK) == 0)

    changed = differs_from(then)
    if not shadows and changed.any():
        changed &= differs_from(_shaded_like(then, now))
    return np.asarray(changed & (cv2.boxFilter(changed.view(np.uint8), -1, (3, 3), normalize=False) >= 3))


def exposed_like(then: Picture, now: Picture) -> Picture:
    """Return one picture at the other's exposure and white balance."""
    step = max(len(now) // 16, 1)
    ours, theirs = (each[::step, ::step].reshape(-1, 3) + np.float32(4) for each in (then, now))
    gains = np.sort(theirs / ours, axis=0)
    return cv2.transform(then, np.diag(gains[len(gains) // 2].clip(*_EXPOSURE_GAINS)))


def _noise_levels(then: Picture, now: Picture) -> float:
    """Return about three standard deviations of their difference, judged by the half in which they differ least."""
    step = max(len(now) // 16, 1)
    differences = np.sort(cv2.absdiff(then[::step, ::step], now[::step, ::step]), axis=None)
    return 10 * float(differences[: len(differences) // 2].mean())


def _shaded_like(then: Picture, now: Picture) -> Picture:
    ours, theirs = (cv2.blur(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), (_SHADE_PX, _SHADE_PX)) for each in (then, now))
    low, high = (round(gain * _UNIT_GAIN) for gain in _SHADE_GAINS)
    gains = cv2.divide(theirs, ours, scale=_UNIT_GAIN).clip(low, high)
    return cv2.multiply(then, cv2.cvtColor(gains, cv2.COLOR_GRAY2BGR), scale=1 / _UNIT_GAIN)
