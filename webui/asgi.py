"""The site as one ASGI app: the live sockets, and Flask for the rest."""

from contextlib import suppress
from typing import Any, cast

from a2wsgi import WSGIMiddleware

from tabletop.room import Room
from webui.app import create_app
from webui.broadcast import Broadcaster, Channel, Edition
from webui.door.lan import Lan
from webui.door.rights import PASS, Pass
from webui.listening import App, Message, Receive, Send


class Site:
    def __init__(self, room: Room, lan: Lan) -> None:
        self._room, self._flask, self._broadcaster = room, create_app(room, lan), Broadcaster()
        self._channels = {
            "/api/live": Channel(room.state, room.table.picture),
            "/api/live/game": Channel(room.game_state),
            "/api/live/setup": Channel(room.guide.state, room.guide.picture),
        }

    def new_app(self) -> App:
        """With threads of its own, so that one listener cannot starve another. It checks nobody: put a gate first."""
        pages = cast(App, WSGIMiddleware(cast(Any, self._flask)))

        async def app(scope: Message, receive: Receive, send: Send) -> None:
            if scope["type"] == "websocket":
                with suppress(OSError):  # the viewer left in mid-send
                    await self._stream(scope["path"], scope.get(PASS), receive, send)
            else:
                await pages(scope, receive, send)

        return app

    def _channel(self, path: str, held: Pass | None) -> Channel | None:
        if path == "/api/live/remote":
            return Channel(lambda: self._room.remote_state(held.guest() if held else None))
        return self._channels.get(path)

    async def _stream(self, path: str, held: Pass | None, receive: Receive, send: Send) -> None:
        """Answer each message with the newest picture, if there is a new one, and then the state.

        The viewer asks only when it has drawn the last answer, so a slow one gets fewer frames and queues nothing.
        """
        await receive()
        channel, sent = self._channel(path, held), Edition(None, "")
        if channel and (held is None or held.admits(path)):
            await send({"type": "websocket.accept"})
            while True:
                if (await receive())["type"] != "websocket.receive":
                    return
                edition = await self._broadcaster.after(channel, sent)
                if edition is None or (held and not held.admits(path)):
                    break
                if edition.picture and edition.picture is not sent.picture:
                    await send({"type": "websocket.send", "bytes": edition.picture})
                await send({"type": "websocket.send", "text": edition.text})
                sent = edition
        await send({"type": "websocket.close"})
