"""What an MP4 or QuickTime file says of itself and OpenCV does not pass on."""

import math
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from vision.sources.headers import VideoHeader

_CAPTURE_RATE = b"com.android.capture.fps"
_FLOAT = 23  # among the types of a value
_MOST_BOXES = 1000
_MOST_READ = 256
Span = tuple[int, int]


def lacks_index(path: Path) -> bool:
    """The index is written last, so a recording that was broken off has none, and nothing can play it."""
    with path.open("rb") as file:
        boxes = dict(_boxes(file, (0, path.stat().st_size)))
    return b"ftyp" in boxes and b"moov" not in boxes


def read_header(path: Path) -> VideoHeader | None:
    """Return that of the first video track, or None if the file is of another kind."""
    with path.open("rb") as file, suppress(KeyError, StopIteration, ZeroDivisionError, struct.error):
        index = dict(_boxes(file, (0, path.stat().st_size)))[b"moov"]
        movie = _read(file, dict(_boxes(file, index))[b"mvhd"])
        tracks = (dict(_boxes(file, span)) for kind, span in _boxes(file, index) if kind == b"trak")
        track = _read(file, next(each for each in tracks if _is_video(file, each))[b"tkhd"])
        # Version 1 of either box has times of eight bytes. Of a display matrix, only a, b, c and d can mirror.
        ticks_a_second, *outer = struct.unpack_from(">20xI24x2i4x2i" if any(movie[:1]) else ">12xI20x2i4x2i", movie)
        ticks, *inner = struct.unpack_from(">28xQ16x2i4x2i" if any(track[:1]) else ">20xI16x2i4x2i", track)
        mirrored = math.prod(a * d - b * c for a, b, c, d in (outer, inner)) < 0
        in_fragments = b"mvex" in dict(_boxes(file, index))
        return VideoHeader(mirrored, None if in_fragments else ticks / ticks_a_second)
    return None


def capture_rate_hz(path: Path) -> float | None:
    """How fast an Android phone filmed it, however slowly it plays."""
    with path.open("rb") as file, suppress(KeyError, ValueError, struct.error):
        movie = dict(_boxes(file, dict(_boxes(file, (0, path.stat().st_size)))[b"moov"]))
        start, end = movie.get(b"meta") or dict(_boxes(file, movie[b"udta"]))[b"meta"]
        meta = dict(_boxes(file, (start + 4 * (_read(file, (start, start + 4)) == bytes(4)), end)))
        keys = [_read(file, span) for _, span in _boxes(file, (meta[b"keys"][0] + 8, meta[b"keys"][1]))]
        item = dict(_boxes(file, meta[b"ilst"]))[(keys.index(_CAPTURE_RATE) + 1).to_bytes(4)]
        data = _read(file, dict(_boxes(file, item))[b"data"])
        rate_hz = float(struct.unpack(">f", data[8:])[0] if data[3:4] == bytes([_FLOAT]) else data[8:])
        return rate_hz if math.isfinite(rate_hz) else None
    return None


def _is_video(file: BinaryIO, track: dict[bytes, Span]) -> bool:
    return _read(file, dict(_boxes(file, track[b"mdia"]))[b"hdlr"])[8:12] == b"vide"


def _read(file: BinaryIO, span: Span) -> bytes:
    file.seek(span[0])
    return file.read(min(span[1] - span[0], _MOST_READ))


def _boxes(file: BinaryIO, span: Span) -> Iterator[tuple[bytes, Span]]:
    """The kind of each whole one, and where its content lies."""
    start, end = span
    for _ in range(_MOST_BOXES):
        if end - start < 8:
            return
        head = _read(file, (start, start + 16))
        size = int.from_bytes(head[:4]) or end - start
        header = 8
        if size == 1:
            size = int.from_bytes(head[8:])
            header = 16
        if not header <= size <= end - start:
            return
        yield head[4:8], (start + header, start + size)
        start += size
