import json
import os
import random
import signal
import socket
import ssl
import threading
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from itertools import count
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.fuzzing import ROUNDS, garbled
from tests.staging import SHOT_GROUPS, eventually
from vision.core.frame import Frame
from vision.sources import Source, paced
from webui import server
from webui.app import create_app
from webui.auth.certificates import certificate_for
from webui.listening import PortError, ServerThread


def socket_url(process):
    return f"{process.url.replace('http', 'ws')}api/live"


def test_the_state_has_the_live_tables_cards_and_groups(launch, photo):
    url = launch("serve", "--source", photo).url
    state = eventually(lambda: (state := json.load(urlopen(f"{url}api/state")))["cards"] and state)
    assert (len(state["cards"]), state["groups"], state["game"]) == (8, SHOT_GROUPS, None)


def test_a_stalled_viewer_holds_up_none_of_nine_others(site, monkeypatch):
    frames = (Frame(np.full((360, 640, 3), index % 200, np.uint8), index / 30) for index in count())
    monkeypatch.setattr("vision.sources.open_source", lambda _: Source("camera", "Webcam", paced(frames)))
    site.app.sources.show_source("0")
    with ExitStack() as stack:
        stalled, *viewers = (stack.enter_context(connect(socket_url(site), close_timeout=0)) for _ in range(10))
        pictures = {viewer: set() for viewer in viewers}
        while min(map(len, pictures.values())) < 5:
            for viewer in (stalled, *viewers):
                viewer.send("next")
            for viewer in viewers:
                while isinstance(message := viewer.recv(timeout=60), bytes):
                    pictures[viewer].add(message)
    assert all(picture.startswith(b"\xff\xd8") for seen in pictures.values() for picture in seen)


def test_any_message_on_a_socket_is_answered_or_closes_it_and_harms_no_other(site, caplog):
    for seed in range(12 * ROUNDS):
        dice, path = random.Random(seed), ("", "/game", "/remote", "/setup")[seed % 4]
        noise = dice.randbytes(dice.choice((0, 1, 100, 2000)))
        with connect(socket_url(site) + path, close_timeout=0) as viewer:
            if seed % 3:
                viewer.send(noise, text=seed % 3 == 1)
            else:
                viewer.socket.sendall(garbled(dice, b"\x81\x84\0\0\0\0next") + b"\xff" * 20)
            with suppress(ConnectionClosed):
                assert json.loads(viewer.recv(timeout=60))
        assert viewer.close_code != 1011  # the server's own error
    with connect(socket_url(site)) as viewer:
        viewer.send("next")
        assert "cards" in json.loads(viewer.recv(timeout=60))
    assert "Exception in ASGI" not in caplog.text


def test_other_web_sites_are_kept_from_the_camera(site):
    for headers in ({"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}):
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(f"{site.url}api/state", headers=headers))
    with pytest.raises(InvalidStatus, match="403"), connect(socket_url(site), origin="http://elsewhere.example"):
        pass


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly(launch):
    process = launch("demo")
    eventually(lambda: json.load(urlopen(f"{process.url}api/state"))["cards"], every_s=0.2)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 0


FAKE_CAMERA = """import cv2, numpy, os, pathlib, signal, time, tableref
class Camera:
    def __init__(self, *_): pathlib.Path("{0}").write_text("held"); {1}
    def isOpened(self): return True
    def get(self, setting): return 0
    def set(self, setting, value): return True
    def read(self): time.sleep(0.03); return True, numpy.full((480, 640, 3), 99, numpy.uint8)
    def release(self): pathlib.Path("{0}").write_text("free")
cv2.VideoCapture = Camera"""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("opening", ["pass", "signal.pthread_sigmask(signal.SIG_BLOCK, [2]); time.sleep(600)"])
def test_ctrl_c_frees_the_camera_and_does_not_wait_for_one_that_is_slow_to_open(launch, page, tmp_path, opening):
    process = launch("--source", 0, prelude=FAKE_CAMERA.format(sign := tmp_path / "camera", opening))
    page.goto(process.url)
    eventually(sign.exists)
    expect(page.locator("#stage")).to_contain_text("A small picture" if opening == "pass" else "15 seconds to wake up")
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 0)
    assert sign.read_text() == ("free" if opening == "pass" else "held")


def test_a_source_file_that_cannot_be_read_exits_1(launch, tmp_path):
    process = launch("--source", tmp_path / "gone.mp4")
    assert process.wait() == 1
    assert process.stderr.read() == f"Error: {tmp_path / 'gone.mp4'}: there is no such file\n"


def test_a_taken_port_gives_way_to_the_next_unless_it_was_named(app, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", taken)
        with server.serving(app) as port:
            assert port > taken
        with pytest.raises(PortError, match=f"port {taken}"), server.serving(app, taken):
            pass


def connection_to(site):
    return closing(HTTPConnection(urlsplit(site.url).netloc, timeout=60))


@pytest.mark.parametrize(("padding", "status"), [(0, 204), (100_000, 400), (64_000_000, 413)])
def test_a_chunked_body_is_read_within_the_limits(site, padding, status):
    with connection_to(site) as connection:
        connection.request("POST", "/api/privacy", iter([b'{"store_pictures"', b": false}", b" " * padding]))
        answer = connection.getresponse()
        assert (answer.status, b"larger than" in answer.read()) == (status, padding > 0)
    assert site.app.camera.current.store_pictures == (padding > 0)


def test_a_phones_chunked_body_is_read(site):
    assert site.ask("POST", "/api/remote", site.pair("player"), iter([b'{"player":', b'"Fox"}'])).status == 204
    assert site.app.pairings.all[0].player == "Fox"


def test_a_hundred_unfinished_bodies_block_no_other_request_and_do_nothing(site):
    with ExitStack() as stack:
        for _ in range(100):
            stalled = stack.enter_context(connection_to(site))
            stalled.request("POST", "/api/privacy", b'{"store_pictures": false}', {"Content-Length": "99"})
        with urlopen(f"{site.url}api/privacy", timeout=60) as answer:
            assert json.load(answer)["store_pictures"]


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("", "Type the camera's"),
        ("  ", "Type the camera's"),
        ("a\0", "That is neither"),
        ("a" * 2001, "That is neither"),
    ],
    ids=["empty", "spaces", "a zero byte", "too long"],
)
def test_an_address_that_is_none_gets_a_plain_message(app, address, said):
    assert create_app(app).test_client().post("/api/source", json={"source": address}).json["error"].startswith(said)


def test_wrong_requests_get_their_cause_as_json(app):
    client = create_app(app).test_client()
    assert "form field" in client.post("/api/source/photo").json["error"]
    assert client.get("/api/cards/7.jpg").json == {"error": "There is no card 7."}


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_stopping_copes_with_a_phone_that_is_in_the_middle_of_leaving(tmp_path):
    accepted, left = threading.Event(), threading.Event()

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        accepted.set()
        await receive()
        left.set()

    listener = ServerThread(app, "127.0.0.1", [0], certificate := certificate_for("127.0.0.1", tmp_path))
    plain = socket.create_connection(("127.0.0.1", listener.port), timeout=60)
    with ssl.create_default_context(cafile=certificate).wrap_socket(plain, server_hostname="127.0.0.1") as phone:
        headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
        phone.sendall(f"GET / HTTP/1.1\r\nHost: localhost\r\n{headers}{'A' * 22}==\r\n\r\n".encode())
        assert accepted.wait(60)
        phone.sendall(b"\x88\x80\0\0\0\0")  # it closes the socket, but never the connection under it
        assert left.wait(60)
        listener.close()
