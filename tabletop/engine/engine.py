"""The one owner. Every tap, observation and tick goes through its queue, and only it may change the game.

perception ─ Observation ─┐                 ┌─ a slap ─► SlapReferee ─┐
a page ───── command ─────┼─► CameraReferee ┼─ the cards ─────────────┴─► game's observer ─► RulingLog ─┐
the clock ── tick ────────┘        │        └─ a tap or the bell ───────────────────────────────────────┤
                                   ▼                                                                    ▼
                  every screen ◄─ Snapshot                                   journal ◄─ rules ◄─ Scorekeeper
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from referee.observation.observation import Observation
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.snapshot import take_snapshot
from tabletop.marks import MarkAssigner
from tabletop.storage.database import StoreError

_Result = TypeVar("_Result")
_TICK_S = 0.1  # longer rings the bell later


class Engine:
    """Runs commands on the referee one at a time, and publishes a snapshot after each.

    While `running`, any thread may call it. Otherwise it has no thread, and runs each command at once.
    """

    def __init__(self, referee: CameraReferee, on_change: Callable[[], None] = lambda: None) -> None:
        self._referee = referee
        self.on_change = on_change
        """Wakes the screens. Whatever feeds the engine calls it too, for a new picture or a source's trouble."""
        self._queue: ThreadPoolExecutor | None = None
        self.tick_listeners: list[Callable[[], None]] = []
        """Called after each tick, on the thread of the clock."""
        self._marks = MarkAssigner()
        self.snapshot = take_snapshot(referee, self._marks)

    def run(self, command: Callable[[CameraReferee], _Result]) -> _Result:
        """Return or raise what a command does, once the snapshot shows it. Nothing else may keep the referee."""
        return self._submit(command).result()

    def score(self, command: Callable[[Scorekeeper], _Result]) -> _Result:
        """Run a command on the scorekeeper."""
        return self.run(lambda referee: command(referee.scorekeeper))

    def observe(self, observation: Observation) -> Future[None]:
        """Queue an observation, so that perception never waits for the disk."""
        return self._submit(lambda referee: referee.update(observation))

    def tick(self) -> None:
        """Ring the bell if it is due, and notice what another program has written."""
        with suppress(StoreError):  # tried again at the next tick, and told to whoever taps
            self.score(Scorekeeper.tick)
        for listener in self.tick_listeners:
            listener()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Give the engine its thread, and a clock that ticks."""
        stopping = threading.Event()

        def keep_time() -> None:
            while not stopping.wait(_TICK_S):
                try:
                    self.tick()
                except Exception:
                    logging.exception("The clock failed")

        clock = threading.Thread(target=keep_time, name="clock", daemon=True)
        self._queue = ThreadPoolExecutor(1, "engine")
        clock.start()
        try:
            yield
        finally:
            stopping.set()
            clock.join()
            self._queue.shutdown()
            self._queue = None

    def _submit(self, command: Callable[[CameraReferee], _Result]) -> Future[_Result]:
        if self._queue:
            return self._queue.submit(self._execute, command)
        done = Future[_Result]()
        done.set_result(self._execute(command))
        return done

    def _execute(self, command: Callable[[CameraReferee], _Result]) -> _Result:
        try:
            return command(self._referee)
        finally:
            self._referee.catch_up()
            if (snapshot := take_snapshot(self._referee, self._marks)) != self.snapshot:
                self.snapshot = snapshot
                self.on_change()
