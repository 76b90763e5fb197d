"""All that is public. Import it from `tableref`."""

from referee.core.calls import Verdict
from referee.games.illusion.order import Order
from referee.observation.colours import Colour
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
from tableref.photos import scan
from tableref.refereeing import review, watch
from tabletop.decks.deck import DeckError
from tabletop.jobs.scan import MeasuredCard, MeasuredLayout, MeasuredRow, SidedCard
from vision.core.photos import PhotoError
from vision.sources import SourceError

__all__ = [
    "Card",
    "ClaimEvent",
    "ClaimHand",
    "Colour",
    "CorrectionEvent",
    "DeckError",
    "Doubt",
    "Event",
    "GapEvent",
    "Layout",
    "MatchEvent",
    "MeasuredCard",
    "MeasuredLayout",
    "MeasuredRow",
    "MoveEvent",
    "Order",
    "PhotoError",
    "ReportEvent",
    "ResultEvent",
    "SetupError",
    "SidedCard",
    "SlowedEvent",
    "SourceError",
    "UnreadEvent",
    "Verdict",
    "review",
    "scan",
    "watch",
]
