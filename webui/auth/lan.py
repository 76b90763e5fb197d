"""Whether phones are on: an HTTPS listener on each home address, following the computer from network to network."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from webui.auth import addresses
from webui.auth.certificates import certificate_for
from webui.listening import AsgiApp, PortError, ServerThread, ports_from

_LOOK_S = 3.0
_NO_NETWORK = "This computer is on no home network. Join your Wi-Fi or a phone's hotspot, and it will carry on."


class Lan:
    """For any thread."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._site: tuple[Callable[[], AsgiApp], int] | None = None
        self._listeners: dict[str, ServerThread] = {}
        self.on = False
        self.problem: str | None = None

    @property
    def urls(self) -> list[str]:
        return [f"https://{address}:{listener.port}" for address, listener in self._listeners.items()]

    @contextmanager
    def offering(self, new_app: Callable[[], AsgiApp], port: int) -> Iterator[None]:
        """Meanwhile it can be switched on, at the dashboard's port if that is free."""
        self._site, stop = (new_app, port), threading.Event()

        def follow() -> None:
            while not stop.wait(_LOOK_S):
                self._adjust()

        threading.Thread(target=follow, name="lan", daemon=True).start()
        try:
            yield
        finally:
            stop.set()
            self.switch(on=False)

    def switch(self, *, on: bool) -> None:
        self.on = on
        self._adjust()

    def _adjust(self) -> None:
        with self._lock:
            wanted, old = addresses.home_addresses() if self.on else [], self._listeners
            listeners, problem = {}, _NO_NETWORK
            for address in wanted:
                try:
                    listeners[address] = old.get(address) or self._listen(address)
                except PortError as error:
                    problem = f"tableref {error}"
                except OSError as error:
                    problem = f"The certificate cannot be kept in {self._folder} ({error.strerror})."
            self._listeners, self.problem = listeners, problem if self.on and not listeners else None
            for address in old.keys() - listeners.keys():
                old[address].close()

    def _listen(self, address: str) -> ServerThread:
        if self._site is None:
            raise PortError("is not serving.")
        new_app, port = self._site
        ports = ports_from(port)
        return ServerThread(new_app(), address, ports, certificate_for(address, self._folder))
