"""This computer's own cameras. Only the main thread may open one: macOS asks for permission nowhere else."""

import itertools
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from referee.core.messages import Message, all_of, sentences
from vision.core.frame import Frame, Size
from vision.sources.captures import MJPG, RETRY_S, arriving_frames, frame_of, is_motion_jpeg
from vision.sources.controls import CameraControls
from vision.sources.devices import NAMED, Device, list_devices
from vision.sources.source import Source, SourceError
from vision.sources.stream_times import timed

SLAP_RATE_HZ = 24
"""With fewer frames a second, slaps are hard to tell apart."""
_WARM_UP_S = 1.5  # a camera may send black frames while it starts
_LEAST_TRIES = 4  # however long each read waits
_BLACK_LEVEL = 16  # higher takes a dim room for a covered lens
_BEST = (1920, 1080)
_FASTER = (1280, 720)
_TIMED_FRAMES = 10  # more measures the rate better, and opens a camera more slowly
_MOST_MISSES = 3  # of the timed reads
_PERMISSION = {
    "darwin": Message(
        "If macOS asks, allow it; or allow your terminal in System Settings, Privacy & Security, Camera."
    ),
    "win32": Message("Allow desktop apps to use it in Settings, Privacy & security, Camera."),
}


@dataclass(frozen=True, eq=False)
class CameraProbe:
    """What a camera delivered when it was opened, which may be less than it claims."""

    device: Device
    frame: Frame | None = None
    rate_hz: float = 0
    fault: Message | None = None


def is_camera(wanted: str) -> bool:
    """Return whether it is a camera's address: `camera:NAME`, a number, or a Linux device."""
    return wanted.startswith(NAMED) or camera_number(wanted) is not None


def camera_number(wanted: str) -> int | None:
    match = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", wanted)
    return int(match[1]) if match else None


def permission_hint() -> Message | None:
    """Return how to let a program use the camera, where the system guards it."""
    return _PERMISSION.get(sys.platform)


def open_camera(wanted: str | None) -> Source:
    """Open the camera with that address, or with None the first that works."""
    plugged_in = list_devices()
    trouble = None
    for device in _candidates(wanted, plugged_in):
        capture = cv2.VideoCapture(device.number, device.backend)
        if not (fault := _probe(device, capture).fault):
            return _as_source(device, capture)
        if capture.isOpened() or device in plugged_in:
            trouble = trouble or fault
        capture.release()
    raise SourceError(trouble or _not_found(wanted, plugged_in))


def _not_found(wanted: str | None, plugged_in: list[Device]) -> Message:
    absent = Message("No camera was found.")
    if wanted:
        number = camera_number(wanted)
        name = wanted.removeprefix(NAMED) if number is None else Device(number).name
        absent = Message("{camera} was not found.", camera=name)
    names = [each.name for each in plugged_in]
    others = Message("This computer has {cameras}.", cameras=all_of(names)) if names else None
    return sentences(absent, Message("Plug in a webcam and it will start by itself."), others, permission_hint())


def probe_cameras(in_use: Device | None = None, timed_frames: int = _TIMED_FRAMES) -> Iterator[CameraProbe]:
    """Open each camera for a moment, and let it go. The one that is in use is listed, but left alone."""
    for device in list_devices():
        if in_use and device.address == in_use.address:
            yield CameraProbe(device)
            continue
        capture = cv2.VideoCapture(device.number, device.backend)
        probe = _probe(device, capture, timed_frames)
        capture.release()
        yield probe


def _candidates(wanted: str | None, plugged_in: list[Device]) -> list[Device]:
    """Return the cameras to try. A number is tried even if it is not listed, since OpenCV has other back ends."""
    if wanted is None:
        return plugged_in
    if (number := camera_number(wanted)) is None:
        return [each for each in plugged_in if each.address.casefold() == wanted.casefold()]
    return [each for each in plugged_in if each.number == number] or [Device(number)]


def _as_source(device: Device, capture: cv2.VideoCapture) -> Source:
    controls = CameraControls(device, capture)
    lost = Message("{camera} stopped sending pictures. Check its cable.", camera=device.name)
    # V4L2 stamps each frame as it is filmed. The other back ends give a time that stands still.
    frames = timed(arriving_frames(capture, device.name, lost), lambda: capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)

    def close() -> None:
        controls.give_back()
        capture.release()

    return Source("camera", device.name, controls.between(frames), close, device, hold=controls.hold)


def _probe(device: Device, capture: cv2.VideoCapture, timed_frames: int = _TIMED_FRAMES) -> CameraProbe:
    """Try a camera, and leave it at 1080p, unless only 720p is fast enough for slaps."""
    if not capture.isOpened():
        fault = Message(
            "{camera} cannot be opened. Another program may hold it, or you may lack access.", camera=device.name
        )
        return CameraProbe(device, fault=sentences(fault, permission_hint()))
    best = _try_size(device, capture, _BEST, timed_frames)
    if not best.frame or best.rate_hz >= SLAP_RATE_HZ or best.frame.size[1] <= _FASTER[1]:
        return best
    faster = _try_size(device, capture, _FASTER, timed_frames)
    return faster if faster.rate_hz >= SLAP_RATE_HZ else _try_size(device, capture, _BEST, timed_frames)


def _try_size(device: Device, capture: cv2.VideoCapture, size: Size, timed_frames: int) -> CameraProbe:
    # Many webcams are slow without MJPG. V4L2 needs it before the size, and DirectShow forgets it with the size.
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    if sys.platform == "linux":  # only V4L2 is known to hand over the camera's own bytes
        capture.set(cv2.CAP_PROP_CONVERT_RGB, int(not is_motion_jpeg(capture)))
    fault = Message("{camera} sends no picture. Close any other program that is using it.", camera=device.name)
    deadline_s = time.monotonic() + _WARM_UP_S
    for tries in itertools.count():
        if tries >= _LEAST_TRIES and time.monotonic() > deadline_s:
            break
        delivered = capture.read()[1]
        if (frame := frame_of(delivered, 0)) and frame.thumbnail.max() > _BLACK_LEVEL:
            return CameraProbe(device, frame, _measure_rate_hz(capture, timed_frames))
        if frame:
            fault = Message("{camera} shows only black. Open its cover, or turn on a light.", camera=device.name)
        elif delivered is not None and tries > 1:  # its bytes are no JPEG after all
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 1)
        time.sleep(RETRY_S)
    return CameraProbe(device, fault=fault)


def _measure_rate_hz(capture: cv2.VideoCapture, frames: int) -> float:
    """Return its rate by the later half, as the first may have waited in the driver, and without the longest gap."""
    arrivals_s: list[float] = []
    misses = 0
    while len(arrivals_s) < frames and misses <= _MOST_MISSES:
        if capture.read()[0]:
            arrivals_s.append(time.monotonic())
        else:
            misses += 1
    gaps_s = np.sort(np.diff(arrivals_s[len(arrivals_s) // 2 :]))[:-1]
    return 1 / max(float(gaps_s.mean()), 1e-3) if gaps_s.size else 0
