"""Reads the `VideoHeader` of a Matroska or WebM file."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from vision.sources.headers import VideoHeader

_EBML = 0x1A45DFA3
_SEGMENT = 0x18538067
_TO_THE_PROJECTION = (_SEGMENT, 0x1654AE6B, 0xAE, 0xE0, 0x7670)  # through Tracks, TrackEntry and Video
_YAW = 0x7673
_MOST_READ = 65_536  # the tracks are described before the first frame
_SOUND_OVERRUN_S = 1.0  # more overlooks a damaged end, and less takes a longer sound track for one


def read_header(path: Path) -> VideoHeader | None:
    """Return None if the file is of another kind."""
    with path.open("rb") as file:
        start = file.read(_MOST_READ)
    if not start.startswith(_EBML.to_bytes(4)):
        return None
    yaw_deg = 0.0
    with suppress(StopIteration, struct.error):
        yaw = next(_found(start, (*_TO_THE_PROJECTION, _YAW)))
        (yaw_deg,) = struct.unpack(">f" if len(yaw) == 4 else ">d", yaw)
    cut_short = any(kind == _SEGMENT and (size or 0) > path.stat().st_size for kind, size, _ in _elements(start))
    return VideoHeader(mirrored=abs(yaw_deg) == 180, overrun_s=0 if cut_short else _SOUND_OVERRUN_S)


def _found(content: bytes, kinds: tuple[int, ...]) -> Iterator[bytes]:
    """Yield the content of each element that is nested as `kinds` says."""
    for kind, _, inner in _elements(content):
        if kind == kinds[0]:
            yield from _found(inner, kinds[1:]) if kinds[1:] else [inner]


def _elements(content: bytes) -> Iterator[tuple[int, int | None, bytes]]:
    """Yield each element's kind, its stated size unless that is left open, and as much of its content as there is."""
    file = io.BytesIO(content)
    while (kind := _number(file)) and (marked := _number(file)):
        marker = 1 << (marked.bit_length() - 1)
        size = None if marked == 2 * marker - 1 else marked - marker
        yield kind, size, file.read(size)


def _number(file: io.BytesIO) -> int:
    """Read one of varying length, with the bit that marks its length. Return 0 at the end."""
    first = file.read(1)
    return int.from_bytes(first + file.read(8 - first[0].bit_length())) if any(first) else 0
