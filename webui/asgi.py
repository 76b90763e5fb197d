"""What stands in front of Flask: the live sockets, and the check of who is asking."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from werkzeug.sansio.utils import host_is_trusted

from tabletop.room import Room
from webui.app import create_app

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

_POLL_S = 0.015
_HEARTBEAT_S = 1.0


def create_asgi_app(room: Room) -> App:
    pages = cast(App, WSGIMiddleware(cast(Any, create_app(room))))

    async def app(scope: Message, receive: Receive, send: Send) -> None:
        trusted = _is_own_page(dict(scope["headers"]))
        if scope["type"] == "websocket":
            await receive()
            if trusted and scope["path"] in ("/api/live", "/api/live/game"):
                await send({"type": "websocket.accept"})
                with suppress(OSError):  # the viewer left in mid-send
                    await _stream(room, receive, send, game_only=scope["path"].endswith("/game"))
            else:
                await send({"type": "websocket.close"})
        elif trusted:
            await pages(scope, receive, send)
        else:
            await send({"type": "http.response.start", "status": 403, "headers": [(b"content-type", b"text/plain")]})
            await send({"type": "http.response.body", "body": b"tableref answers only its own page, on localhost."})

    return app


def _is_own_page(headers: dict[bytes, bytes]) -> bool:
    """Keeps other web sites, open in the same browser, away from the camera. The socket bypasses Flask."""
    host, origin = headers.get(b"host", b""), headers.get(b"origin")
    return host_is_trusted(host.decode("latin-1"), ["localhost", "127.0.0.1"]) and origin in (None, b"http://" + host)


async def _stream(room: Room, receive: Receive, send: Send, *, game_only: bool) -> None:
    """Answer each message with the newest picture, if there is a new one, and then the state.

    The viewer asks only when it has drawn the last answer, so a slow one gets fewer frames and queues nothing.
    """
    sent_frame, sent_state = None, None
    while (await receive())["type"] == "websocket.receive":
        for _ in range(round(_HEARTBEAT_S / _POLL_S)):
            frame, state = (None, room.game_state()) if game_only else (room.table.frame, room.state())
            if frame is not sent_frame or state != sent_state:
                break
            await asyncio.sleep(_POLL_S)
        if frame is not sent_frame and (picture := await asyncio.to_thread(room.table.picture)):
            await send({"type": "websocket.send", "bytes": picture})
        await send({"type": "websocket.send", "text": json.dumps(state)})
        sent_frame, sent_state = frame, state
