"""Cameras by name, as their numbers move."""

import importlib
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.wording import to_builtins
from tests.cameras import FakeCameras
from tests.staging import eventually
from vision.sources import SourceError, open_source
from vision.sources.devices import list_devices
from vision.view.framing import Framing

LIT = np.full((48, 64, 3), 120, np.uint8)


def source(sources):
    return to_builtins(sources.state()[1])


def test_any_number_is_listed_and_namesakes_are_told_apart(monkeypatch):
    FakeCameras(monkeypatch, {12: LIT, 0: LIT, 7: LIT, 9: LIT}, {0: "Lid  camera ", 7: "C920", 9: "C920"})
    assert [each.address for each in list_devices()] == ["camera:Lid camera", "camera:C920", "camera:C920 (2)", "12"]
    assert open_source("camera:c920 (2)").device.number == 9
    with pytest.raises(SourceError, match=r"C270 was not found.*has Lid camera, C920, C920 \(2\) and Camera 12\."):
        open_source("camera:C270")


def test_a_chosen_camera_is_found_again_under_another_number_and_no_other_takes_its_place(app, sources, monkeypatch):
    cameras = FakeCameras(monkeypatch, {0: LIT, 1: LIT}, {0: "Lid", 1: "C920"})
    sources.choose("1")
    eventually(lambda: CameraSettingsFile(app.folder).current.address == "camera:C920")
    sources.switch_off()
    eventually(lambda: not cameras.held)
    cameras.names = {0: "iPhone", 1: "Lid", 8: "C920"}
    sources.switch_on()
    eventually(lambda: "C920 was not found" in (source(sources)["problem"] or ""))
    cameras.pictures[8] = LIT
    assert (eventually(lambda: source(sources)["name"]), cameras.held) == ("C920", {8})


def test_what_was_stored_by_number_goes_over_to_the_name(app, sources, monkeypatch):
    FakeCameras(monkeypatch, {0: LIT, 2: LIT}, {0: "Lid", 2: "C920"})
    framings = {"Camera 0": Framing(1), "Camera 2": Framing(2, True)}
    app.camera.change(lambda old: replace(old, address="2", framings=framings))
    sources.show_source("2")
    assert eventually(lambda: sources.feed).framing == Framing(2, True)
    stored = CameraSettingsFile(app.folder).current
    assert (stored.address, stored.framings) == (
        "camera:C920",
        {"Camera 0": Framing(1), "Camera C920": Framing(2, True)},
    )


class Mac:
    """AVFoundation, whose list of cameras changes only when the main thread's run loop turns."""

    AVCaptureDeviceTypeBuiltInWideAngleCamera = AVCaptureDeviceTypeExternalUnknown = None
    AVMediaTypeVideo = AVCaptureDevicePositionUnspecified = None

    def __init__(self):
        self.plugged_in, self.known = [], []
        self.NSDate = SimpleNamespace(dateWithTimeIntervalSinceNow_=float)
        self.NSRunLoop = SimpleNamespace(currentRunLoop=lambda: SimpleNamespace(runUntilDate_=self._turn))
        session = SimpleNamespace(devices=lambda: self.known)
        self.AVCaptureDeviceDiscoverySession = SimpleNamespace(
            discoverySessionWithDeviceTypes_mediaType_position_=lambda *_: session
        )

    def plug_in(self, name):
        self.plugged_in.append(SimpleNamespace(uniqueID=lambda: name, modelID=str, localizedName=lambda: name))

    def _turn(self, _):
        if threading.current_thread() is threading.main_thread():
            self.known = [*self.plugged_in]


def test_a_mac_finds_a_camera_that_is_plugged_in_later(app, monkeypatch):
    FakeCameras(monkeypatch, {0: LIT})
    monkeypatch.setitem(sys.modules, "AVFoundation", mac := Mac())
    monkeypatch.delitem(sys.modules, "cv2_enumerate_cameras.macos_backend", raising=False)
    library = importlib.import_module("cv2_enumerate_cameras.macos_backend")
    monkeypatch.setattr("vision.sources.devices.enumerate_cameras", library.cameras_generator)
    monkeypatch.setattr("tabletop.capture.source_runner._RETRY_S", 0.1)
    stop, told = threading.Event(), []

    def plug_in():
        try:
            told.append(eventually(lambda: source(app.sources)["problem"]))
            mac.plug_in("C920")
            told.append(eventually(lambda: source(app.sources)["name"]))
        finally:
            stop.set()

    app.sources.show_source(None)
    threading.Thread(target=plug_in).start()
    with app.engine.running():
        app.sources.runner.run(stop)
    assert (told[0].startswith("No camera was found"), told[1]) == (True, "C920")
