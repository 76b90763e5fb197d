"""Makes each picture and state once, however many viewers wait for it, and never on a server's event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tabletop.changes import ChangeSignal
from tabletop.wording import to_json

_HEARTBEAT_S = 1.0
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LiveUpdate:
    """What a channel shows at one moment."""

    picture: bytes | None
    text: str


@dataclass(eq=False)
class LiveView:
    """One kind of page's view."""

    state: Callable[[], dict[str, Any]]
    picture: Callable[[], bytes | None] = lambda: None
    latest: tuple[object, LiveUpdate | None] = (None, None)
    """With the version and the heartbeat in which it was made."""


class Broadcaster:
    """Viewers sleep until something changes. What no signal tells of shows with the next heartbeat."""

    def __init__(self, changes: ChangeSignal) -> None:
        self._changes = changes
        self._maker = ThreadPoolExecutor(1, "broadcast")

    async def after(self, channel: LiveView, has: LiveUpdate) -> LiveUpdate | None:
        """Return the next that differs, or after a second the same again. None if it could not be made."""
        loop = asyncio.get_running_loop()
        changed = asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # its server has stopped
                loop.call_soon_threadsafe(changed.set)

        self._changes.listeners.add(wake)
        try:
            async with asyncio.timeout(_HEARTBEAT_S):
                while (edition := await loop.run_in_executor(self._maker, self._make, channel)) == has:
                    await changed.wait()
                    changed.clear()
                return edition
        except TimeoutError:
            return await loop.run_in_executor(self._maker, self._make, channel)
        finally:
            self._changes.listeners.remove(wake)

    def _make(self, channel: LiveView) -> LiveUpdate | None:
        if (moment := (self._changes.version, time.monotonic() // _HEARTBEAT_S)) != channel.latest[0]:
            try:
                channel.latest = moment, LiveUpdate(channel.picture(), to_json(channel.state()))
            except Exception as error:
                _log.error("A page's state could not be made", exc_info=error)
                return None
        return channel.latest[1]
