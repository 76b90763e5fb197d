"""Photos and recordings, as sources."""

import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from referee.core.messages import Message
from vision.core.arrays import Picture
from vision.core.frame import Frame
from vision.core.photos import NotAPhotoError, PhotoError, read_photo
from vision.sources.recordings import Recording
from vision.sources.source import Source, SourceError

_STALL_S = 1.0  # a reader that is so late goes on from there; longer races to catch up


def open_file(wanted: str) -> Source:
    path = Path(wanted)
    if re.match(r"[^/\\]{2,}:.*@|.*(pass|pwd)\w*=", wanted, re.IGNORECASE) and not path.exists():
        # The address is not quoted, for its password's sake.
        raise SourceError(Message("A stream's address begins with rtsp:// or http://."))
    if path.suffix.lower() in (".mjpeg", ".mjpg"):  # these begin like a photo
        return _video(path)
    try:
        return photo_source(path.name, read_photo(path))
    except NotAPhotoError:
        return _video(path)
    except PhotoError as error:
        raise SourceError(Message("{source}: {cause}", source=wanted, cause=error)) from error


def photo_source(name: str, image: Picture) -> Source:
    return Source("photo", name, [Frame(image, 0)])


def paced(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Yield the frames at their own speed."""
    start_s = None
    for frame in frames:
        now_s = time.monotonic()
        if start_s is None or now_s - start_s > frame.time_s + _STALL_S:
            start_s = now_s - frame.time_s
        time.sleep(max(start_s + frame.time_s - now_s, 0))
        yield frame


def _video(path: Path) -> Source:
    recording = Recording(path, refusal=Message("it is neither a photo nor a video that can be played"))
    return Source("video", path.name, paced(recording), recording.close)
