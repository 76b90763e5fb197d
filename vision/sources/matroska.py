"""Reads the `VideoHeader` of a Matroska or WebM file.

enzyme's own `MKV` does not know of a picture's projection, so only its readers of elements are used.
"""

import io
from contextlib import suppress
from pathlib import Path

from enzyme.exceptions import ParserError
from enzyme.parsers.ebml import readers

from vision.sources.headers import VideoHeader

_EBML = 0x1A45DFA3
_SEGMENT = 0x18538067
_PARENTS = _SEGMENT, 0x1654AE6B, 0xAE, 0xE0, 0x7670  # then Tracks, TrackEntry, Video and Projection
_YAW = 0x7673
_MOST_READ = 65_536  # the tracks are described before the first frame
_SOUND_OVERRUN_S = 1.0  # more overlooks a damaged end, and less takes a longer sound track for one


def read_header(path: Path) -> VideoHeader | None:
    """Return its header, or None if the file is of another kind."""
    with path.open("rb") as file:
        start = io.BytesIO(file.read(_MOST_READ))
    if not start.getvalue().startswith(_EBML.to_bytes(4)):
        return None
    mirrored = False
    cut_short = False
    with suppress(ParserError):
        while (kind := readers.read_element_id(start)) and (size := readers.read_element_size(start)) is not None:
            if kind == _YAW:
                mirrored = abs(readers.read_element_float(start, size)) == 180
                break
            if kind == _SEGMENT and size & (size + 1):  # a size of all ones is left open
                cut_short = size > path.stat().st_size
            if kind not in _PARENTS:
                start.read(size)
    return VideoHeader(mirrored, overrun_s=0 if cut_short else _SOUND_OVERRUN_S)
