"""The camera, lent to a child who trains at the table. It comes back by itself if their screen goes quiet."""

import threading
import time

_LASTS_S = 10.0


class Loan:
    """For any thread."""

    def __init__(self) -> None:
        self._held: tuple[str, str, float] | None = None
        self._lock = threading.Lock()

    @property
    def game(self) -> str | None:
        """Whose cards the camera is to read meanwhile."""
        return held[1] if (held := self._held) and time.monotonic() < held[2] else None

    def take(self, holder: str, game: str) -> bool:
        """Or keep it for longer. False while another has it."""
        with self._lock:
            if free := not (self._held and self.game) or self._held[0] == holder:
                self._held = holder, game, time.monotonic() + _LASTS_S
            return free

    def give_back(self, holder: str) -> None:
        with self._lock:
            if self._held and self._held[0] == holder:
                self._held = None
