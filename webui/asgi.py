"""The site as one ASGI app: the live sockets, the static files, and Flask for the rest."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from a2wsgi import WSGIMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from referee.core import limits
from tabletop.app import App
from tabletop.views.table import game_state
from webui.app import HEADERS, create_app
from webui.auth.lan import Lan
from webui.auth.permissions import permission_in
from webui.auth.rate_limiter import RateLimiter
from webui.broadcast import Broadcaster, LiveUpdate, LiveView
from webui.languages.choice import asked_code
from webui.static_files import static_responses


class AsgiDashboard:
    """What all listeners share: the Flask app, and the view behind each socket's path."""

    def __init__(self, parts: App, lan: Lan) -> None:
        self._table = parts.table
        self._flask: Any = create_app(parts, lan)
        self._static = static_responses(HEADERS)
        self._broadcaster = Broadcaster(parts.changes)
        self._nearby = LiveView(parts.table.state, partial(parts.sources.picture, nearby=True))
        self._views = {
            "/api/live": LiveView(parts.table.state, parts.sources.picture),
            "/api/live/game": LiveView(lambda: game_state(parts.engine.snapshot)),
            "/api/live/setup": LiveView(parts.setup.state, parts.setup.picture),
        }

    def new_app(self) -> ASGIApp:
        """Return an app with threads of its own, so that no listener starves another. Put a gate in front of it."""
        pages: Any = WSGIMiddleware(self._flask, send_queue_size=0)  # no limit: a stalled download holds no thread

        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "websocket":
                with suppress(WebSocketDisconnect, OSError):  # the viewer left in mid-send
                    await self._stream(WebSocket(scope, receive, send))
            elif scope["method"] == "GET" and scope["path"] in self._static:  # the gate has let in only those paired
                await self._static[scope["path"]](scope, receive, send)
            else:
                await pages(scope, receive, send)

        return app

    def _view_for(self, socket: WebSocket) -> LiveView | None:
        permission = permission_in(socket)
        if socket["path"] == "/api/live/remote":
            return LiveView(lambda: self._table.remote_state(permission.pairing()))
        return self._nearby if socket["path"] == "/api/live" and permission.is_host else self._views.get(socket["path"])

    async def _stream(self, socket: WebSocket) -> None:
        """Answer each message with the newest picture, if there is a new one, and then the state.

        The viewer asks only when it has drawn the last answer, so a slow one gets fewer frames and queues nothing.
        """
        if not ((view := self._view_for(socket)) and _is_admitted(socket)):
            await socket.close()
            return
        await socket.accept()
        asked = asyncio.Semaphore(0)
        limiter = RateLimiter(limits.MESSAGES_A_SECOND)
        answering = asyncio.create_task(self._answer(socket, view, asked))
        try:
            while (await socket.receive())["type"] == "websocket.receive" and not answering.done():
                if not limiter.spend():
                    await socket.close(1008, f"Send at most {limits.MESSAGES_A_SECOND} messages a second.")
                    return
                asked.release()
        finally:
            answering.cancel()

    async def _answer(self, socket: WebSocket, view: LiveView, asked: asyncio.Semaphore) -> None:
        sent = LiveUpdate(None, "")
        after = partial(self._broadcaster.after, view, asked_code(socket.query_params))
        with suppress(WebSocketDisconnect):
            while await asked.acquire() and (update := await after(sent)) and _is_admitted(socket):
                if update.picture and update.picture is not sent.picture:
                    await socket.send_bytes(update.picture)
                await socket.send_text(update.text)
                sent = update
            await socket.close()


def _is_admitted(socket: WebSocket) -> bool:
    return permission_in(socket).admits(socket["path"])
