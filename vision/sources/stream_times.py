"""When each live frame was filmed. A busy computer delays every frame differently, and Wi-Fi far more so."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from vision.core.frame import Frame

_JITTER_FRAMES = 30  # more remembers a stall for longer
_ERROR_SHARE = 0.6  # of the jitter's range: two such errors must outweigh all of it, as the rules add them
_MOST_LEAP_S = 2.0  # by which a stream's own step may differ from its arrival's: beyond it, one of the clocks jumped
_MOST_LATE = 1.5  # periods; a later frame follows a gap, which must stay one
_PULL = 0.1  # of a frame's lateness that is believed; lower follows a change of rate more slowly


def evenly_timed(arriving: Iterable[Frame]) -> Iterator[Frame]:
    """Yield a camera's frames at its own even pace. A frame may arrive late, but never before it was filmed.

    A hand's speed is its step over the time between two frames, so a few milliseconds of jitter can change a ruling.
    """
    arrivals_s: deque[float] = deque(maxlen=_JITTER_FRAMES)
    time_s = 0.0
    for frame in arriving:
        period_s = _period_s(arrivals_s)
        arrivals_s.append(frame.time_s)
        late_s = frame.time_s - (time_s + period_s)
        time_s = frame.time_s - (1 - _PULL) * late_s * (0 < late_s < _MOST_LATE * period_s)
        yield replace(frame, time_s=time_s)


def _period_s(arrivals_s: deque[float]) -> float:
    """Return the mean time between frames, without gaps. It is 0 while that is not known."""
    if len(arrivals_s) < 3:
        return 0
    intervals_s = np.diff(arrivals_s)
    return float(intervals_s[intervals_s <= (1 + _MOST_LATE) * np.median(intervals_s)].mean())


def timed(arriving: Iterable[Frame], own_time_s: Callable[[], float] | None) -> Iterator[Frame]:
    """Yield frames that were stamped on arrival with the stream's own spacing, or else with an error for the jitter.

    `own_time_s` gives the stream's time for the frame that has just come. It is None where such times are invented.
    """
    arrivals_s: deque[float] = deque(maxlen=_JITTER_FRAMES)
    time_s = 0.0
    last_own_s = None
    for frame in arriving:
        waited_s = frame.time_s - arrivals_s[-1] if arrivals_s else frame.time_s
        arrivals_s.append(frame.time_s)
        own_s = own_time_s() if own_time_s else None
        step_s = 0 if own_s is None or last_own_s is None else own_s - last_own_s
        last_own_s = own_s
        is_own = step_s > 0 and abs(step_s - waited_s) < _MOST_LEAP_S
        time_s += step_s if is_own else waited_s
        yield replace(frame, time_s=time_s, time_error_s=0 if is_own else _jitter_s(arrivals_s))


def _jitter_s(arrivals_s: deque[float]) -> float:
    """Return the error of one arrival, from how far they all stray from an even rate."""
    if len(arrivals_s) < 3:
        return 0
    counts = np.arange(len(arrivals_s))
    times_s = np.array(arrivals_s) - arrivals_s[0]
    return float(np.ptp(times_s - np.polyfit(counts, times_s, 1)[0] * counts) * _ERROR_SHARE)
