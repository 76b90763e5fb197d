"""Which framing a source gets, and remembering a new one."""

from contextlib import suppress

import numpy as np

from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.settings_file import SettingsError
from vision.core.frame import Frame
from vision.sources import Source
from vision.view.framing import WHOLE, Framing
from vision.view.landmarks import Landmarks
from vision.view.outline_guard import OutlineGuard


class Outlines:
    """Hands out each source's `OutlineGuard`. For one thread at a time."""

    def __init__(self, camera: CameraSettingsFile) -> None:
        self._camera = camera
        self._last: tuple[str, OutlineGuard] | None = None

    def guard(self, key: str, source: Source, key_prefix: str | None) -> OutlineGuard:
        """A source with no framing gets the latest whose key begins with `key_prefix`, since it may be that very camera."""
        settings = self._camera.current
        if key not in settings.framings and source.kind == "video" and source.name in settings.framings:
            return self._own(key, settings.framings[source.name], instead_of=source.name)  # as version 1 knew it
        if key in settings.framings:
            if self._last and (self._last[0], self._last[1].framing) == (key, settings.framings[key]):
                self._last[1].doubt()
                return self._last[1]
            return self._own(key, settings.framings[key])
        other = next((each for each in reversed(settings.framings) if key_prefix and each.startswith(key_prefix)), None)
        if other and settings.framings[other].outline:
            return OutlineGuard(settings.framings[other], self._camera.current.landmarks(other))
        return OutlineGuard(WHOLE, whole_by_choice=not (source.live and self._camera.problem))

    def draw(self, key: str, framing: Framing, frame: Frame | None) -> tuple[OutlineGuard, SettingsError | None]:
        """The guard of a new framing, which holds even if the error says that it could not be stored."""
        landmarks = refusal = None
        if frame and framing.outline:
            landmarks = Landmarks.of(framing.thumbnail(frame), np.array(framing.outline))
        try:
            self._camera.change(lambda old: old.with_framing(key, framing, landmarks), regardless=True)
        except SettingsError as error:
            refusal = error
        return self._own(key, framing), refusal

    def _own(self, key: str, framing: Framing, instead_of: str = "") -> OutlineGuard:
        def learnt(landmarks: Landmarks) -> None:
            with suppress(SettingsError):  # they are stored once there is room
                self._camera.change(
                    lambda old: old.without(instead_of).with_framing(key, framing, landmarks), regardless=True
                )

        self._last = key, OutlineGuard(framing, self._camera.current.landmarks(key), learnt)
        return self._last[1]
