"""Reads what an MP4 or QuickTime file says of itself and OpenCV does not pass on.

No library will do. mutagen, hachoir and cs.iso14496 are GPL, and PyAV bundles GPL codecs. pymediainfo is 15 MB and
does not report mirroring. mp4analyzer cannot read the QuickTime `meta` box in which Android notes its rate. pymp4 pins
one old release of `construct`.
"""

import io
import math
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from vision.sources.headers import VideoHeader

_CAPTURE_RATE = b"com.android.capture.fps"
_FLOAT = b"\x17"  # among the types of a value
_MOST_BOXES = 1000
_MOST_INDEX_BYTES = 100_000_000  # an hour's index is a few million


def lacks_index(path: Path) -> bool:
    """Return whether the recording was broken off before its index, without which nothing can play it."""
    boxes = _top_level(path)
    return b"ftyp" in boxes and b"moov" not in boxes


def read_header(path: Path) -> VideoHeader | None:
    """Return that of the first video track, or None if the file is of another kind."""
    with suppress(KeyError, StopIteration, ZeroDivisionError, struct.error):
        index = _top_level(path)[b"moov"]
        movie = _inside(index, b"mvhd")
        tracks = (content for kind, content in _children(index) if kind == b"trak")
        track = _inside(next(each for each in tracks if _inside(each, b"mdia", b"hdlr")[8:12] == b"vide"), b"tkhd")
        # Version 1 of either box has times of eight bytes. Of a display matrix, only a, b, c and d can mirror.
        ticks_a_second, *outer = struct.unpack_from(">20xI24x2i4x2i" if any(movie[:1]) else ">12xI20x2i4x2i", movie)
        ticks, *inner = struct.unpack_from(">28xQ16x2i4x2i" if any(track[:1]) else ">20xI16x2i4x2i", track)
        mirrored = math.prod(a * d - b * c for a, b, c, d in (outer, inner)) < 0
        in_fragments = b"mvex" in dict(_children(index))
        return VideoHeader(mirrored, None if in_fragments else ticks / ticks_a_second)
    return None


def capture_rate_hz(path: Path) -> float | None:
    """Return how fast an Android phone filmed it, however slowly it plays."""
    with suppress(KeyError, ValueError, struct.error):
        index = _top_level(path)[b"moov"]
        meta = (dict(_children(index)).get(b"meta") or _inside(index, b"udta", b"meta")).removeprefix(bytes(4))
        keys = [key for _, key in _children(_inside(meta, b"keys")[8:])]
        data = _inside(meta, b"ilst", (keys.index(_CAPTURE_RATE) + 1).to_bytes(4), b"data")
        rate_hz = float(struct.unpack(">f", data[8:])[0] if data[3:4] == _FLOAT else data[8:])
        return rate_hz if math.isfinite(rate_hz) else None
    return None


def _top_level(path: Path) -> dict[bytes, bytes]:
    """Return the file's boxes by kind. Only the index has its content."""
    with path.open("rb") as file:
        return {
            kind: file.read(min(size, _MOST_INDEX_BYTES) if kind == b"moov" else 0)
            for kind, size in _boxes(file, path.stat().st_size)
        }


def _children(content: bytes) -> list[tuple[bytes, bytes]]:
    file = io.BytesIO(content)
    return [(kind, file.read(size)) for kind, size in _boxes(file, len(content))]


def _inside(content: bytes, *kinds: bytes) -> bytes:
    """Return the content of the box that is nested as `kinds` says."""
    for kind in kinds:
        content = dict(_children(content))[kind]
    return content


def _boxes(file: BinaryIO, end: int) -> Iterator[tuple[bytes, int]]:
    """Yield the kind of each whole box and the size of its content, with the file at that content."""
    start = 0
    for _ in range(_MOST_BOXES):
        if end - start < 8:
            return
        file.seek(start)
        size, kind = struct.unpack(">I4s", file.read(8))
        start += int.from_bytes(file.read(8)) if size == 1 else size or end - start
        if not file.tell() <= start <= end:
            return
        yield kind, start - file.tell()
