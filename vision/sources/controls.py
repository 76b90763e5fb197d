"""Holds a webcam's focus, exposure and white balance at their present values, and gives them back."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module

import cv2

from vision.core.frame import Frame
from vision.sources.devices import Device
from vision.sources.source import Control

GiveBack = Callable[[], object]
# Each control's switch, that switch's setting for manual, and its value.
_V4L2: dict[Control, tuple[int, int, int]] = {
    "focus": (cv2.CAP_PROP_AUTOFOCUS, 0, cv2.CAP_PROP_FOCUS),
    "exposure": (cv2.CAP_PROP_AUTO_EXPOSURE, 1, cv2.CAP_PROP_EXPOSURE),
    "white_balance": (cv2.CAP_PROP_AUTO_WB, 0, cv2.CAP_PROP_WB_TEMPERATURE),
}
_DIRECTSHOW_MANUAL: dict[Control, int] = {"focus": 2, "white_balance": 0}  # as reported; exposure's mode is not
_AV_MODES: dict[Control, str] = {"focus": "Focus", "exposure": "Exposure", "white_balance": "WhiteBalance"}
_AV_LOCKED = 0


class CameraControls:
    """A camera's automatic controls. Any thread may say what to `hold`, which is done between frames."""

    def __init__(self, device: Device, capture: cv2.VideoCapture) -> None:
        self._device = device
        self._capture = capture
        self._wanted: frozenset[Control] = frozenset()
        self._held: dict[Control, GiveBack | None] = {}

    def hold(self, controls: frozenset[Control]) -> None:
        self._wanted = controls

    def between(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            self._apply(self._wanted)
            yield frame

    def give_back(self) -> None:
        """Call it before the camera is let go: its settings outlast the program."""
        self._apply(frozenset())

    def _apply(self, wanted: frozenset[Control]) -> None:
        for control in self._held.keys() - wanted:
            if give_back := self._held.pop(control):
                give_back()
        for control in wanted - self._held.keys():
            self._held[control] = self._take(control)

    def _take(self, control: Control) -> GiveBack | None:
        """Return what undoes it, or None if the camera lacks that control or its owner has set it by hand."""
        if self._device.backend == cv2.CAP_V4L2:
            return _take_v4l2(self._capture, control)
        if self._device.backend == cv2.CAP_DSHOW:
            return _take_directshow(self._capture, control)
        if self._device.backend == cv2.CAP_AVFOUNDATION:
            return _take_avfoundation(self._device, control)
        return None


def _take_v4l2(capture: cv2.VideoCapture, control: Control) -> GiveBack | None:
    switch, manual, value = _V4L2[control]
    mode = capture.get(switch)
    present = capture.get(value)
    if mode in (-1, manual) or not capture.set(switch, manual):
        return None
    if present >= 0:
        capture.set(value, present)
    return partial(capture.set, switch, mode)


def _take_directshow(capture: cv2.VideoCapture, control: Control) -> GiveBack | None:
    """OpenCV's switch keeps the present focus and exposure by itself, and takes the default white balance."""
    switch = _V4L2[control][0]
    if capture.get(switch) == _DIRECTSHOW_MANUAL.get(control) or not capture.set(switch, 0):
        return None
    return partial(capture.set, switch, 1)


def _take_avfoundation(device: Device, control: Control) -> GiveBack | None:
    """OpenCV has no controls on a Mac, so they are set on the system's own device."""
    camera = import_module("AVFoundation").AVCaptureDevice.deviceWithUniqueID_(device.system_id)
    name = _AV_MODES[control]
    if camera is None or not getattr(camera, f"is{name}ModeSupported_")(_AV_LOCKED):
        return None

    def set_mode(mode: int) -> None:
        if camera.lockForConfiguration_(None)[0]:
            getattr(camera, f"set{name}Mode_")(mode)
            camera.unlockForConfiguration()

    before = getattr(camera, f"{name[0].lower()}{name[1:]}Mode")()
    set_mode(_AV_LOCKED)
    return partial(set_mode, before)
