"""Makes each picture and state once, however many viewers wait for it, and never on a server's event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from tabletop.changes import ChangeSignal
from tabletop.wording import to_json
from webui.languages.catalogues import load

_HEARTBEAT_S = 1.0  # pages take a longer silence for a lost server


@dataclass(frozen=True)
class LiveUpdate:
    """What a view shows at one moment."""

    picture: bytes | None
    text: str


@dataclass(frozen=True)
class _Rendering:
    """A view's picture and state. It is worded once for each language that a viewer asks for."""

    moment: object
    """The version and the heartbeat in which it was made."""
    picture: bytes | None
    state: object
    by_language: dict[str, LiveUpdate] = field(default_factory=dict)

    def update_in(self, code: str) -> LiveUpdate:
        if code not in self.by_language:
            self.by_language[code] = LiveUpdate(self.picture, to_json(self.state, load(code).translations))
        return self.by_language[code]


@dataclass(eq=False)
class LiveView:
    """One kind of page's view."""

    state: Callable[[], object]
    picture: Callable[[], bytes | None] = lambda: None
    latest: _Rendering | None = None


class Broadcaster:
    """Wakes viewers when something changes. What only time changes, such as a stall, shows with the next heartbeat."""

    def __init__(self, changes: ChangeSignal) -> None:
        self._changes = changes
        self._renderer = ThreadPoolExecutor(1, "broadcast")

    async def after(self, view: LiveView, language_code: str, sent: LiveUpdate) -> LiveUpdate | None:
        """Return the next update that differs, or after a second the same again. None if it could not be made."""
        loop = asyncio.get_running_loop()
        changed = asyncio.Event()
        render = partial(self._render, view, language_code)

        def wake() -> None:
            with suppress(RuntimeError):  # its server has stopped
                loop.call_soon_threadsafe(changed.set)

        self._changes.listeners.add(wake)
        try:
            async with asyncio.timeout(_HEARTBEAT_S):
                while (update := await loop.run_in_executor(self._renderer, render)) == sent:
                    await changed.wait()
                    changed.clear()
                return update
        except TimeoutError:
            return await loop.run_in_executor(self._renderer, render)
        finally:
            self._changes.listeners.remove(wake)

    def _render(self, view: LiveView, language_code: str) -> LiveUpdate | None:
        moment = self._changes.version, time.monotonic() // _HEARTBEAT_S
        try:
            if not view.latest or view.latest.moment != moment:
                view.latest = _Rendering(moment, view.picture(), view.state())
            return view.latest.update_in(language_code)
        except Exception:
            logging.exception("A page's state could not be made")
            return None
