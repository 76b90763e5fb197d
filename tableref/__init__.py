"""Point a camera at a real table, and it referees the card game on it. Only what is exported here is public."""

import os
from importlib.metadata import version
from pathlib import Path

# OpenCV and FFmpeg print warnings of their own for faults that we report in plain words. Both read these on loading.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

from referee.layout import Card, Doubt, Layout
from tabletop.eyes import shipped_reader
from vision.photos import PhotoError, read_photo

__all__ = ["Card", "Doubt", "Layout", "PhotoError", "scan"]
__version__ = version("tableref")


def scan(photo: str | os.PathLike[str]) -> Layout:
    """The cards in a photo, and which are identical. Raises `PhotoError` if the file cannot be read."""
    return shipped_reader().read(read_photo(Path(photo)))
