"""Keeps the seats true when the camera is knocked or turned, and says that it was."""

from contextlib import suppress

from tabletop.engine.desk import Desk
from tabletop.storage.settings_file import SettingsError
from vision.core.frame import Frame
from vision.view.camera_motion import CameraMotion, CameraMotionDetector

_MOST_TURN_DEG = 20  # beyond this somebody has moved the camera on purpose, and perhaps the players too
_SHOWN_S = 20.0


class Bearings:
    """For the frames of one source."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._bumps = desk, CameraMotionDetector()
        self._wide: bool | None = None
        self._until_s = 0.0
        self.notice: str | None = None
        self.knocks = 0
        """How often the camera has been seen to move."""

    def bump(self, frame: Frame, *, still: bool) -> CameraMotion | None:
        """The slow part, which needs no lock."""
        return self._bumps.look(frame) if still else None

    def keep(self, frame: Frame, bump: CameraMotion | None) -> None:
        """An outlined picture that turns on its side is blanked, and so needs nothing here."""
        was_wide, self._wide = self._wide, frame.is_wide
        self.notice = self.notice if frame.time_s < self._until_s else None
        outline = " Check the table's outline in Set-up." if frame.table is not None else ""
        self.knocks += bump is not None
        with suppress(SettingsError):  # the seats are right until tableref stops
            if (was_wide not in (None, self._wide) and not outline) or (bump and abs(bump.turn_deg) > _MOST_TURN_DEG):
                self._say(f"The picture has turned, so I have read the table afresh.{outline}", frame)
                self._desk.unseat()
            elif bump:
                self._say(f"The camera moved. I have found the table again, and play goes on.{outline}", frame)
                self._desk.move_seats(lambda seat: seat.moved(bump.place, bump.turn_deg))

    def _say(self, notice: str, frame: Frame) -> None:
        self.notice, self._until_s = notice, frame.time_s + _SHOWN_S
