"""One listener, served by uvicorn from a thread of its own."""

import errno
import socket
import threading
from collections.abc import Iterable
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState

from referee.core import limits
from referee.core.messages import Message

_PORTS_TRIED = 20
_SHUTDOWN_S = 1  # for answers that are on their way; longer is slower to stop


class PortError(Exception):
    """The dashboard cannot listen where it was asked to."""


class _WebSocketProtocol(WebSocketsSansIOProtocol):
    """A socket that may be shut down while it is closing. uvicorn's own then raises, and leaves the others open."""

    def shutdown(self) -> None:
        try:
            super().shutdown()
        except InvalidState:
            self.transport.close()


class ServerThread:
    """A listener on the first of the `ports` that is free; 0 is any. Raises `PortError`."""

    def __init__(self, app: ASGIApp, address: str, ports: Iterable[int], certificate: Path | None = None) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            loop="asyncio:SelectorEventLoop",  # Windows' Proactor loop closes the listener when one accept fails
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            ssl_certfile=certificate,
            ws=_WebSocketProtocol,
            ws_per_message_deflate=False,  # JPEG does not compress, and trying costs 8 ms a frame
            ws_max_size=limits.MESSAGE_BYTES,
            timeout_graceful_shutdown=_SHUTDOWN_S,
        )
        config.load()
        self._server = uvicorn.Server(config)
        self._socket = _bound(address, ports)
        self.port: int = self._socket.getsockname()[1]
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(timeout=1.5 * _SHUTDOWN_S)
        self._socket.close()


def ports_from(first: int) -> range:
    return range(first, min(first + _PORTS_TRIED, 2**16))


def _bound(address: str, ports: Iterable[int]) -> socket.socket:
    for tried in ports:
        try:
            listener = socket.create_server((address, tried))
        except OSError as error:
            cause = Message("another program is using it") if error.errno == errno.EADDRINUSE else error.strerror
        else:
            # Connections inherit this. Without it, every answer's body waits 40 ms behind its head.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise PortError(
        Message("cannot listen on port {port}: {cause}. Choose another with --port.", port=tried, cause=cause)
    )
