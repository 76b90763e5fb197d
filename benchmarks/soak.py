"""An evening of all the games through one source, as fast as it can be refereed, with viewers coming and going.

The viewers have a process of their own. What the product uses is read on Linux only.
"""

import argparse
import multiprocessing
import os
import random
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import cycle, islice, takewhile
from pathlib import Path
from unittest.mock import patch
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import numpy as np
from websockets.sync.client import connect

from benchmarks.product import status
from referee.core.game import Setup
from referee.core.seats import Seat
from referee.games.registry import rulebook
from samples.simulator.demos import DEMOS
from tabletop.app import App
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.snapshot import Snapshot
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg
from vision.sources import Source
from webui.server import serving

_GAME_S = 75
_PAUSE_S = 25
_HANDS_BEHIND_S = 0.28
_CARDS_BEHIND_S = 1.0
_ANSWERED_S = 4  # nobody taps, so what the table suggests is accepted after so long
_PARTS = 6
_PAGES = ("", "play", "history", "api/games", "api/wins", "api/state", "api/picture.jpg", "api/replays")


@dataclass(frozen=True)
class StoredDemo:
    """Every second frame of a demo, kept on the disk so that they do not count as the product's memory."""

    setup: Setup
    seats: tuple[Seat, ...]
    path: Path
    frames: list[tuple[float, int]]
    """Each one's time and length."""

    @classmethod
    def of(cls, game: str, folder: Path) -> "StoredDemo":
        seats, frames = DEMOS[game].film(0)
        setup = Setup(game, rulebook(game).usual_mode, tuple(seat.name for seat in seats), {**DEMOS[game].options})
        with (path := folder / game).open("wb") as file:
            shown = takewhile(lambda frame: frame.time_s < _GAME_S, islice(frames, 0, None, 2))
            return cls(setup, seats, path, [(frame.time_s, file.write(to_jpeg(frame.image, 80))) for frame in shown])

    def played(self) -> Iterator[tuple[float, bytes]]:
        """Yield each frame with its time. The last stays, as a table does between games."""
        with self.path.open("rb") as file:
            for time_s, length in self.frames:
                yield time_s, (jpeg := file.read(length))
        yield from ((_GAME_S + tick / 10, jpeg) for tick in range(_PAUSE_S * 10))


class EveningSource:
    """A source that deals each game, plays its demo at the referee's pace, and samples what the process uses."""

    def __init__(self, app: App, demos: list[StoredDemo], seconds: float) -> None:
        self._app = app
        self._demos = demos
        self._seconds = seconds
        self.samples: list[tuple[float, float, int, int, float]] = []
        """Each second: the film's time, megabytes of memory, threads, open files, and megabytes on the disk."""
        self.problems: set[str] = set()

    def frames(self) -> Iterator[Frame]:
        start_s = 0.0
        for demo in cycle(self._demos):
            self._deal(demo)
            for time_s, jpeg in demo.played():
                if start_s + time_s > self._seconds:
                    return
                yield from filter(None, [Frame.of_jpeg(jpeg, start_s + time_s)])
                self._keep_pace(start_s + time_s)
            start_s += _GAME_S + _PAUSE_S

    def _deal(self, demo: StoredDemo) -> None:
        engine = self._app.engine
        engine.score(lambda scorekeeper: scorekeeper.start(demo.setup))
        if engine.snapshot.mode == "seating":
            engine.run(lambda referee: referee.seating().place(demo.seats, ready=True))
        while self._app.sources.feed is None:
            time.sleep(0.01)

    def _keep_pace(self, time_s: float) -> None:
        while (
            (feed := self._app.sources.feed) and not feed.problem and not _has_caught_up(feed.engine.snapshot, time_s)
        ):
            time.sleep(0.002)
        self.problems |= {str(feed.problem)} if feed and feed.problem else set()
        if time_s >= len(self.samples):
            with suppress(FileNotFoundError):  # SQLite's own journal comes and goes
                disk_mb = sum(path.stat().st_size for path in self._app.folder.rglob("*.*")) / 1e6
                pid = os.getpid()
                files = len([*Path("/proc/self/fd").iterdir()])
                self.samples.append((time_s, status(pid, "VmRSS") / 1024, status(pid, "Threads"), files, disk_mb))


def _has_caught_up(snapshot: Snapshot, time_s: float) -> bool:
    if not snapshot.table:
        return time_s > 0
    is_blind = snapshot.hands.blind_since_s is not None  # as on a frozen frame, of which no cards are read
    has_cards = is_blind or snapshot.table.time_s > time_s - _CARDS_BEHIND_S
    return has_cards and snapshot.hands.time_s > time_s - _HANDS_BEHIND_S


def _visit(port: int, seed: int) -> None:
    """Again and again: load a page, watch, perhaps ask for a replay or a report, and leave, often abruptly."""
    rng = random.Random(seed)
    while True:
        action = rng.choice(("api/replays", "api/reports", None, None))
        with suppress(HTTPError):
            urlopen(f"http://127.0.0.1:{port}/{rng.choice(_PAGES)}").read()
            if action:
                urlopen(Request(f"http://127.0.0.1:{port}/{action}", method="POST")).read()
        with connect(f"ws://127.0.0.1:{port}/api/live{rng.choice(('', '/game', '/remote'))}", close_timeout=0) as live:
            for _ in range(rng.randrange(1, 15)):
                live.send("next")
                while isinstance(live.recv(), bytes):
                    pass
                time.sleep(0.2)
            if rng.random() < 0.5:
                live.send("next")
                live.close_socket()
        time.sleep(rng.uniform(0, 3))


def _audience(port: int) -> None:
    for seed in range(4):
        threading.Thread(target=_visit, args=(port, seed)).start()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=120)
    minutes = parser.parse_args().minutes
    processes = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as scratch:
        with processes.Pool() as pool:
            demos = pool.starmap(StoredDemo.of, [(game, Path(scratch)) for game in DEMOS])
        app = App(Path(scratch) / "data")
        app.engine.run(lambda referee: setattr(referee, "unattended_s", _ANSWERED_S))
        stop = threading.Event()
        evening = EveningSource(app, demos, minutes * 60)
        began_s = time.monotonic()
        source = Source("video", "The evening", evening.frames(), stop.set)
        with (
            patch("vision.sources.open_source", lambda _: source),
            closing(app),
            app.engine.running(),
            serving(app, 0) as port,
        ):
            (audience := processes.Process(target=_audience, args=(port,), daemon=True)).start()
            app.sources.show_source("evening")
            app.sources.runner.run(stop)
            audience.kill()
            games = app.engine.score(Scorekeeper.games)
            moves = sum(game["entries"] for game in games)
        print(f"{minutes} minutes took {(time.monotonic() - began_s) / 60:.1f}: {len(games)} games, {moves} moves")
    print("| until minute | memory: mean, most | most threads | most open files | disk |\n|---|---|---|---|---|")
    parts = np.array_split(np.array(evening.samples), _PARTS)
    for part in parts:
        time_s, most_mb, threads, files, disk_mb = part.max(axis=0)
        memory = f"{part[:, 1].mean():.0f}, {most_mb:.0f} MB"
        print(f"| {time_s / 60:.0f} | {memory} | {threads:.0f} | {files:.0f} | {disk_mb:.0f} MB |")
    print(f"memory grew {parts[-1][:, 1].mean() / parts[1][:, 1].mean() - 1:+.1%} from the second part to the last")
    print(*evening.problems or ["nothing failed"], sep="\n")


if __name__ == "__main__":
    main()
