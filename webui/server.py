"""Serves the dashboard on this computer, from a thread of its own."""

import errno
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from tabletop.room import Room
from webui.asgi import create_asgi_app

USUAL_PORT = 8642
_PORTS_TRIED = 20


class PortError(Exception):
    """The dashboard cannot listen where it was asked to."""


@contextmanager
def serving(room: Room, port: int | None = None) -> Iterator[int]:
    """Yields the port: the one named (0 for any), or else the usual one or the next that is free."""
    config = uvicorn.Config(
        create_asgi_app(room),
        interface="asgi3",
        lifespan="off",
        log_config=None,
        access_log=False,
        ws="websockets-sansio",
        ws_per_message_deflate=False,  # JPEG does not compress, and trying costs 8 ms a frame
        ws_max_size=1024,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    with _listen(port) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join(timeout=1.5)


def _listen(port: int | None) -> socket.socket:
    for tried in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            return socket.create_server(("127.0.0.1", tried))
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else str(error.strerror)
    raise PortError(f"cannot listen on port {tried}: {cause}. Choose another with --port.")
