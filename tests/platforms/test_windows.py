"""Windows' ways, by fakes that follow CPython's source."""

import asyncio
import errno
import os
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from referee.game import Setup
from tableref import stopping
from webui.listening import Listener


def tableref(*words, prelude="", **environment):
    command = [sys.executable, "-c", f"{prelude}\nimport tableref.cli\ntableref.cli.main()", *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env={**os.environ, **environment})


def test_names_survive_output_that_is_redirected_under_cp1252(keeper, tmp_path):
    keeper.start(Setup("twin-it", "competitive", ("Łucja", "小明 🦊")))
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
    listener = Listener(app, "127.0.0.1", [0])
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
