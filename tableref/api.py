"""All that is public. Import it from `tableref`."""

import os
from pathlib import Path

from referee.core.calls import Verdict
from referee.observation.layout import Card, Doubt, Layout
from tableref.arguments import SetupError
from tableref.events import (
    ClaimEvent,
    ClaimHand,
    CorrectionEvent,
    Event,
    GapEvent,
    MatchEvent,
    MoveEvent,
    ReportEvent,
    ResultEvent,
    SlowedEvent,
    UnreadEvent,
)
from tableref.refereeing import review, watch
from tabletop.decks.deck import DeckError
from tabletop.decks.file import read_deck
from tabletop.jobs.scan import namer_for
from tabletop.weights import shipped_reader
from vision.core.photos import PhotoError, read_photo
from vision.sources import SourceError

__all__ = [
    "Card",
    "ClaimEvent",
    "ClaimHand",
    "CorrectionEvent",
    "DeckError",
    "Doubt",
    "Event",
    "GapEvent",
    "Layout",
    "MatchEvent",
    "MoveEvent",
    "PhotoError",
    "ReportEvent",
    "ResultEvent",
    "SetupError",
    "SlowedEvent",
    "SourceError",
    "UnreadEvent",
    "Verdict",
    "review",
    "scan",
    "watch",
]


def scan(photo: str | os.PathLike[str], deck: str | os.PathLike[str] | None = None) -> Layout:
    """Return the cards in a photo, which are identical, and their labels in a deck file.

    Raises `PhotoError` or `DeckError` if a file cannot be read.
    """
    namer = None if deck is None else namer_for(None, read_deck(Path(deck)))
    return shipped_reader().read(read_photo(Path(photo)), namer)
