"""Whether the models work, and how fast."""

import timeit
from collections.abc import Callable, Iterator
from importlib.resources import files
from statistics import median

import numpy as np

from tabletop.doctor.diagnosis import Diagnosis
from tabletop.weights import shipped_hand_detector, shipped_reader
from vision.core.frame import Frame
from vision.core.network import ModelError

_SAMPLE_CARDS = 26
_SAMPLE_MATCHES = 4
_ROUNDING = 1  # processors differ in their arithmetic, and a close call may fall either way
_FRAME_MS = 1000 / 30
_SLOW_TABLE_MS = 1500
_REINSTALL = "Reinstall tableref."


def examine_pipeline() -> Iterator[Diagnosis]:
    try:
        reader = shipped_reader()
        hand_detector = shipped_hand_detector()
        jpeg = files("samples").joinpath("pictures/twin-it.jpg").read_bytes()
    except (ModelError, OSError) as error:
        yield Diagnosis("models", "broken", str(error), _REINSTALL)
        return
    if (frame := Frame.of_jpeg(jpeg, 0)) is None:
        yield Diagnosis("models", "broken", "The sample picture is damaged.", _REINSTALL)
        return
    layout = reader.read(frame.image)
    seen = f"They find {len(layout.cards)} cards and {len(layout.groups)} matches in the sample picture"
    if abs(len(layout.cards) - _SAMPLE_CARDS) + abs(len(layout.groups) - _SAMPLE_MATCHES) <= _ROUNDING:
        yield Diagnosis("models", "ok", f"{seen}, as they should.")
    else:
        yield Diagnosis("models", "broken", f"{seen}, not {_SAMPLE_CARDS} and {_SAMPLE_MATCHES}.", _REINSTALL)

    def detect_hands() -> None:
        now = (Frame.of_jpeg(jpeg, 0) or frame).shrunk(frame.thumbnail_shrink)
        hand_detector.detect(now, np.zeros_like(now), now)

    yield _speed(median_ms(lambda: reader.read(frame.image)), median_ms(detect_hands, 15))


def _speed(table_ms: float, frame_ms: float) -> Diagnosis:
    slow = frame_ms > _FRAME_MS or table_ms > _SLOW_TABLE_MS
    cure = (
        "Slaps will more often be too close to call, and flags late. "
        "Plug the laptop in, turn its power saving off, and close other programs."
    )
    return Diagnosis(
        "speed",
        "advice" if slow else "ok",
        f"A whole table is read in {table_ms:.0f} ms, and hands are followed at {1000 / frame_ms:.0f} frames a second.",
        cure if slow else None,
        {"table_ms": round(table_ms), "frame_ms": round(frame_ms, 1)},
    )


def median_ms(work: Callable[[], object], times: int = 3) -> float:
    return median(timeit.repeat(work, number=1, repeat=times)) * 1000
