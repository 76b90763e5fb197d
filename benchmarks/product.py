"""The product in a process of its own, watching a film as its webcam. What it uses is read on Linux only."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


@dataclass(frozen=True)
class RunningProduct:
    """A client of the product's process."""

    pid: int
    address: str
    data: Path
    lan: str | None

    def request(self, method: str, path: str, **body: object) -> Any:
        request = Request(f"http://{self.address}{path}", json.dumps(body).encode() if body else None, method=method)
        with urlopen(request) as answer:
            return json.loads(answer.read() or "{}")

    def watch(self) -> Iterator[tuple[float, dict[str, Any]]]:
        """Yield each state that a viewer is sent, and when."""
        with suppress(ConnectionClosed), connect(f"ws://{self.address}/api/live", max_size=None) as socket:
            while True:
                socket.send("next")
                while isinstance(message := socket.recv(), bytes):
                    pass
                yield time.monotonic(), json.loads(message)

    @property
    def film_began_s(self) -> float:
        return float(self._webcam_log[0])

    @property
    def frames_lost(self) -> int:
        return self._webcam_log.count("lost")

    @property
    def _webcam_log(self) -> list[str]:
        return (self.data / "webcam.log").read_text().split()


@contextmanager
def running(film: Path, *, lan: bool = False) -> Iterator[RunningProduct]:
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "webcam.log").open("w") as log:
        options = ["--data", folder, "--port", "0", "--no-browser", *["--lan"] * lan]
        command = [sys.executable, "-m", "benchmarks.webcam", str(film), *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process:
            try:
                assert process.stdout
                own, *other = (re.findall(r"//([\d.:]+\d)", process.stdout.readline())[0] for _ in range(1 + lan))
                yield RunningProduct(process.pid, own, Path(folder), other[0] if other else None)
            finally:
                process.terminate()


def status(pid: int, field: str) -> int:
    """Return a field of the process's status, such as `Threads`, or `VmRSS` and its peak `VmHWM` in kB."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def cpu_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
