"""Plays a film through the running product to one viewer."""

import json
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

from referee.game import Setup
from referee.seats import Seat
from tabletop.eyes import shipped_lookout
from tabletop.live import LiveTable
from tabletop.refereeing.desk import scratch_desk
from tabletop.room import Room
from webui.server import serving


def watch(path: Path, setup: Setup | None = None, seats: Sequence[Seat] = ()) -> Iterator[tuple[float, dict[str, Any]]]:
    """Each state that the viewer is told, and when, by the wall clock from the film's first frame."""
    with scratch_desk(setup, seats, None) as desk:
        table, stop = LiveTable(shipped_lookout, desk), threading.Event()
        threading.Thread(target=table.run, args=(stop,), daemon=True).start()
        with (
            serving(Room(table, desk), 0) as port,
            connect(f"ws://127.0.0.1:{port}/api/live", max_size=None) as socket,
        ):
            table.show_source(str(path))
            start_s, status = time.monotonic(), None
            while status not in ("ended", "problem"):
                socket.send("next")
                while isinstance(message := socket.recv(), bytes):
                    pass
                state = json.loads(message)
                status = state["source"]["status"]
                yield time.monotonic() - start_s, state
        stop.set()
