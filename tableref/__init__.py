"""Point a camera at a real table, and it referees the card game on it. Only what is exported here is public."""

import os
from importlib.metadata import version
from pathlib import Path

# OpenCV and FFmpeg print warnings of their own for faults that we report in plain words. Both read these on loading.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

from referee.layout import Card, Doubt, Layout
from tabletop.decks.deck import DeckError
from tabletop.decks.file import read_deck
from tabletop.eyes import shipped_reader
from tabletop.scans import namer_for
from vision.photos import PhotoError, read_photo

__all__ = ["Card", "DeckError", "Doubt", "Layout", "PhotoError", "scan"]
__version__ = version("tableref")


def scan(photo: str | os.PathLike[str], deck: str | os.PathLike[str] | None = None) -> Layout:
    """The cards in a photo, which are identical, and their labels in a deck file.

    Raises `PhotoError` or `DeckError` if a file cannot be read.
    """
    namer = None if deck is None else namer_for(None, read_deck(Path(deck)))
    return shipped_reader().read(read_photo(Path(photo)), namer)
