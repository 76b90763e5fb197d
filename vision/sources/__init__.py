"""Where frames come from: a camera, a stream, a phone, a video file or a photo."""

from vision.sources.ahead import read_ahead
from vision.sources.cameras import camera_index, open_camera
from vision.sources.files import open_file, paced, still
from vision.sources.recordings import Recording
from vision.sources.source import Kind, Source, SourceError
from vision.sources.streams import open_stream

__all__ = ["Kind", "Recording", "Source", "SourceError", "is_live", "open_source", "paced", "read_ahead", "still"]


def is_live(wanted: str | None) -> bool:
    """Whether this names a camera or a stream, which may come back, and not a file."""
    return wanted is None or "://" in wanted or camera_index(wanted) is not None


def open_source(wanted: str | None) -> Source:
    """A camera's number or device, a URL or a file; with None, the first camera that works.

    Call it from the main thread: macOS asks for the camera's permission nowhere else.
    """
    if wanted is None or camera_index(wanted) is not None:
        return open_camera(None if wanted is None else camera_index(wanted))
    return open_stream(wanted) if "://" in wanted else open_file(wanted)
