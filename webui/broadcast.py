"""Makes each picture and state once, however many viewers wait for it, and never on a server's event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from tabletop.changes import ChangeSignal
from tabletop.wording import to_json

_HEARTBEAT_S = 1.0  # pages take a longer silence for a lost server


@dataclass(frozen=True)
class LiveUpdate:
    """What a view shows at one moment."""

    picture: bytes | None
    text: str


@dataclass(eq=False)
class LiveView:
    """One kind of page's view."""

    state: Callable[[], object]
    picture: Callable[[], bytes | None] = lambda: None
    latest: tuple[object, LiveUpdate | None] = (None, None)
    """With the version and the heartbeat in which it was made."""


class Broadcaster:
    """Wakes viewers when something changes. What only time changes, such as a stall, shows with the next heartbeat."""

    def __init__(self, changes: ChangeSignal) -> None:
        self._changes = changes
        self._renderer = ThreadPoolExecutor(1, "broadcast")

    async def after(self, view: LiveView, sent: LiveUpdate) -> LiveUpdate | None:
        """Return the next update that differs, or after a second the same again. None if it could not be made."""
        loop = asyncio.get_running_loop()
        changed = asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # its server has stopped
                loop.call_soon_threadsafe(changed.set)

        self._changes.listeners.add(wake)
        try:
            async with asyncio.timeout(_HEARTBEAT_S):
                while (update := await loop.run_in_executor(self._renderer, self._render, view)) == sent:
                    await changed.wait()
                    changed.clear()
                return update
        except TimeoutError:
            return await loop.run_in_executor(self._renderer, self._render, view)
        finally:
            self._changes.listeners.remove(wake)

    def _render(self, view: LiveView) -> LiveUpdate | None:
        if (moment := (self._changes.version, time.monotonic() // _HEARTBEAT_S)) != view.latest[0]:
            try:
                view.latest = moment, LiveUpdate(view.picture(), to_json(view.state()))
            except Exception:
                logging.exception("A page's state could not be made")
                return None
        return view.latest[1]
