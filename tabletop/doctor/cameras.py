"""What each camera really delivers. For the main thread."""

import time
from collections.abc import Iterator
from itertools import islice

from tabletop.capture.setup_checks import reach_cm, shortcomings
from tabletop.doctor.diagnosis import Diagnosis
from vision.core.frame import Size
from vision.sources import Kind, SourceError, open_source
from vision.sources.cameras import permission_hint, probe_cameras
from vision.sources.source import rate_hz

_TIMED_FRAMES = 30


def examine_cameras() -> Iterator[Diagnosis]:
    found = False
    for probe in probe_cameras(timed_frames=_TIMED_FRAMES):
        found = True
        if probe.frame:
            yield _diagnosis(probe.device.name, "camera", probe.frame.size, probe.rate_hz)
        else:
            yield Diagnosis("camera", "advice", str(probe.fault))
    if not found:
        cure = f"Plug in a webcam, or use a phone: run tableref --lan. {permission_hint() or ''}".strip()
        yield Diagnosis("camera", "advice", "No camera was found.", cure)


def examine_source(wanted: str) -> Diagnosis:
    try:
        source = open_source(wanted)
        try:
            arrivals = [(time.monotonic(), frame.size) for frame in islice(source.frames, _TIMED_FRAMES)]
        finally:
            source.close()
    except SourceError as error:
        return Diagnosis("camera", "broken", str(error))
    later_s = [time_s for time_s, _ in arrivals[len(arrivals) // 2 :]]
    return _diagnosis(source.name, source.kind, arrivals[-1][1], rate_hz(later_s))


def _diagnosis(name: str, kind: Kind, size: Size, rate_hz: float) -> Diagnosis:
    rate = f" at {rate_hz:.0f} frames a second" if kind != "photo" else ""
    cures = " ".join(map(str, shortcomings(kind, size, rate_hz)))
    return Diagnosis(
        "camera",
        "advice" if cures else "ok",
        f"{name} delivers {size[0]} x {size[1]}{rate}, enough for a table {reach_cm(size)} cm across.",
        cures or None,
        {"width": size[0], "height": size[1], "fps": round(rate_hz, 1)},
    )
