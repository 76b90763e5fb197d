"""Which framing a source gets, and remembering a new one."""

import numpy as np

from tabletop.storage.camera_settings import CameraSettingsFile
from vision.core.frame import Frame
from vision.sources import Source
from vision.view.framing import WHOLE, Framing
from vision.view.landmarks import Landmarks
from vision.view.outline_guard import OutlineGuard


class OutlineGuards:
    """Hands out each source's `OutlineGuard`. For one thread at a time."""

    def __init__(self, settings: CameraSettingsFile) -> None:
        self._settings = settings
        self._last: dict[tuple[str, Framing], OutlineGuard] = {}
        """The newest, by its key and framing. It knows where the table was last seen, so it outlasts a reopening."""

    def guard_for(self, key: str, source: Source, key_prefix: str | None) -> OutlineGuard:
        """Return a source's guard. With no framing it gets the latest under `key_prefix`, which may be its own."""
        settings = self._settings.current
        framings = settings.framings
        if source.kind == "demo":
            return OutlineGuard(WHOLE)
        if key in framings:
            guard = self._last.get((key, framings[key])) or self.new_guard(key, framings[key])
            guard.doubt()
            return guard
        if source.kind == "video" and source.name in framings:  # as version 1 knew it
            return self.new_guard(key, framings[source.name], instead_of=source.name)
        other = next((each for each in reversed(framings) if key_prefix and each.startswith(key_prefix)), None)
        if other and framings[other].outline:
            return OutlineGuard(framings[other], settings.landmarks(other))
        return OutlineGuard(WHOLE, whole_by_choice=not (source.live and self._settings.problem))

    def store(self, key: str, framing: Framing, drawn_on: Frame | None) -> None:
        """Remember a framing. It holds even if `SettingsError` says that it could not be written."""
        landmarks = None
        if drawn_on and framing.outline:
            landmarks = Landmarks.of(framing.thumbnail(drawn_on), np.array(framing.outline))
        self._settings.change(lambda old: old.with_framing(key, framing, landmarks), regardless=True)

    def new_guard(self, key: str, framing: Framing, instead_of: str = "") -> OutlineGuard:
        """Return a guard that stores the landmarks it learns, in place of the framing under `instead_of`."""

        def learnt(landmarks: Landmarks) -> None:
            self._settings.change_quietly(lambda old: old.without(instead_of).with_framing(key, framing, landmarks))

        guard = OutlineGuard(framing, self._settings.current.landmarks(key), learnt)
        self._last = {(key, framing): guard}
        return guard
