"""Serves the dashboard: on this computer, and to paired phones once the host turns them on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tabletop.app import App
from webui.asgi import AsgiDashboard
from webui.auth.gate import host_gate, lan_gate
from webui.auth.lan import Lan
from webui.listening import AsgiApp, PortError, ServerThread, ports_from

__all__ = ["USUAL_PORT", "Lan", "PortError", "serving"]

USUAL_PORT = 8642


@contextmanager
def serving(parts: App, port: int | None = None, lan: Lan | None = None) -> Iterator[int]:
    """Yields the port: the one named (0 for any), or else the usual one or the next that is free."""
    phones = lan or Lan(parts.folder)
    site, ports = AsgiDashboard(parts, phones), ports_from(USUAL_PORT) if port is None else [port]

    def for_phones() -> AsgiApp:
        return lan_gate(site.new_app(), parts.pairings.authenticate, lambda: phones.on)

    with (
        closing(ServerThread(host_gate(site.new_app()), "127.0.0.1", ports)) as own,
        phones.offering(for_phones, own.port),
    ):
        yield own.port
