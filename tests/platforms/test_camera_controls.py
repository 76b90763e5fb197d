"""Holding focus, exposure and white balance."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from tabletop.capture.camera_controls import ControlHolder
from tests.cameras import FakeCameras
from tests.staging import eventually
from vision.core.frame import Frame
from vision.sources.controls import CameraControls
from vision.sources.devices import Device
from vision.sources.source import CONTROLS

ALL = frozenset(CONTROLS)
SWITCHES = cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTOFOCUS


@pytest.fixture(scope="module")
def layout(reader, shot):
    return reader.read(shot.image)


def watched(layout, picture_at, seconds):
    """What is held at each second. `picture_at` is given the second, and what is held then."""
    holder, held = ControlHolder(), []
    for second in range(seconds):
        holder.update(Frame(picture_at(second, holder.held), second), layout)
        held.append(holder.held)
    return held


def test_all_are_held_on_a_still_table_and_stay_so_under_arms(layout, shot):
    def picture_at(second, _):
        arm = (0, 40 * (second % 9)), (200, 40 * (second % 9) + 50)
        return cv2.rectangle(shot.image.copy(), *arm, (90, 120, 200), cv2.FILLED) if second > 14 else shot.image

    assert set(watched(layout, picture_at, 25)[12:]) == {ALL}


def test_nothing_is_held_while_the_camera_is_being_aimed(layout, shot):
    assert not any(watched(layout, lambda second, _: np.roll(shot.image, 30 * second, axis=1), 8))


@pytest.mark.parametrize(
    ("control", "spoil"),
    [
        ("exposure", lambda image: image // 2),
        ("white_balance", lambda image: (image * (0.7, 0.9, 1)).astype(np.uint8)),
        ("focus", lambda image: cv2.GaussianBlur(image, (0, 0), 2.5)),
    ],
)
def test_a_control_that_spoils_the_picture_is_left_to_the_camera(layout, shot, control, spoil):
    held = watched(layout, lambda _, held: spoil(shot.image) if control in held else shot.image, 40)
    assert set(held[30:]) == {ALL - {control}}


def test_when_the_light_changes_the_exposure_is_given_back_and_held_anew(layout, shot):
    held = watched(layout, lambda second, _: (shot.image * (1 if second < 15 else 0.7)).astype(np.uint8), 28)
    assert (held[14], ALL - {"exposure"} in held[15:], held[-1]) == (ALL, True, ALL)


@pytest.mark.skipif(sys.platform != "linux", reason="The fake has V4L2's values")
def test_a_webcam_is_held_only_after_set_up_and_gets_its_settings_back(app, sources, shot, monkeypatch):
    monkeypatch.setattr("tabletop.capture.camera_controls._CHECK_S", 0.1)
    monkeypatch.setattr("tabletop.capture.camera_controls._SETTLING_S", 0.1)
    FakeCameras(monkeypatch, {0: shot.image})
    camera = cv2.VideoCapture(0)
    camera.settings |= dict(zip(SWITCHES, (3, 1, 0), strict=True))  # its owner has focused it by hand
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: camera)
    sources.show_camera()
    eventually(lambda: app.engine.snapshot.layout.cards and sources.frame.time_s > 1)
    assert not sources.active.controls.held
    app.camera.change(lambda old: replace(old, set_up=True))
    eventually(lambda: sources.active.controls.held == ALL and [*map(camera.get, SWITCHES)] == [1, 0, 0])
    sources.switch_off()
    assert eventually(lambda: [*map(camera.get, SWITCHES)] == [3, 1, 0])


def held_and_given_back(device, capture, read):
    controls = CameraControls(device, capture)
    controls.hold(ALL)
    list(controls.between([None]))
    held = read()
    controls.give_back()
    return held, read()


def test_v4l2_is_given_the_value_that_it_had_settled_on():
    settings = {cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_EXPOSURE: 250}

    def set_(setting, value):
        settings[cv2.CAP_PROP_EXPOSURE] = 156  # switching brings back the last manual value
        settings[setting] = value
        return True

    capture = SimpleNamespace(get=lambda setting: settings.get(setting, -1), set=set_)
    held, after = held_and_given_back(Device(0, backend=cv2.CAP_V4L2), capture, lambda: [*settings.values()])
    assert (held, after[0]) == ([1, 250], 3)


@pytest.mark.parametrize(("focus_flags", "switched"), [(1, SWITCHES), (2, SWITCHES[:2])], ids=["auto", "by hand"])
def test_directshow_reports_each_switch_in_its_own_way(focus_flags, switched):
    reported, written = dict(zip(SWITCHES, (-1, 1, focus_flags), strict=True)), {}
    capture = SimpleNamespace(get=reported.get, set=lambda switch, on: not written.update({switch: on}))
    states = held_and_given_back(Device(0, backend=cv2.CAP_DSHOW), capture, written.copy)
    assert states == (dict.fromkeys(switched, 0), dict.fromkeys(switched, 1))


def test_a_mac_locks_the_modes_that_its_camera_supports(monkeypatch):
    monkeypatch.setitem(sys.modules, "AVFoundation", mac := MagicMock())
    camera = mac.AVCaptureDevice.deviceWithUniqueID_.return_value
    camera.isFocusModeSupported_.return_value = camera.isExposureModeSupported_.return_value = False
    camera.whiteBalanceMode.return_value, camera.lockForConfiguration_.return_value = 2, (True, None)

    def modes_set():
        return [(name, *arguments) for name, arguments, _ in camera.method_calls if name.startswith("set")]

    held, after = held_and_given_back(Device(0, "C920", cv2.CAP_AVFOUNDATION, "0x14"), None, modes_set)
    assert (held, after[1:]) == ([("setWhiteBalanceMode_", 0)], [("setWhiteBalanceMode_", 2)])
