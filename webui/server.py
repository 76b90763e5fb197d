"""Serves the dashboard: on this computer, and to paired phones once the host turns them on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tabletop.app import App
from webui.asgi import AsgiDashboard
from webui.auth.gate import host_gate, lan_gate
from webui.auth.lan import Lan
from webui.listening import ServerThread, ports_from

USUAL_PORT = 8642


@contextmanager
def serving(parts: App, port: int | None = None, lan: Lan | None = None) -> Iterator[int]:
    """Yield the port: the one named (0 for any), or else the usual one or the next free. Raises `PortError`."""
    lan = lan or Lan(parts.folder)
    site = AsgiDashboard(parts, lan)
    ports = ports_from(USUAL_PORT) if port is None else [port]
    with (
        closing(ServerThread(host_gate(site.new_app()), "127.0.0.1", ports)) as own,
        lan.offering(lambda: lan_gate(site.new_app(), parts.pairings, lan), own.port),
    ):
        yield own.port
