"""Makes each picture and state once, however many viewers wait for it, and never on a server's event loop."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

_TICK_S = 0.012
_HEARTBEAT_S = 1.0
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Edition:
    picture: bytes | None
    text: str


@dataclass(eq=False)
class Channel:
    state: Callable[[], dict[str, Any]]
    picture: Callable[[], bytes | None] = lambda: None
    latest: tuple[float, Edition | None] = (0, None)
    """When it was made."""


@dataclass(frozen=True, eq=False)
class _Waiter:
    channel: Channel
    has: Edition | None
    until_s: float
    answer: Future[Edition | None] = field(default_factory=Future)


class Broadcaster:
    """Its thread runs only while somebody waits."""

    def __init__(self) -> None:
        self._waiters: set[_Waiter] = set()
        self._lock, self._running = threading.Lock(), False

    async def after(self, channel: Channel, has: Edition | None) -> Edition | None:
        """The next that differs, or after a second the same again. None if it could not be made."""
        made_s, latest = channel.latest
        if latest != has and time.monotonic() - made_s < _TICK_S:
            return latest
        waiter = _Waiter(channel, has, time.monotonic() + _HEARTBEAT_S)
        with self._lock:
            self._waiters.add(waiter)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="broadcast", daemon=True).start()
        return await asyncio.wrap_future(waiter.answer)

    def _run(self) -> None:
        while True:
            with self._lock:
                if not (waiters := set(self._waiters)):
                    self._running = False
                    return
            for channel in {waiter.channel for waiter in waiters}:
                edition = _made(channel)
                channel.latest = time.monotonic(), edition
                for waiter in (each for each in waiters if each.channel is channel):
                    if edition is None or edition != waiter.has or time.monotonic() > waiter.until_s:
                        self._answer(waiter, edition)
            time.sleep(_TICK_S)

    def _answer(self, waiter: _Waiter, edition: Edition | None) -> None:
        with self._lock:
            self._waiters.remove(waiter)
        with suppress(InvalidStateError):  # its server has stopped
            waiter.answer.set_result(edition)


def _made(channel: Channel) -> Edition | None:
    try:
        return Edition(channel.picture(), json.dumps(channel.state()))
    except Exception as error:
        _log.error("A page's state could not be made", exc_info=error)
        return None
