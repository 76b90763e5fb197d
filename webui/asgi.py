"""The site as one ASGI app: the live sockets, and Flask for the rest."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from a2wsgi import WSGIMiddleware

from referee.core import limits
from tabletop.app import App
from tabletop.views.table import game_state
from webui.app import create_app
from webui.auth.lan import Lan
from webui.auth.permissions import PERMISSION, Permission
from webui.auth.rate_limiter import RateLimiter
from webui.broadcast import Broadcaster, LiveUpdate, LiveView
from webui.listening import AsgiApp, AsgiEvent, Receive, Send


class AsgiDashboard:
    def __init__(self, parts: App, lan: Lan) -> None:
        self._table = parts.table
        self._flask = create_app(parts, lan)
        self._broadcaster = Broadcaster(parts.changes)
        self._nearby = LiveView(parts.table.state, partial(parts.sources.picture, nearby=True))
        self._channels = {
            "/api/live": LiveView(parts.table.state, parts.sources.picture),
            "/api/live/game": LiveView(lambda: game_state(parts.engine.snapshot)),
            "/api/live/setup": LiveView(parts.setup.state, parts.setup.picture),
        }

    def new_app(self) -> AsgiApp:
        """With threads of its own, so that one listener cannot starve another. It checks nobody: put a gate first."""
        pages = cast(AsgiApp, WSGIMiddleware(cast(Any, self._flask)))

        async def app(scope: AsgiEvent, receive: Receive, send: Send) -> None:
            if scope["type"] == "websocket":
                with suppress(OSError):  # the viewer left in mid-send
                    await self._stream(scope["path"], scope.get(PERMISSION), receive, send)
            else:
                await pages(scope, receive, send)

        return app

    def _channel(self, path: str, held: Permission | None) -> LiveView | None:
        if path == "/api/live/remote":
            return LiveView(lambda: self._table.remote_state(held.pairing() if held else None))
        return self._nearby if path == "/api/live" and held is None else self._channels.get(path)

    async def _stream(self, path: str, held: Permission | None, receive: Receive, send: Send) -> None:
        """Answer each message with the newest picture, if there is a new one, and then the state.

        The viewer asks only when it has drawn the last answer, so a slow one gets fewer frames and queues nothing.
        """
        await receive()
        if not ((channel := self._channel(path, held)) and (held is None or held.admits(path))):
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        asked = asyncio.Semaphore(0)
        answers = self._answer(channel, lambda: held is None or held.admits(path), asked, send)
        tasks = [asyncio.create_task(work) for work in (_listen(receive, asked), answers)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if all(farewells := [task.result() for task in done]):
            await send({"type": "websocket.close", **(farewells[0] or {})})

    async def _answer(
        self, channel: LiveView, admitted: Callable[[], bool], asked: asyncio.Semaphore, send: Send
    ) -> AsgiEvent | None:
        sent = LiveUpdate(None, "")
        while await asked.acquire() and (edition := await self._broadcaster.after(channel, sent)) and admitted():
            if edition.picture and edition.picture is not sent.picture:
                await send({"type": "websocket.send", "bytes": edition.picture})
            await send({"type": "websocket.send", "text": edition.text})
            sent = edition
        return {"code": 1000}


async def _listen(receive: Receive, asked: asyncio.Semaphore) -> AsgiEvent | None:
    """Returns how to close the socket, or None if the viewer has."""
    allowance = RateLimiter(limits.MESSAGES_A_SECOND)
    while (await receive())["type"] == "websocket.receive":
        if not allowance.spend():
            return {"code": 1008, "reason": f"Send at most {limits.MESSAGES_A_SECOND} messages a second."}
        asked.release()
    return None
