"""A replay: its frames, and what to draw on them. Stored replays hold these fields, so a new one needs a default."""

from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec import Struct, structs

from referee.core.messages import Message, verbatim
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

    @classmethod
    def of_frame(cls, frame: StoredFrame, headline: Message, outlines: tuple[str, ...]) -> "Replay":
        """Return a still with no hands or cards marked."""
        width, height = frame.image.shape[1::-1]
        info = ReplayInfo(
            version=VERSION,
            id="",
            taken=datetime.now(UTC),
            verdict=None,
            headline=headline,
            reason=verbatim(""),
            width=width,
            height=height,
            times_ms=(0,),
            arms=((),),
            spots=(),
            telling=0,
            has_faces=False,
            outlines=outlines,
        )
        return cls(info, (frame,), None)

    def still(self) -> "Replay":
        """Return its telling frame alone."""
        index = self.info.telling
        info = structs.replace(self.info, times_ms=(0,), arms=(self.info.arms[index],), telling=0, has_faces=False)
        return Replay(info, (self.frames[index],), None, self.game_id)

    @property
    def contested(self) -> bool:
        players = {landing.player for spot in self.info.spots for landing in spot.landings}
        return self.info.verdict is not None or len(players) > 1
