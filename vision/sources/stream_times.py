"""When each live frame was filmed. A busy computer delays every frame differently, and Wi-Fi far more so."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from vision.core.frame import Frame

_JITTER_FRAMES = 30  # more remembers a stall for longer
_ERROR_SHARE = 0.6  # of the jitter's range: two such errors must outweigh all of it, as the rules add them
_MOST_LEAP_S = 2.0  # by which a source's own step may differ from its arrival's: beyond it, one of the clocks jumped


def timed(arriving: Iterable[Frame], own_time_s: Callable[[], float] | None) -> Iterator[Frame]:
    """Yield frames that were stamped on arrival with the source's own spacing, or else with an error for the jitter.

    `own_time_s` gives the source's time for the frame that has just come. It is None where such times are invented.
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
