"""Windows' ways, by fakes that follow CPython's source."""

import asyncio
import errno
import os
import socket
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock
from urllib.request import urlopen

import cv2
import pytest

from referee.core.game import Setup
from tableref import stopping
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.store import ReplayError
from tabletop.storage import data_folder, files
from vision.sources import SourceError, open_source
from webui.listening import ServerThread


def tableref(*words, prelude="", **environment):
    command = [sys.executable, "-c", f"{prelude}\nimport tableref.cli\ntableref.cli.main()", *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env={**os.environ, **environment})


def test_names_survive_output_that_is_redirected_under_cp1252(scorekeeper, tmp_path):
    scorekeeper.start(Setup("twin-it", "competitive", ("Łucja", "小明 🦊")))
    listed = tableref("games", "--data", tmp_path / "data", PYTHONIOENCODING="cp1252")
    assert (listed.returncode, "Łucja and 小明 🦊" in listed.stdout) == (0, True)


@pytest.mark.parametrize("module", ["onnxruntime", "cv2"])
def test_without_the_cpp_runtime_the_cure_is_named(photo, module):
    unloadable = f"""import sys
class Windows:
    def find_spec(name, *_):
        if name == "{module}":
            raise ImportError("DLL load failed while importing {module}: The specified module could not be found.")
sys.meta_path.insert(0, Windows)"""
    scanned = tableref("scan", photo, prelude=unloadable)
    assert (scanned.returncode, "vc_redist" in scanned.stderr, "Traceback" in scanned.stderr) == (1, True, False)


@pytest.mark.parametrize("account_is_known", [True, False])
def test_an_existing_data_folder_is_closed_to_others_but_never_to_its_user(tmp_path, monkeypatch, account_is_known):
    inherited, explicit = {"*S-1-5-11", r"HOME\Ann"}, {"*S-1-1-0"}

    def icacls(command, **_):
        assert (Path(command[0]).name, command[1]) == ("icacls.exe", str(tmp_path))
        if "/grant:r" in command:
            if not account_is_known:
                return SimpleNamespace(returncode=1332)
            explicit.update(each.removesuffix(":(OI)(CI)F") for each in command[3:])
        if "/inheritance:r" in command:
            inherited.clear()
        if "/remove:g" in command:
            explicit.difference_update(command[command.index("/remove:g") :])
        return SimpleNamespace(returncode=0)

    monkeypatch.setattr(data_folder, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(data_folder, "subprocess", SimpleNamespace(run=icacls))
    for name, value in {"SYSTEMROOT": "Windows", "USERDOMAIN": "HOME", "USERNAME": "Ann"}.items():
        monkeypatch.setenv(name, value)
    data_folder.make_private(tmp_path)
    others = {"*S-1-5-18", "*S-1-5-32-544"} if account_is_known else {"*S-1-5-11", "*S-1-1-0"}
    assert inherited | explicit == {r"HOME\Ann", *others}


class Proactor(asyncio.SelectorEventLoop):
    """As `BaseProactorEventLoop._start_serving`, which closes the listener at any `OSError`."""

    def _accept_connection(self, protocol_factory, listener, *rest, **options):
        if listener.will_abort:
            self.remove_reader(listener)
            listener.close()
        else:
            super()._accept_connection(protocol_factory, listener, *rest, **options)


class AbortedOnce(socket.socket):
    """A listener whose first caller gives up before it is accepted."""

    will_abort = True

    def accept(self):
        if self.will_abort:
            self.will_abort = False
            raise ConnectionAbortedError(errno.ECONNABORTED, "The connection was aborted")
        return super().accept()


def test_one_aborted_connection_does_not_close_the_listener(monkeypatch):
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    listening = AbortedOnce(fileno=socket.create_server(("127.0.0.1", 0)).detach())
    monkeypatch.setattr("socket.create_server", lambda _: listening)
    monkeypatch.setattr("uvicorn.loops.asyncio.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "ProactorEventLoop", Proactor, raising=False)
    listener = ServerThread(app, "127.0.0.1", [0])
    try:
        assert urlopen(f"http://127.0.0.1:{listener.port}/", timeout=60).status == 204
    finally:
        listener.close()


@pytest.mark.parametrize(("event", "done"), [(0, []), (2, ["interrupted", "waited"]), (6, ["interrupted", "waited"])])
def test_closing_the_window_gives_tableref_time_to_free_the_camera(monkeypatch, event, done):
    calls = []
    monkeypatch.setattr("signal.raise_signal", lambda _: calls.append("interrupted"))
    monkeypatch.setattr(stopping, "time", SimpleNamespace(sleep=lambda _: calls.append("waited")))
    assert (stopping._on_console_event(event), calls) == (bool(done), done)


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (100, b"old")])
def test_a_file_that_a_virus_scanner_holds_is_waited_for_but_not_for_ever(tmp_path, monkeypatch, refusals, content):
    def replace(source, target):
        if len(waits) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        return os.replace(source, target)  # noqa: PTH105

    (path := tmp_path / "camera.json").write_bytes(b"old")
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=(waits := []).append))
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(PermissionError) if content == b"old" else nullcontext():
        files.write_whole(path, b"new")
    assert ([each.read_bytes() for each in tmp_path.iterdir()], sum(waits) < 2) == ([content], True)


@pytest.fixture
def no_ffmpeg(monkeypatch):
    """As the wheel for Windows on Arm, which opens neither a file nor a stream."""
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_, unopened=cv2.VideoCapture: unopened())


@pytest.mark.parametrize("wanted", [Path(__file__).parents[1] / "videos" / "turned.mp4", "rtsp://127.0.0.1/live"])
def test_without_ffmpeg_a_video_or_a_stream_names_the_cure(no_ffmpeg, wanted):
    with pytest.raises(SourceError, match=r"without FFmpeg.*x64 Python"):
        open_source(str(wanted))


def test_without_ffmpeg_a_clip_names_the_cure(no_ffmpeg, monkeypatch):
    monkeypatch.setattr(cv2, "VideoWriter", MagicMock(return_value=cv2.VideoWriter()))
    info = SimpleNamespace(width=64, height=48, times_ms=[0, 33], telling=0)
    with pytest.raises(ReplayError, match=r"without FFmpeg.*x64 Python"):
        as_webm(SimpleNamespace(info=info))
