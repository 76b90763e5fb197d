"""What a video file says of itself and OpenCV does not pass on, whatever its container."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VideoHeader:
    """The facts that a container's own reader found."""

    mirrored: bool = False
    """Whether the picture is to be mirrored as well as turned."""
    duration_s: float | None = None
    """Of the picture as it plays, which is less than its frames take if it was trimmed."""
    overrun_s: float = 0
    """By how much the length that OpenCV gives may exceed the picture's, where it is reckoned from the sound too."""
