"""What all sources have in common."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from referee.core.messages import Message
from vision.core.frame import Frame
from vision.sources.devices import Device

Kind = Literal["camera", "stream", "phone", "video", "photo", "demo"]
Control = Literal["exposure", "white_balance", "focus"]
CONTROLS: tuple[Control, ...] = get_args(Control)


class SourceError(Exception):
    """A source gives no picture. The message says why, and what to try."""


def only_damaged(name: str) -> SourceError:
    """Return the error for a live source whose pictures come, but cannot be decoded."""
    return SourceError(
        Message("{source} sends damaged pictures. Start it again, or choose a smaller picture on it.", source=name)
    )


@dataclass(frozen=True)
class Source:
    """An open camera, stream or file.

    `frames` yields each frame when it is due, raises `SourceError` when a live source is lost, and else ends.
    """

    kind: Kind
    name: str
    """Fit for pages and logs: it holds no password."""
    frames: Iterable[Frame]
    close: Callable[[], None] = lambda: None
    """For the thread that reads `frames`."""
    device: Device | None = None
    """Which of this computer's cameras it is."""
    interrupt: Callable[[], None] = lambda: None
    """For any thread: ends a wait for a frame that has no time-out of its own."""
    hold: Callable[[frozenset[Control]], None] = lambda _: None
    """For any thread: holds these at their present values, as far as the camera allows, and gives the others back."""

    @property
    def live(self) -> bool:
        return self.kind in ("camera", "stream", "phone")


def rate_hz(arrivals_s: Sequence[float]) -> float:
    return (len(arrivals_s) - 1) / max(arrivals_s[-1] - arrivals_s[0], 1e-3) if arrivals_s else 0
