"""A replay: its frames, and what to draw on them. Stored replays hold these fields, so a new one needs a default."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from referee.core.messages import Message
from referee.observation.layout import Point
from vision.core.frame_buffer import StoredFrame

VERSION = 2


class ReplayArm(Struct, frozen=True):
    """An arm in one frame, to be drawn in its player's colour."""

    at: Point
    axis: Point
    """A unit vector towards its elbow."""
    width: float
    colour: str


class Landing(Struct, frozen=True):
    """When a player's hand came down."""

    player: str
    colour: str
    time_ms: float
    error_ms: float


class ReplayCard(Struct, frozen=True):
    """A card, or a place where hands met."""

    corners: tuple[Point, ...]
    landings: tuple[Landing, ...]
    """From the lowest hand up."""
    sure: bool
    gap_ms: float | None = None
    """From the lowest hand's landing to that of its first rival."""
    gap_error_ms: float | None = None


class ReplayInfo(Struct, frozen=True, kw_only=True):
    """The content of `replay.json`.

    Times count from the first frame. Places are in the source's pixels, even where frames are stored smaller.
    """

    version: int
    id: str
    taken: datetime
    verdict: str | None
    headline: Message
    reason: Message
    width: int
    height: int
    times_ms: tuple[float, ...]
    arms: tuple[tuple[ReplayArm, ...], ...]
    """For each frame."""
    spots: tuple[ReplayCard, ...]
    telling: int
    """The frame that best shows who was first."""
    has_faces: bool
    outlines: tuple[str, ...] = ()
    """Those of `CameraSettings.outlines` that came before it. No clock can say that, since one may be set back."""


@dataclass(frozen=True, eq=False)
class Replay:
    """The frames of a scramble, with what is known of it."""

    info: ReplayInfo
    frames: tuple[StoredFrame, ...]
    faces: bytes | None
    """A PNG of the two faces side by side, with their difference marked."""
    game_id: str | None = None
    """The game in which it was cut."""

    @property
    def contested(self) -> bool:
        players = {landing.player for spot in self.info.spots for landing in spot.landings}
        return self.info.verdict is not None or len(players) > 1
