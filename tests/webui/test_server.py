import json
import os
import signal
import socket
import ssl
import threading
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.staging import SHOT_GROUPS, eventually
from webui import server
from webui.app import create_app
from webui.door.certificates import certificate_for
from webui.listening import Listener


def socket_url(process):
    return f"{process.url.replace('http', 'ws')}api/live"


def test_the_state_has_the_live_tables_cards_and_groups(launch, photo):
    url = launch("serve", "--source", photo).url
    state = eventually(lambda: (state := json.load(urlopen(f"{url}api/state")))["cards"] and state)
    assert (len(state["cards"]), state["groups"], state["game"]) == (8, SHOT_GROUPS, None)


def test_a_stalled_viewer_holds_up_no_other(launch):
    url = socket_url(launch("demo"))
    with connect(url) as stalled, connect(url) as viewer:
        stalled.send("next")
        pictures = set()
        while len(pictures) < 5:
            viewer.send("next")
            while isinstance(message := viewer.recv(timeout=60), bytes):
                pictures.add(message)
    assert all(picture.startswith(b"\xff\xd8") for picture in pictures)


def test_other_web_sites_are_kept_from_the_camera(launch):
    process = launch()
    for headers in ({"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}):
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(f"{process.url}api/state", headers=headers))
    with pytest.raises(InvalidStatus, match="403"), connect(socket_url(process), origin="http://elsewhere.example"):
        pass


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly(launch):
    process = launch("demo")
    eventually(lambda: json.load(urlopen(f"{process.url}api/state"))["cards"])
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 0


def test_a_source_file_that_cannot_be_read_exits_1(launch, tmp_path):
    process = launch("--source", tmp_path / "gone.mp4")
    assert process.wait() == 1
    assert process.stderr.read() == f"Error: {tmp_path / 'gone.mp4'}: there is no such file\n"


def test_a_taken_port_gives_way_to_the_next_unless_it_was_named(room, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", taken)
        with server.serving(room) as port:
            assert port > taken
        with pytest.raises(server.PortError, match=f"port {taken}"), server.serving(room, taken):
            pass


def test_wrong_requests_get_their_cause_as_json(room):
    client = create_app(room).test_client()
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

    listener = Listener(app, "127.0.0.1", [0], certificate := certificate_for("127.0.0.1", tmp_path))
    plain = socket.create_connection(("127.0.0.1", listener.port), timeout=60)
    with ssl.create_default_context(cafile=certificate).wrap_socket(plain, server_hostname="127.0.0.1") as phone:
        headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
        phone.sendall(f"GET / HTTP/1.1\r\nHost: localhost\r\n{headers}{'A' * 22}==\r\n\r\n".encode())
        assert accepted.wait(60)
        phone.sendall(b"\x88\x80\0\0\0\0")  # it closes the socket, but never the connection under it
        assert left.wait(60)
        listener.close()
