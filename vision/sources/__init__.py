"""Where frames come from: a camera, a stream, a phone, a video file or a photo."""

from vision.sources.ahead import read_ahead
from vision.sources.cameras import is_camera, open_camera
from vision.sources.files import open_file, paced, photo_source
from vision.sources.recordings import Recording
from vision.sources.source import Kind, Source, SourceError
from vision.sources.streams import open_stream

__all__ = [
    "Kind",
    "Recording",
    "Source",
    "SourceError",
    "is_live",
    "open_source",
    "paced",
    "photo_source",
    "read_ahead",
]


def is_live(wanted: str | None) -> bool:
    """Return whether this names a camera or a stream, which may come back, and not a file."""
    return wanted is None or "://" in wanted or is_camera(wanted)


def open_source(wanted: str | None) -> Source:
    """Open a camera's address, a URL or a file; with None, the first camera that works.

    Call it from the main thread: macOS asks for the camera's permission nowhere else.
    """
    if wanted is None or is_camera(wanted):
        return open_camera(wanted)
    return open_stream(wanted) if "://" in wanted else open_file(wanted)
