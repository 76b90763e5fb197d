"""Ten viewers of a running game, one of them stalled: their rate, the answer to a tap, and the server's memory.

The viewers are paired phones over HTTPS, in this process; the product has its own. Memory is read on Linux only.
"""

import argparse
import json
import ssl
import tempfile
import threading
import time
from contextlib import AbstractContextManager, suppress
from http.client import HTTPSConnection
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from benchmarks.films import write_film
from benchmarks.product import RunningProduct, running, status
from samples.simulator.demos import DEMOS

_RATE_HZ = 30
_FILM_S = 20
_WARM_UP_S = 60
_STALL_S = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=240)
    parser.add_argument("--viewers", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        frames = islice(DEMOS["twin-it"].film(0)[1], _FILM_S * _RATE_HZ)
        film = write_film(Path(folder) / "film.avi", (frame.image for frame in frames), _RATE_HZ)
        with running(film, lan=True) as product:
            _measure(_PairedPhones(product), product.pid, options.seconds, options.viewers)


class _PairedPhones:
    """Phones that share one pairing: they tap, watch or stall."""

    def __init__(self, product: RunningProduct) -> None:
        self._lan = str(product.lan)
        self._tls = ssl.create_default_context(cafile=product.data / "certificates" / "127.0.0.1.pem")
        self._phone = HTTPSConnection(self._lan, context=self._tls)
        code = product.request("POST", "/api/invitations/player")["code"]
        self._phone.request("GET", f"/join?code={code}")
        (answer := self._phone.getresponse()).read()
        self._cookie = {"Cookie": answer.headers["Set-Cookie"].split(";")[0]}

    def tap(self, action: str, **body: Any) -> float:
        """Return the milliseconds until the answer, which comes once the move is on the disk."""
        start_s = time.monotonic()
        self._phone.request("POST", f"/api/game/{action}", json.dumps(body), self._cookie)
        if (answer := self._phone.getresponse()).status != 200:
            raise SystemExit(answer.read().decode())
        answer.read()
        return (time.monotonic() - start_s) * 1000

    def view(self, frames_s: list[float]) -> None:
        """Watch the table, and append the time at which each frame comes."""
        with suppress(ConnectionClosed), self._connect() as socket:
            while True:
                socket.send("next")
                while isinstance(socket.recv(), bytes):
                    frames_s.append(time.monotonic())

    def stall(self) -> None:
        """Keep asking and never read, and reconnect before the server would drop the socket."""
        with suppress(ConnectionClosed, OSError):
            while True:
                with self._connect() as socket:
                    for _ in range(_STALL_S * _RATE_HZ):
                        socket.send("next")
                        time.sleep(1 / _RATE_HZ)

    def _connect(self) -> AbstractContextManager[ClientConnection]:
        url = f"wss://{self._lan}/api/live"
        cookie = self._cookie
        return connect(url, ssl=self._tls, additional_headers=cookie, max_queue=1, ping_interval=None, close_timeout=0)


def _measure(phones: _PairedPhones, pid: int, seconds: int, viewers: int) -> None:
    phones.tap("start", setup={"game": "twin-it", "mode": "competitive", "players": ["Fox", "Owl"]})
    seen: list[list[float]] = [[] for _ in range(viewers - 1)]
    threading.Thread(target=phones.stall, daemon=True).start()
    for frames_s in seen:
        threading.Thread(target=phones.view, args=(frames_s,), daemon=True).start()
    start_s = time.monotonic() + _WARM_UP_S
    taps_ms = []
    memory_mb = []
    while (now_s := time.monotonic()) < start_s + seconds:
        for action, body in (("move", {"move": {"kind": "claim", "by": "Fox"}}), ("undo", {})):
            taken_ms = phones.tap(action, **body)
            if now_s > start_s:
                taps_ms.append(taken_ms)
                memory_mb.append(status(pid, "VmRSS") / 1024)
            time.sleep(0.25)
    spans = np.arange(start_s, start_s + seconds + 1, 5)
    rates = np.array([np.histogram(frames_s, spans)[0] / 5 for frames_s in seen])
    print(
        f"frames a second: slowest viewer {rates.mean(axis=1).min():.1f}, worst five seconds of any {rates.min():.1f}"
    )
    print(
        "tap, ms: median {:.0f}, 95% {:.0f}, worst {:.0f}".format(*np.quantile(taps_ms, [0.5, 0.95, 1])),
        f"of {len(taps_ms)}",
    )
    print("memory, MB, by sixths of the run:", *(f"{np.mean(part):.0f}" for part in np.array_split(memory_mb, 6)))


if __name__ == "__main__":
    main()
