"""Whether phones are on: an HTTPS listener on each home address, following the computer from network to network."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.types import ASGIApp

from referee.core.messages import Message
from webui.auth import addresses
from webui.auth.certificates import certificate_for
from webui.listening import PortError, ServerThread, ports_from

_CHECK_S = 3.0  # no portable signal tells of a new network; shorter joins one sooner
_NO_NETWORK = Message(
    "This computer is on no home network. Join your Wi-Fi or a phone's hotspot, and it will carry on."
)


class Lan:
    """The listeners for phones. For any thread."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()  # the host's switch and a change of network both open and close listeners
        self._listen: Callable[[str], ServerThread] | None = None
        self._listeners: dict[str, ServerThread] = {}
        self.on = False
        self.problem: Message | None = None

    @property
    def urls(self) -> list[str]:
        return [f"https://{address}:{listener.port}" for address, listener in self._listeners.items()]

    @contextmanager
    def offering(self, new_app: Callable[[], ASGIApp], port: int) -> Iterator[None]:
        """Let it be switched on meanwhile, at the dashboard's port if that is free."""
        stop = threading.Event()

        def listen(address: str) -> ServerThread:
            return ServerThread(new_app(), address, ports_from(port), certificate_for(address, self._folder))

        def follow() -> None:
            while not stop.wait(_CHECK_S):
                self._adjust()

        self._listen = listen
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
        if self._listen is None:
            return
        with self._lock:
            old = self._listeners
            listeners = {}
            problem = _NO_NETWORK
            for address in addresses.home_addresses() if self.on else ():
                try:
                    listeners[address] = old.get(address) or self._listen(address)
                except PortError as error:
                    problem = Message("tableref {cannot_listen}", cannot_listen=error)
                except OSError as error:
                    problem = Message(
                        "The certificate cannot be kept in {path} ({cause}).", path=self._folder, cause=error.strerror
                    )
            self._listeners = listeners
            self.problem = problem if self.on and not listeners else None
            for address in old.keys() - listeners.keys():
                old[address].close()
